"""A setting is a dataclass field that carries its own help and limits, and can be typed as text.

The command's options and the dialog's fields are both made from these.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, TypeVar

from network.errors import SettingError, look_up

V = TypeVar("V")

LARGEST = 1e38  # about the most that float32 holds
_KINDS: dict[type, tuple[str, Callable[[str], Any]]] = {
    int: ("a whole number", lambda text: int(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))),
    float: ("a number", lambda text: float(text.replace(",", "."))),
    bool: ("yes or no", lambda text: look_up("answer", text.lower(), {"yes": True, "no": False})),
    tuple: ("whole numbers", lambda text: tuple(map(int, re.split(r"[\s,x×]+|(?<=\d)-", text.strip("[]() "))))),
    str: ("text", str),
}


@dataclass(frozen=True)
class Setting:
    label: str
    kind: type
    help: str
    choices: tuple[str, ...] = ()
    least: float = 0
    most: float = LARGEST
    nothing: str | None = None  # the word that stands for None
    is_offered: bool = True

    def check(self, value: Any) -> None:
        number: Any = {int: Integral, float: Real}.get(self.kind)
        is_omitted = value is None and self.nothing
        if number and not is_omitted and not (isinstance(value, number) and self.least <= value <= self.most):
            is_unbounded = self.most == LARGEST and not (isinstance(value, int | float) and value > LARGEST)
            limits = f"of at least {self.least:g}" if is_unbounded else f"from {self.least:g} to {self.most:g}"
            raise SettingError(f"{self.label.lower()}: expected {_KINDS[self.kind][0]} {limits}, not {value!r:.40}")

    def parse(self, text: str) -> Any:
        if self.nothing and text.strip().lower() in (self.nothing, "none", ""):
            return None
        expected, convert = _KINDS[self.kind]
        try:
            return convert(text)
        except ValueError:
            expected += f" or {self.nothing}" if self.nothing else ""
            raise SettingError(f"{self.label.lower()}: expected {expected}, not {text!r}") from None

    def show(self, value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple | list):
            return ",".join(map(str, value))
        return (
            repr(value).removesuffix(".0")
            if isinstance(value, float)
            else str(self.nothing if value is None else value)
        )


def setting(default: V, label: str, kind: type, help: str, choices: Iterable[str] = (), **more: Any) -> V:
    choices = ("yes", "no") if kind is bool else tuple(choices)
    return field(default=default, metadata={"setting": Setting(label, kind, help, choices, **more)})


@dataclass(frozen=True)
class Settings:
    @classmethod
    def declared(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["setting"] for each in fields(cls)}

    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            declared.check(getattr(self, name))
