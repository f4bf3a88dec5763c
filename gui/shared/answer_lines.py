"""Turns a reading into the lines of the answer: each as it was written, with its result, its tick or its cross."""

from gui.widgets.answer_label import AnswerLine
from gui.widgets.outcome import outcome_of
from network.data.notation import latex
from network.reading.found import Found
from network.reading.reading import Reading


def lines_of(reading: Reading, chosen: Found | None = None) -> list[AnswerLine]:
    """Return a line for each row. Sums that stand side by side get one each."""
    sums = {id(each.line): each for each in reading.sums}
    lines = []
    for row in reading.lines:
        for part in row.parts if any(id(part) in sums for part in row.parts) else [row]:
            if id(part) in sums:
                outcome = outcome_of(sums[id(part)], is_asked=chosen in part.found)
                lines.append(AnswerLine(part.written, sums[id(part)].result or "", outcome))
            elif part.written:
                lines.append(AnswerLine(part.written))
    return lines


def with_results(reading: Reading) -> list[list[str]]:
    """Return the numbers of each row, with the result after each sum that has a sure one."""
    results = {each.line.found[-1]: each.result or "" for each in reading.sums}
    rows = [
        [(part.numbers[0] + results.get(part.found[-1], "")).replace("=≈", "≈") for part in row.parts or [row]]
        for row in reading.lines
    ]
    return [row for row in rows if any(row)]


def as_latex(reading: Reading) -> str:
    return " \\\\\n".join(latex(line.with_its_result()) for line in lines_of(reading))
