"""Trains the finder on generated pages, with PyTorch. weights/README.md has the command."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from network.arrays import Floats
from network.data.pages.dice import Dice
from network.data.pages.generator import some_page
from network.data.pages.stock import Stock, load_stock
from network.finder import outputs as out
from network.finder.convnet import FINDER_PATH, LAST, LAYERS, u_net
from network.training.finder_targets import targets_for

Tensor = Any

BATCH = 12  # pages
PHOTOS = 0.6  # their share of the pages
STRIPS = 0.3  # the share of pages that are two of half the height
SHAPES = 600  # of each sign, drawn afresh every so many steps
RATE = 0.004
WEIGHT_DECAY = 0.04
WARM_UP = 200  # steps
COOL_DOWN = 0.7  # the last share of the steps, over which the rate falls to 0
REPORT = 500  # steps


class Trainee:
    """The finder with batch normalisation, which steadies training and is folded into the weights afterwards."""

    def __init__(self) -> None:
        self.weights = torch.nn.ParameterDict()
        self.norms = torch.nn.ModuleDict()
        for name, layer in LAYERS.items():
            fan_in = layer.patch**2 * layer.inputs
            self.weights[name] = torch.randn(layer.outputs, fan_in) / fan_in**0.5
            if name != LAST:
                self.norms[name] = torch.nn.BatchNorm2d(layer.outputs, momentum=0.02)
        self.weights["biases"] = torch.zeros(out.OUTPUTS)
        with torch.no_grad():
            self.weights[LAST] *= 0.1
            self.weights["biases"][: out.RULES.stop] = -4  # most cells have no mark and no rule
        self.module = torch.nn.ModuleList([self.weights, self.norms])

    def __call__(self, pages: Tensor) -> Tensor:
        """Return [page, row, column, output] for [page, row, column, channel]."""
        cells = u_net(pages.permute(0, 3, 1, 2), self._layer, lambda some: functional.interpolate(some, scale_factor=2))
        return cells.permute(0, 2, 3, 1)

    def _layer(self, name: str, inputs: Tensor) -> Tensor:
        layer = LAYERS[name]
        kernel = self.weights[name].view(layer.outputs, layer.patch, layer.patch, layer.inputs).permute(0, 3, 1, 2)
        if name == LAST:
            return functional.conv2d(inputs, kernel, self.weights["biases"])
        sums = functional.conv2d(inputs, kernel, None, layer.stride, padding=int(layer.patch > layer.stride))
        return self.norms[name](sums).relu_()

    def folded(self) -> dict[str, Floats]:
        """Return each layer as the one matrix that `convolve` takes."""
        matrices = {LAST: torch.vstack([self.weights[LAST].T, self.weights["biases"]])}
        for name, norm in self.norms.items():
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            matrices[name] = torch.vstack([self.weights[name].T * gain, norm.bias - gain * norm.running_mean])
        return {name: matrix.detach().half().numpy() for name, matrix in matrices.items()}


class Batches(torch.utils.data.IterableDataset):  # type: ignore[misc]
    """Pages, targets and the targets' weights without end. A second process generates them while the first trains."""

    def __init__(self, stock: Stock, seed: int) -> None:
        self._stock = stock
        self._dice = Dice(seed)

    def __iter__(self) -> Iterator[list[Floats]]:
        while True:
            self._stock.draw_afresh(SHAPES, self._dice)
            for _ in range(SHAPES // 4):
                strips = [self._dice.chance(STRIPS) for _ in range(BATCH)]
                examples = [self._example(is_strip) for is_strip in strips for _ in range(1 + is_strip)]
                stacked = (np.concatenate(arrays) for arrays in zip(*examples, strict=True))
                yield [each.reshape(BATCH, -1, *each.shape[1:]) for each in stacked]

    def _example(self, is_strip: bool) -> tuple[Floats, ...]:
        generated = some_page(self._stock, self._dice, is_strip, is_photo=self._dice.chance(PHOTOS))
        return generated.page, *targets_for(generated)


def losses(outputs: Tensor, values: Tensor, weights: Tensor) -> Tensor:
    """Return the cross-entropy of the logits, the L1 loss of the distances, and the cross-entropy of the classes."""
    ends = [out.BOX.start, out.KIND.start, out.TURNS.start, out.OUTPUTS]
    groups = [
        each.reshape(-1, out.OUTPUTS).split(np.diff([0, *ends]).tolist(), dim=1) for each in (outputs, values, weights)
    ]
    (logits, lengths, *classes), (truths, true_lengths, *_), (of_logits, of_lengths, *of_classes) = groups
    owned = of_lengths.sum(dim=1).nonzero()[:, 0]  # the few cells that belong to a mark
    terms = [functional.binary_cross_entropy_with_logits(logits.float(), truths, of_logits, reduction="sum")]
    terms.append((of_lengths[owned] * (lengths[owned].float() - true_lengths[owned]).abs()).sum())
    for some, of_some in zip(classes, of_classes, strict=True):
        terms.append(-(of_some[owned] * some[owned].float().log_softmax(dim=1)).sum())
    return torch.stack(terms) / BATCH


def train(trainee: Trainee, stock: Stock, steps: int, seed: int, path: Path) -> None:
    """Descend with Muon for the inner layers and AdamW for the rest, and save the weights now and then."""
    inner = [trainee.weights[name] for name in list(LAYERS)[1:-1]]
    others = [each for each in trainee.module.parameters() if not any(each is matrix for matrix in inner)]
    optimizers = [
        torch.optim.Muon(inner, RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, RATE, betas=(0.9, 0.99), weight_decay=0, fused=True),
    ]
    loader = torch.utils.data.DataLoader(Batches(stock, seed), batch_size=None, num_workers=1, prefetch_factor=8)
    recent = []
    start = time.monotonic()
    for step, (pages, values, weights) in zip(range(1, steps + 1), loader, strict=False):
        with torch.autocast("cpu", torch.bfloat16):
            outputs = trainee(pages)
        loss = losses(outputs, values, weights)
        loss.sum().backward()
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = RATE * min(step / WARM_UP, 1, (1 - step / steps) / COOL_DOWN)
            optimizer.step()
            optimizer.zero_grad()
        recent.append(loss.detach().numpy())
        if step % REPORT == 0 or step == steps:
            print(
                f"step {step}, {time.monotonic() - start:.0f} s, losses {np.mean(recent, axis=0).round(2)}", flush=True
            )
            recent = []
            save(trainee, pages[:1, :32, :48], path)


def save(trainee: Trainee, example: Tensor, path: Path) -> None:
    """Write a checkpoint and the folded weights. With those goes an example, to which a test holds the numpy pass."""
    torch.save(trainee.module.state_dict(), path.with_suffix(".pt"))
    trainee.module.eval()
    outputs = trainee(example)[0].detach().numpy()
    trainee.module.train()
    arrays = trainee.folded() | {"example_page": example[0].numpy(), "example_outputs": outputs}
    np.savez_compressed(path, allow_pickle=False, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="a folder with those of fonts.toml")
    parser.add_argument("--extra", type=Path, help="more scanned digits")
    parser.add_argument("--steps", type=int, default=92_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="the .pt file of an earlier run, to go on from")
    parser.add_argument("--out", type=Path, default=FINDER_PATH)
    arguments = parser.parse_args()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    trainee = Trainee()
    if arguments.start:
        trainee.module.load_state_dict(torch.load(arguments.start))
    stock = load_stock(arguments.fonts, arguments.extra, is_held_back=False)
    train(trainee, stock, arguments.steps, arguments.seed, arguments.out)


if __name__ == "__main__":
    main()
