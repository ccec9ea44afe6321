"""The picture that shows a check: before and after, side by side, with the boxes and the verdict."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from stepgraph.runtime.checking.attempts import Attempt
from stepgraph.task.checks import Check, Verdict
from stepgraph.task.errors import InputError
from stepgraph.task.images import Pixels

_WIDTH, _TALLEST, _LINE = 400, 600, 22
_FILLS = {Verdict.CONFIRMED: "#1a7f37", Verdict.CONTRADICTED: "#cf222e", Verdict.UNSURE: "#57606a"}
_OUTLINES = ("yellow", "cyan")


def draw_check(step: str, check: Check, before: Pixels, after: Pixels) -> Pixels:
    """An RGB picture. Both halves show the boxes, which are where things were before the step."""
    height = min(max(1, round(_WIDTH * before.shape[0] / before.shape[1])), _TALLEST)
    sheet = Image.new("RGB", (2 * _WIDTH, height + 2 * _LINE), _FILLS[check.verdict])
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(_LINE - 7)
    for start, pixels in ((0, before), (_WIDTH, after)):
        sheet.paste(Image.fromarray(pixels).resize((_WIDTH, height)), (start, 0))
        for number, (name, box) in enumerate(check.boxes):
            left, top, right, bottom = np.multiply(box, (_WIDTH, height) * 2) + (start, 0) * 2
            colour = _OUTLINES[number % len(_OUTLINES)]
            pen.rectangle((left, top, right, bottom), outline=colour, width=2)
            pen.text((left, max(0, top - _LINE + 4)), name, colour, font, stroke_width=1, stroke_fill="black")
    for row, line in enumerate((step, f"{check.verdict} {check.probability:.2f}: {check.reason}")):
        pen.text((6, height + row * _LINE + 2), " ".join(line.split())[:120], "white", font)
    return np.array(sheet)


def draw_attempt(attempt: Attempt, check: Check) -> Pixels | None:
    """As `draw_check`, or None if a frame is missing or broken."""
    if attempt.before is None or attempt.after is None:
        return None
    try:
        return draw_check(
            attempt.step.text, check, attempt.before.frame.pixels(), attempt.after.frame.pixels()
        )
    except InputError:
        return None
