"""Shows Inkling's window. Widgets show values and emit signals, and all the computing is done in `network`.

docs/developing.md follows one drawn digit through these files, from the pen to the bars.
"""
