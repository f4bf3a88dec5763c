"""Generates the pages that the finder learns from. The place and kind of every mark on them is known.

`texts` chooses what is written, a `Hand` or a `Typeface` gives each sign its shape, and `notation` sets them out.
`scenes` arranges such writing on a page, `printing` inks it, and `camera` photographs it.
"""
