"""Prints the outlines that boards are drawn with, so that no picture needs a font.

    python3 tools/glyphs/extract.py LXGWWenKai-Bold.ttf NotoSansSymbols2-Regular.ttf > src/picture/glyphs.json

Each outline is SVG path data, centred on the origin, in a box of 1,000 units. A chess piece's silhouette, which
goes behind it, is under its character followed by `#`.
"""

import json
import sys

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, RecordingPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

CHARACTERS = "帥仕相兵將士象卒車馬炮砲楚河漢界一二三四五六七八九"
COORDINATES = "0123456789abcdefghijklmnopqrst"
PIECES = "♔♕♖♗♘♙♚♛♜♝♞♟"

# Letters and digits share a baseline, so they are not each centred by their own height.
MIDDLE_OF_A_DIGIT = 330


def record(font: TTFont, character: str) -> RecordingPen:
    glyphs = font.getGlyphSet()
    pen = DecomposingRecordingPen(glyphs)
    glyphs[font.getBestCmap()[ord(character)]].draw(pen)
    return pen


def bounds(outline: RecordingPen) -> tuple[float, float, float, float]:
    pen = BoundsPen(None)
    outline.replay(pen)
    left, bottom, right, top = pen.bounds
    return left, bottom, right, top


def widest_contour(outline: RecordingPen) -> RecordingPen:
    contours = [RecordingPen()]
    for step in outline.value:
        contours[-1].value.append(step)
        if step[0] == "closePath":
            contours.append(RecordingPen())

    def area(contour: RecordingPen) -> float:
        left, bottom, right, top = bounds(contour)
        return (right - left) * (top - bottom)

    return max(contours[:-1], key=area)


def path(outline: RecordingPen, whole: RecordingPen, middle: float | None = None) -> str:
    left, bottom, right, top = bounds(whole)
    pen = SVGPathPen(None, ntos=lambda number: str(round(number)))
    shift = (bottom + top) / 2 if middle is None else middle
    outline.replay(TransformPen(pen, (1, 0, 0, -1, -(left + right) / 2, shift)))
    return str(pen.getCommands())


def main() -> None:
    writing, symbols = TTFont(sys.argv[1]), TTFont(sys.argv[2])
    paths = {}
    for character in CHARACTERS + COORDINATES:
        outline = record(writing, character)
        paths[character] = path(outline, outline, MIDDLE_OF_A_DIGIT if character in COORDINATES else None)
    for piece in PIECES:
        outline = record(symbols, piece)
        paths[piece] = path(outline, outline)
        paths[piece + "#"] = path(widest_contour(outline), outline)
    print(json.dumps(paths, ensure_ascii=False, indent=0))


if __name__ == "__main__":
    main()
