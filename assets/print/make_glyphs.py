"""Draws glyphs.png. Give it a folder that holds, at any depth, the fonts that fonts.toml lists."""

import sys
import tomllib
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).parent


def main(folder: Path) -> None:
    about = tomllib.loads((HERE / "fonts.toml").read_text(encoding="utf-8"))
    cell, signs = about["cell"], about["signs"]
    faces = [face for family in about["family"] for face in family["faces"]]
    sheet = Image.new("L", (cell * len(signs), cell * len(faces)))
    for row, face in enumerate(faces):
        font = ImageFont.truetype(next(folder.rglob(face)), 200)
        font = font.font_variant(size=200 * about["digit_height"] / -font.getbbox("8", anchor="ls")[1])
        for column, sign in enumerate(signs):
            place = (cell * (column + 0.5), cell * row + about["baseline"])
            ImageDraw.Draw(sheet).text(place, sign, 255, font, anchor="ms")
    sheet.point(lambda grey: round(grey / 51) * 51).save(HERE / "glyphs.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
