"""Lays a page's marks out in two dimensions: into lines, and within those into fractions, roots, powers and columns.

Each of those holds lines of its own, which are laid out in the same way. Only the marks' places count, never the order
in which they were written.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from network.data.pages.glyphs import BAR
from network.finder_reading.candidates import Candidate
from network.ink.marks import Box

# Lengths are in the heights of digits.
SAME_LINE = 0.7  # how far apart the middles of two marks of a line may be
SAME_SIZE = 2.2  # how many times as tall its writing may be
OVERHANG = 0.3  # how far the middle of a mark may lie beyond the end of its bar
BESIDE = 1.6  # how far a mark may stand from the bar, the row or the base that it belongs to
RISE = 0.22  # the least by which the middle of a power is above that of its base
TALLEST_TERM = 4
CARRY = 0.72  # a row above a column sum that is this much smaller holds carries
MAY_BE_A_BAR = 0.1  # a dash with this chance of being a bar is one, if it has writing right above and below it


@dataclass(frozen=True, eq=False)
class Group:
    """Marks that stand in a line as one. `sign` is the bar or the root that holds them together."""

    sign: Candidate
    box: Box
    size: float
    level: float

    @property
    def raised(self) -> float:
        return self.sign.raised


@dataclass(frozen=True, eq=False)
class Stack(Group):
    above: "Line"
    below: "Line"


@dataclass(frozen=True, eq=False)
class Underline(Group):
    """A bar with writing above it and none below. It is left out."""


@dataclass(frozen=True, eq=False)
class Root(Group):
    radicand: "Line"


@dataclass(frozen=True, eq=False)
class Column(Group):
    rows: "list[Line]"
    answer: "Line"
    carries: "list[Node]"


Node = Candidate | Group


@dataclass(frozen=True, eq=False)
class Power:
    exponent: "Line"
    box: Box
    chance: float  # that it is one


Line = list[Node | Power]


def lay_out(candidates: Sequence[Candidate]) -> list[Line]:
    """Return the lines from the top. The narrowest bars and roots gather their marks first, so that they can nest."""
    nodes: list[Node] = list(candidates)
    for sign in sorted(filter(_holds_others, candidates), key=lambda each: each.box.width):
        if sign in nodes:
            others = [each for each in nodes if each is not sign]
            group, members = _root(sign, others) if sign.kind == "√" else _over_and_under(sign, others)
            nodes = [each for each in others if each not in members] + [group]
    underlines: list[Node] = [each for each in nodes if isinstance(each, Underline)]
    rows = _rows([each for each in nodes if each not in underlines])
    return [_with_powers(row) for row in rows + [[each] for each in underlines]]


def candidates_of(line: Sequence[Node | Power]) -> Iterator[Candidate]:
    for node in line:
        match node:
            case Candidate():
                yield node
            case Power():
                yield from candidates_of(node.exponent)
            case Stack():
                yield from candidates_of([*node.above, node.sign, *node.below])
            case Underline():
                yield node.sign
            case Root():
                yield from candidates_of([node.sign, *node.radicand])
            case Column():
                yield from candidates_of([*node.carries, *chain(*node.rows), node.sign, *node.answer])


def _holds_others(node: Node) -> bool:
    if not isinstance(node, Candidate) or node.chance < MAY_BE_A_BAR:
        return False
    return node.kind == "√" or (node.kind in (BAR, "-") and node.chance_of(BAR) > MAY_BE_A_BAR)


def _x(node: Node) -> float:
    return (node.box.left + node.box.right) / 2


def _y(node: Node) -> float:
    return (node.box.top + node.box.bottom) / 2


def _box_of(nodes: Sequence[Node]) -> Box:
    return Box.around(each.box for each in nodes)


def _size_of(nodes: Sequence[Node]) -> float:
    return sorted(each.size for each in nodes)[len(nodes) // 2]


def _root(sign: Candidate, others: list[Node]) -> tuple[Node, list[Node]]:
    box, slack = sign.box, OVERHANG * sign.size
    inside = [
        each for each in others if box.left < _x(each) < box.right + slack and box.top < _y(each) < box.bottom + slack
    ]
    inside = [each for each in inside if each.box.width < box.width]
    if not inside:
        return sign, []
    level = next((each.level for each in inside if each.raised < 0.5), sign.level)
    radicand = _with_powers(sorted(inside, key=_x))
    return Root(sign, _box_of([sign, *inside]), _size_of(inside), level, radicand), inside


def _over_and_under(bar: Candidate, others: list[Node]) -> tuple[Node, list[Node]]:
    """Return the column sum or the fraction that a bar makes, and its marks. It may also be a mere underline."""
    below = next(iter(_rows_beyond(bar, others, way=1, overhang=OVERHANG)), [])
    if column := _column(bar, _rows_beyond(bar, others, way=-1, overhang=BESIDE), below):
        return column
    above = next(iter(_rows_beyond(bar, others, way=-1, overhang=OVERHANG)), [])
    if not above or not below:
        return (Underline(bar, bar.box, bar.size, bar.level) if above and bar.kind == BAR else bar), []
    members = above + below
    size = max(bar.size, _size_of(members))
    return Stack(bar, _box_of([bar, *members]), size, _y(bar), _with_powers(above), _with_powers(below)), members


def _rows_beyond(bar: Candidate, others: list[Node], way: int, overhang: float) -> list[list[Node]]:
    """Return the rows below (1) or above (-1) a bar, from the nearest on, up to a wide gap or a longer bar."""
    left, right = bar.box.left - overhang * bar.size, bar.box.right + overhang * bar.size
    beyond = [
        each for each in others if way * (_y(each) - _y(bar)) > 0 and each.box.left < right and left < each.box.right
    ]
    fences = [
        abs(_y(each) - _y(bar))
        for each in beyond
        if _holds_others(each) and each.box.width > bar.box.width > 3 * each.box.height
    ]
    reach = min([*fences, 2 * TALLEST_TERM * bar.size])
    near = [
        each
        for each in beyond
        if left < _x(each) < right
        and not isinstance(each, Underline)
        and OVERHANG * bar.size < abs(_y(each) - _y(bar)) < reach
    ]
    rows: list[list[Node]] = []
    edge = _y(bar)
    for row in _rows(near)[::way]:
        start, end = _box_of(row)[1::2][::way]
        if way * (start - edge) > BESIDE * max(_size_of(row), bar.size):
            break
        rows.append(row)
        edge = end
    return rows


def _column(rule: Candidate, above: list[list[Node]], answer: list[Node]) -> tuple[Node, list[Node]] | None:
    """A column sum is plain numbers one above another, with a sign before the last."""

    def kinds(row: list[Node]) -> str:
        return "".join(
            each.kind[0] if isinstance(each, Candidate) and each.chance > 0.5 else " " for each in row
        ).strip()

    if not above or not (kinds(above[0])[:1] in ("+", "-", "×") and _is_a_number(kinds(above[0])[1:])):
        return None
    rows, carries = above[:1], list[Node]()
    for row in above[1:]:
        if _box_of(row).height < CARRY * min(_size_of(above[0]), _box_of(above[0]).height):
            carries += row
        elif _is_a_number(kinds(row).lstrip("+")) and not carries:
            rows.append(row)
        else:
            break
    if len(rows) < 2:
        return None
    members = [each for row in (*rows, answer, carries) for each in row]
    box = _box_of([rule, *members])
    return Column(
        rule, box, _size_of(rows[0]), rows[-1][0].level, [list(row) for row in rows[::-1]], list(answer), carries
    ), members


def _is_a_number(kinds: str) -> bool:
    return bool(kinds) and not set(kinds) - set("0123456789.,? ")


def _rows(nodes: Sequence[Node]) -> list[list[Node]]:
    """Follow each line from the left, so that it may wander. A power joins the line of its base."""
    rows: list[list[Node]] = []
    ends: list[Node] = []  # of each row, leaving powers aside
    levels: list[float] = []
    for node in sorted(nodes, key=_x):
        misses = [_miss(node, row[-1], end, level) for row, end, level in zip(rows, ends, levels, strict=True)]
        if min(misses, default=1) >= 1:
            rows.append([node])
            ends.append(node)
            levels.append(node.level)
            continue
        best = misses.index(min(misses))
        if not _is_in_a_power(node, rows[best][-1], ends[best]):
            ends[best] = node
            levels[best] = (levels[best] + node.level) / 2
        rows[best].append(node)
    return sorted(rows, key=lambda row: sum(each.level for each in row) / len(row))


def _miss(node: Node, last: Node, end: Node, level: float) -> float:
    """Return how badly a mark would go on from a line. From 1 on, it does not belong to it."""
    if _is_in_a_power(node, last, end):
        return abs(node.level - (end.box.top if last is end else last.level)) / (BESIDE * end.size)
    size = max(node.size, end.size)
    if size > SAME_SIZE * min(node.size, end.size):
        return 1
    return abs(node.level - level) / (SAME_LINE * size)


def _is_in_a_power(node: Node, last: Node, base: Node, is_nested: bool = False) -> bool:
    """Return whether a mark begins a power of `base`, or goes on with one of which `last` is part."""
    if isinstance(node, Candidate) and node.edit and node.edit.is_raised is not None and not is_nested:
        return node.edit.is_raised
    if node.box.left - last.box.right > BESIDE * base.size or not _can_be_a_base(base):
        return False
    if last is not base:
        return node.level < (last.level + base.level) / 2 and node.box.bottom < base.level + RISE * base.size
    # Within a power the finder calls everything raised, so there the mark's place must show it alone.
    rise = (base.level - node.level) / base.size
    return rise > 2 * RISE and node.size < base.size if is_nested else rise > RISE and node.raised > 0.5


def _can_be_a_base(node: Node) -> bool:
    return not isinstance(node, Candidate) or node.kind not in "+-×÷/=(.,:"


def _with_powers(row: Sequence[Node], is_nested: bool = False) -> Line:
    """Gather each run of raised marks that follows a base. Its own marks may have powers in turn."""
    runs: list[list[Node]] = []  # each is a base and its exponent
    for node in row:
        if runs and _is_in_a_power(node, runs[-1][-1], runs[-1][0], is_nested):
            runs[-1].append(node)
        else:
            runs.append([node])
    line: Line = []
    for base, *exponent in runs:
        line.append(base)
        if exponent:
            line.append(Power(_with_powers(exponent, is_nested=True), _box_of(exponent), exponent[0].raised))
    return line
