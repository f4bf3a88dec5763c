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


def epochs_of(recipe):
    """A function that runs the next epoch, and the number of samples in one."""
    feed = Feed(mnist("train").for_labels(usual_labels(recipe.layers[-1])), recipe)
    steps = descend(recipe.new_network(), feed.count, feed.fetch, recipe)
    return lambda: next(step for step in steps if step.epoch_error is not None), feed.count


def cost_of_generating():
    plain = replace(SHIPPED, layers=(*SHIPPED.layers[:-1], 10), distortion=0, styles=0)
    (bare, bare_count), (full, full_count) = epochs_of(plain), epochs_of(SHIPPED)
    without, with_them = interleaved({"bare": bare, "full": full}, 3).values()
    print(f"distortion and styles add {with_them / full_count / (without / bare_count) - 1:.0%} to each sample's time")
    print(f"and {full_count / bare_count - 1:.0%} more samples: {with_them / without - 1:.0%} to an epoch in all")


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
            cost_of_generating()
            late_epochs()
