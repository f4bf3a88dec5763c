"""Some runs on one page of PDF, to be handed in."""

import html
from collections.abc import Iterable, Sequence
from datetime import date

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QPainter, QTextDocument

from gui.widgets.paper import Paper
from gui.widgets.run_charts import RunCharts
from gui.widgets.theme import LIGHT, Text, font, look, units
from network.models.model import Model
from network.reading.evaluation import Evaluation, evaluate
from network.training.comparing import FIGURES, differing_settings, figures_of, named_curves

MOST_RUNS = 6
WIDTH = 1000  # of the page's text, before it is scaled to the paper
MOST_IN_A_MATRIX = 14  # labels. Of more, the commonest mistakes are listed.
CHARTS = ("Accuracy", "Loss")
BLANK_LINES = 3
FINE = 2.5  # pixels of a chart to one of the page


def tested(model: Model) -> Evaluation | None:
    samples = model.known_samples("test")
    return evaluate(model, samples, model.card.name, lambda _: None) if samples else None


def _row(cells: Iterable[object], style: str = "", align: str = "left") -> str:
    return (
        "<tr>"
        + "".join(f'<td align="{align}" style="{style}">{html.escape(str(cell))}</td>' for cell in cells)
        + "</tr>"
    )


def _table(head: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    line = f"border-bottom: 1px solid {LIGHT.line.name()}"
    body = _row(head, f"{line}; color: {LIGHT.muted.name()}") + "".join(_row(cells, line) for cells in rows)
    return f'<table width="100%" cellpadding="4" style="border-collapse: collapse">{body}</table>'


def _matrix(evaluation: Evaluation) -> str:
    confusion, names = evaluation.confusion, evaluation.columns
    where = "its own training samples" if evaluation.model.is_of_symbols else "MNIST's test set"
    title = f"<b>{html.escape(evaluation.model.card.name)}</b><br>{evaluation.accuracy:.2%} right on {where}"
    pairs = [(int(confusion[row, column]), row, column) for row in evaluation.per_class for column in range(len(names))]
    if len(names) > MOST_IN_A_MATRIX:
        worst = sorted((pair for pair in pairs if pair[0] and pair[1] != pair[2]), reverse=True)[:8]
        return title + _table(
            ["Written", "Read as", "Times"], ([names[row], names[column], count] for count, row, column in worst)
        )
    used = range(evaluation.columns_in_use)

    def cell(row: int, column: int) -> str:
        count, colour = int(confusion[row, column]), LIGHT.positive if row == column else LIGHT.negative
        depth = evaluation.shade_of(row, column)
        shade = bytes(round(255 - depth * (255 - each)) for each in (colour.red(), colour.green(), colour.blue())).hex()
        return f'<td align="center" bgcolor="#{shade}">{count or ""}</td>'

    cells = {row: "".join(cell(row, column) for column in used) for row in evaluation.per_class}
    rows = (f"<tr><td>{html.escape(names[row][:10])}</td>{own}</tr>" for row, own in cells.items())
    head = _row(["", *(names[column][:6] for column in used)], align="center")
    body = head + "".join(rows)
    return f'{title}<table width="100%" cellspacing="0" cellpadding="2" style="font-size: 10px">{body}</table>'


def _charts(models: Sequence[Model]) -> list[QImage]:
    with look.on_paper(FINE):
        charts = RunCharts(names=18)
        charts.show_runs(named_curves([model.card for model in models]))
        pictures = []
        for chart in (charts.accuracy, charts.loss):
            chart.setParent(None)
            chart.resize(units(60), units(32))
            pictures.append(chart.grab().toImage())
            chart.deleteLater()
        charts.deleteLater()
    return pictures


def _findings(sentences: str) -> str:
    """Set the student's sentences as they were typed, or else lines to write them on."""
    if sentences:
        return f'<p style="white-space: pre-wrap; font-size: 16px">{html.escape(sentences)}</p>'
    line = _row([" "], f"border-bottom: 1px solid {LIGHT.edge.name()}")
    return f'<table width="100%" cellpadding="10" style="border-collapse: collapse">{line * BLANK_LINES}</table>'


def report(
    models: Sequence[Model], evaluations: Sequence[Evaluation | None], student: str = "", sentences: str = ""
) -> QTextDocument:
    cards, document = [model.card for model in models], QTextDocument()
    for name, picture in zip(CHARTS, _charts(models), strict=True):
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
    settings, matrices = differing_settings(cards), [_matrix(each) for each in evaluations if each]
    across, unseen = 2 if len(matrices) in (1, 2, 4) else 3, " on unseen samples" * (len(models) > 1)
    grid = "".join(
        "<tr>"
        + "".join(f'<td width="{100 // across}%">{each}</td>' for each in [*matrices, "", ""][first : first + across])
        + "</tr>"
        for first in range(0, len(matrices), across)
    )
    charts = "".join(f'<td><h3>{name}{unseen}</h3><img src="{name}" width="480" height="256"></td>' for name in CHARTS)
    differing = _table(["", *(card.name for card in cards)], ([name, *values] for name, values in settings.items()))
    with look.on_paper(1):
        document.setDefaultFont(font(Text.BODY))
    document.setHtml(
        f'<body style="color: {LIGHT.ink.name()}"><h1>Inkling report</h1>'
        f"<p>{date.today()} &nbsp; Name: {html.escape(student) or '_' * 40}</p>"
        f"<h3>What I found</h3>{_findings(sentences)}"
        f"<h3>Scores</h3>{_table(FIGURES, map(figures_of, cards))}"
        + f"<h3>Settings that differ</h3>{differing}"
        * bool(settings)
        + f'<table width="100%" style="margin-top: 16px"><tr>{charts}</tr></table>'
        "<h3>Mistakes</h3><p>Each row is what was written, and each column what it was read as.</p>"
        f'<table width="100%" cellpadding="8">{grid}</table></body>'
    )
    document.setTextWidth(WIDTH)
    return document


def as_pdf(document: QTextDocument) -> bytes:
    """Scaled down, if need be, until it fits one page."""
    paper = Paper("Inkling report")
    with QPainter(paper) as painter:
        scale = min(paper.width() / document.size().width(), paper.height() / document.size().height())
        painter.scale(scale, scale)
        document.drawContents(painter)
    return paper.content()
