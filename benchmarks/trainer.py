"""An epoch in Inkling against PyTorch, scikit-learn and the bare matrix products. See docs/measurements.md."""

import argparse
import time
import warnings
from dataclasses import replace
from itertools import pairwise

import numpy as np
import torch
from common import interleaved
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_info, threadpool_limits

from network import Network, load_mnist, train
from network.core.descent import descend
from network.data.mnist import mnist
from network.models.model import usual_labels
from network.training.feed import Feed
from network.training.recipes import PRESETS

BATCH = 128
GOOD = 0.988
RATES = {"momentum": 0.05, "adam": 0.001}
SHIPPED = PRESETS["shipped"].recipe
FRAMES, LABELS = load_mnist("train")
TARGETS = np.eye(10, dtype=np.float32)[LABELS]


def inkling(sizes, optimizer):
    net = Network(sizes, "relu", "cross_entropy", seed=0)
    return lambda: train(
        net, FRAMES, TARGETS, optimizer=optimizer, learning_rate=RATES[optimizer], batch_size=BATCH, epochs=1
    )


def pytorch(sizes, optimizer):
    layers = [part for pair in pairwise(sizes) for part in (torch.nn.Linear(*pair), torch.nn.ReLU())]
    net, frames, labels = torch.nn.Sequential(*layers[:-1]), torch.from_numpy(FRAMES), torch.from_numpy(LABELS)
    if optimizer == "adam":
        stepper = torch.optim.Adam(net.parameters(), RATES[optimizer], fused=True)
    else:
        stepper = torch.optim.SGD(net.parameters(), RATES[optimizer], momentum=0.9, fused=True)

    def epoch():
        for batch in torch.randperm(len(frames)).split(BATCH):
            stepper.zero_grad()
            torch.nn.functional.cross_entropy(net(frames[batch]), labels[batch]).backward()
            stepper.step()

    return epoch


def scikit_learn(sizes, optimizer):
    solver, rate = "adam" if optimizer == "adam" else "sgd", RATES[optimizer]
    net = MLPClassifier(
        sizes[1:-1], solver=solver, alpha=0, batch_size=BATCH, learning_rate_init=rate, nesterovs_momentum=False
    )
    return lambda: net.partial_fit(FRAMES, LABELS, classes=range(10))


def products(sizes):
    """Forward, gradient, and blame for all but the input, into arrays that exist already."""
    a, blames = ([np.ones((BATCH, size), np.float32) for size in sizes] for _ in range(2))
    weights, gradients = ([np.full(pair, 1 / pair[0], np.float32) for pair in pairwise(sizes)] for _ in range(2))

    def epoch():
        for _ in range(0, len(FRAMES), BATCH):
            for layer, w in enumerate(weights):
                np.matmul(a[layer], w, out=a[layer + 1])
                np.matmul(a[layer].T, a[layer + 1], out=gradients[layer])
                if layer:
                    np.matmul(a[layer + 1], w.T, out=blames[layer])

    return epoch


def against_peers(thread_counts):
    print("layers                      threads optimizer  seconds   x PyTorch  x scikit-learn  of the limit")
    for sizes, rounds in (([784, 64, 10], 3), ([784, 256, 128, 10], 5), ([*SHIPPED.layers[:-1], 10], 1)):
        for threads in thread_counts:
            torch.set_num_threads(threads)
            for optimizer in RATES:
                contenders = {each.__name__: each(sizes, optimizer) for each in (inkling, pytorch, scikit_learn)}
                with threadpool_limits(threads):
                    ours, theirs, scikit, limit = interleaved(contenders | {"limit": products(sizes)}, rounds).values()
                name = "-".join(map(str, sizes))
                ratios = f"{theirs / ours:11.2f} {scikit / ours:15.2f} {limit / ours:13.0%}"
                print(f"{name:27} {threads:7} {optimizer:9} {ours:8.2f} {ratios}", flush=True)


def distorted_in_pytorch(frames):
    """The usual way there: a random affine grid and a coarse elastic field for each sample, through grid_sample."""
    count, functional = len(frames), torch.nn.functional
    affine = torch.eye(2, 3) + torch.randn(count, 2, 3) * torch.tensor([[0.05, 0.08, 0.02], [0.07, 0.04, 0.02]])
    wobble = functional.interpolate(0.04 * torch.randn(count, 2, 7, 7), 28, mode="bilinear").permute(0, 2, 3, 1)
    grid = functional.affine_grid(affine, [count, 1, 28, 28], align_corners=False) + wobble
    return functional.grid_sample(frames.view(count, 1, 28, 28), grid, align_corners=False).view(count, -1)


def time_to_a_good_model():
    """Each side gets the fewest epochs whose finished run reaches GOOD, at the median of three seeds."""
    recipe = replace(PRESETS["default"].recipe, layers=(784, 256, 128, 10), styles=0, smoothing=0)
    tests, truth = load_mnist("test")

    def ours(epochs, seed):
        own = replace(recipe, epochs=epochs, seed=seed)
        net, feed = own.new_network(), Feed(mnist("train").for_labels(usual_labels(10)), own)
        for _ in descend(net, feed.count, feed.fetch, own):
            pass
        return net.predict

    def theirs(epochs, seed):
        torch.manual_seed(seed)
        layers = [part for pair in pairwise(recipe.layers) for part in (torch.nn.Linear(*pair), torch.nn.ReLU())]
        net, frames, labels = torch.nn.Sequential(*layers[:-1]), torch.from_numpy(FRAMES), torch.from_numpy(LABELS)
        stepper = torch.optim.AdamW(net.parameters(), weight_decay=recipe.weight_decay, fused=True)
        steps = epochs * -(-len(frames) // recipe.batch_size)
        schedule = torch.optim.lr_scheduler.OneCycleLR(stepper, recipe.learning_rate, total_steps=steps, pct_start=0.1)
        for _ in range(epochs):
            for batch in torch.randperm(len(frames)).split(recipe.batch_size):
                stepper.zero_grad()
                torch.nn.functional.cross_entropy(net(distorted_in_pytorch(frames[batch])), labels[batch]).backward()
                stepper.step()
                schedule.step()
        return lambda frames: net(torch.from_numpy(frames)).detach().numpy()

    def first_good(contender):
        for epochs in range(4, 16):
            runs = []
            for seed in range(3):
                start = time.process_time()
                predict = contender(epochs, seed)
                runs.append((time.process_time() - start, np.mean(predict(tests).argmax(axis=1) == truth)))
            seconds, accuracy = np.median(runs, axis=0)
            if accuracy >= GOOD:
                break
        print(f"{contender.__name__}: {accuracy:.2%} after {epochs} epochs, in {seconds:.1f} s", flush=True)
        return seconds

    torch.set_num_threads(1)
    print(f"{GOOD:.1%} on MNIST comes {first_good(theirs) / first_good(ours):.2f}x as soon as with PyTorch")


def late_epochs():
    for optimizer, rate in RATES.items():
        stamps = [time.perf_counter()]
        net = Network([784, 256, 128, 10], "relu", "cross_entropy", seed=0)
        settings = {"optimizer": optimizer, "learning_rate": rate, "batch_size": BATCH, "epochs": 30}
        train(net, FRAMES, TARGETS, **settings, on_epoch=lambda *_, stamps=stamps: stamps.append(time.perf_counter()))
        seconds = np.diff(stamps)
        print(f"{optimizer}: epochs 26-30 take {np.median(seconds[-5:]) / np.median(seconds[:5]):.2f}x as long as 1-5")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    thread_counts = parser.parse_args().threads
    warnings.simplefilter("ignore")
    print(
        {(each["internal_api"], each.get("architecture")) for each in threadpool_info() if each["user_api"] == "blas"}
    )
    against_peers(thread_counts)
    if 1 in thread_counts:
        with threadpool_limits(1):
            time_to_a_good_model()
            late_epochs()
