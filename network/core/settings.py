"""A setting is a dataclass field that carries its own help and limits, and can be typed as text.

The command's options and the dialog's fields are both made from the settings.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, TypeVar

from network.errors import SettingError, look_up

V = TypeVar("V")

LARGEST = 1e38  # about the most that float32 holds


def _parse_int(text: str) -> int:
    """Read a whole number, which may have commas between its thousands."""
    return int(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))


def _parse_sizes(text: str) -> tuple[int, ...]:
    """Read whole numbers such as 784,100,10 or 784-100-10 or [784 x 100 x 10]."""
    sizes = re.split(r"[\s,x×]+|(?<=\d)-", text.strip("[]() "))
    return tuple(map(int, sizes))


# For each type of setting: what an error message calls it, and the function that reads it from text.
_KINDS: dict[type, tuple[str, Callable[[str], Any]]] = {
    int: ("a whole number", _parse_int),
    float: ("a number", lambda text: float(text.replace(",", "."))),
    bool: ("yes or no", lambda text: look_up("answer", text.lower(), {"yes": True, "no": False})),
    tuple: ("whole numbers", _parse_sizes),
    str: ("text", str),
}


@dataclass(frozen=True)
class Setting:
    """This describes one setting: what the user sees of it, and which values it takes."""

    label: str
    kind: type
    help: str
    choices: tuple[str, ...] = ()
    least: float = 0
    most: float = LARGEST
    nothing: str | None = None  # the word that stands for None
    is_offered: bool = True  # whether --help lists it

    def check(self, value: Any) -> None:
        """Refuse a number that has the wrong type or is outside the limits."""
        if self.kind not in (int, float) or (value is None and self.nothing):
            return
        number: Any = Integral if self.kind is int else Real
        if isinstance(value, number) and self.least <= value <= self.most:
            return
        is_huge = isinstance(value, int | float) and value > LARGEST
        if self.most == LARGEST and not is_huge:
            limits = f"of at least {self.least:g}"
        else:
            limits = f"from {self.least:g} to {self.most:g}"
        raise SettingError(f"{self.label.lower()}: expected {_KINDS[self.kind][0]} {limits}, not {value!r:.40}")

    def parse(self, text: str) -> Any:
        """Turn what a user typed into a value."""
        if self.nothing and text.strip().lower() in (self.nothing, "none", ""):
            return None
        expected, convert = _KINDS[self.kind]
        try:
            return convert(text)
        except ValueError:
            if self.nothing:
                expected += f" or {self.nothing}"
            raise SettingError(f"{self.label.lower()}: expected {expected}, not {text!r}") from None

    def show(self, value: object) -> str:
        """Write a value as a user would type it."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple | list):
            return ",".join(map(str, value))
        if isinstance(value, float):
            return repr(value).removesuffix(".0")
        return str(self.nothing if value is None else value)


def setting(default: V, label: str, kind: type, help: str, choices: Iterable[str] = (), **more: Any) -> V:
    """Declare a field of a `Settings` class. The arguments after `default` are those of `Setting`."""
    choices = ("yes", "no") if kind is bool else tuple(choices)
    return field(default=default, metadata={"setting": Setting(label, kind, help, choices, **more)})


@dataclass(frozen=True)
class Settings:
    """This is the base of a dataclass whose fields are all settings. It checks their values."""

    @classmethod
    def declared(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["setting"] for each in fields(cls)}

    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            declared.check(getattr(self, name))
