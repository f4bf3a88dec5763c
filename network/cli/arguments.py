"""What can be typed after `inkling`."""

import argparse
import os
import sys
from typing import NoReturn

from network import __version__
from network.errors import SettingError
from network.models.library import SHIPPED
from network.training.command import flag
from network.training.recipes import PRESETS, Recipe

_EXAMPLES = {
    "": [
        "",
        "photo.jpg",
        "read photo.jpg",
        "read marks.jpg --table marks.csv",
        "evaluate mnist",
        "train --preset xor",
        "train --help",
    ],
    "read": [
        "read photo.jpg",
        "read marks.jpg --table marks.csv",
        "read *.png --out answers.csv",
        "read mnist_test.csv --json",
    ],
    "evaluate": ["evaluate mnist", "evaluate my_digits/ strokes.jsonl --model Classic"],
    "train": [
        "train",
        "train --preset xor",
        "train --preset classic --data mnist_train.csv",
        "train --layers 784,64,10 --optimizer momentum --learning-rate 0.05 --out small.npz",
    ],
    "teach": ["teach my_digits/ --out mine.npz", "teach class_handwriting.zip"],
    "export": ["export --out inkling.onnx"],
}
_MODEL = "'shipped' (the default), 'tiny', a name in your library, or a model file"
_OUT = "where to write the model (default: your library)"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse would exit, which no one sees where there is no console."""
        self.print_usage(sys.stderr)
        raise SettingError(message)


def _examples(command: str) -> str:
    return "examples:\n" + "\n".join(f"  inkling {example}".rstrip() for example in _EXAMPLES[command])


def _opens_a_file(words: list[str]) -> bool:
    """As "Open with" calls a program. A bare word that names no file is more likely a mistyped command."""
    plain = (word for before, word in zip(["", *words], words, strict=False) if "--model" not in (before, word[:7]))
    first = next(plain, "")
    return first not in _EXAMPLES and first[0] != "-" and (os.path.isfile(first) or "." in first)


def parse_arguments(words: list[str] | None = None) -> argparse.Namespace:
    parser = _Parser(
        formatter_class=argparse.RawDescriptionHelpFormatter,
        prog="inkling",
        description="Draw a digit and watch a neural network read it.\n"
        "With no command, opens the window, with FILE on its canvas if one is named.",
        epilog=_examples(""),
    )
    parser.add_argument("--version", action="version", version=f"inkling {__version__}")
    parser.add_argument("--model", metavar="M", help="the model that answers in the window (default: the last one)")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        each = commands.add_parser(
            name, help=summary, description=summary, epilog=_examples(name), formatter_class=parser.formatter_class
        )
        if name != "train":
            each.add_argument("--model", metavar="M", default=argparse.SUPPRESS, help=_MODEL)
        return each

    read = command("read", "print what each picture, table row or stroke record says")
    read.add_argument("files", nargs="+", metavar="FILE", help="pictures, tables, IDX or stroke files, or folders")
    read.add_argument("--json", action="store_true", help="print a JSON object a line")
    read.add_argument("--out", metavar="FILE.csv", help="also write source, text and confidence to this file")
    read.add_argument(
        "--table", metavar="FILE.csv", help="also write the largest table, or else the rows, to this file"
    )

    evaluate = command("evaluate", "measure accuracy and confusion on labelled data")
    evaluate.add_argument("data", nargs="+", metavar="DATA", help="'mnist' (its test set), a file or a folder")
    evaluate.add_argument("--json", action="store_true", help="print a JSON object for each DATA")

    train = command("train", "train a network")
    train.add_argument("--preset", choices=[*PRESETS, "xor"], help="the recipe that the settings below change")
    train.add_argument("--out", metavar="FILE", help=_OUT)
    train.add_argument("--name", help="what to call the model (default: after its preset, and what you changed)")
    for name, setting in Recipe.declared().items():
        metavar = "|".join(setting.choices) or None
        shown = setting.help if setting.is_offered else argparse.SUPPRESS
        train.add_argument(flag(name), metavar=metavar, help=shown, nargs="+" if name == "layers" else None)

    teach = command("teach", "adapt a model to one person's labelled samples")
    teach.add_argument("data", metavar="DATA", help="a labelled file or folder, or a zip of exported handwriting")
    teach.add_argument("--out", metavar="FILE", help=_OUT)

    export = command("export", "write a model as ONNX, for other tools")
    export.add_argument("--out", metavar="FILE.onnx", required=True)

    words = sys.argv[1:] if words is None else words
    if _opens_a_file(words):
        window = _Parser(prog="inkling")
        window.add_argument("files", nargs="+", metavar="FILE")
        window.add_argument("--model", metavar="M")
        return window.parse_args(words, argparse.Namespace(command=None))
    arguments = parser.parse_args(words, argparse.Namespace(files=[]))
    if arguments.command == "train" and arguments.model:
        parser.error("to train a model further, use: train --start-from M")
    if arguments.command and arguments.model is None:
        arguments.model = SHIPPED
    return arguments
