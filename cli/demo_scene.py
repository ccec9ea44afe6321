"""The built-in demo's task, and the frames that it draws in place of a camera."""

import io

from PIL import Image, ImageDraw

from stepgraph.task.procedures import Procedure

TASK = Procedure(
    goal="put the apple and the orange in the bowl",
    steps=(
        "Pick up the apple from the table.",
        "Put the apple in the bowl.",
        "Pick up the orange from the table.",
        "Put the orange in the bowl.",
    ),
)
Spot = tuple[int, int]
_SCALE = 2  # drawn large and shrunk, which smooths the edges
_TABLE, _BOWL, _HELD = [(110, 360), (230, 375)], [(425, 290), (505, 290)], [(190, 170), (260, 170)]
# The apple, the orange and the gripper: at the start, and after each step.
_SCENES: list[tuple[Spot, Spot, Spot | None]] = [
    (_TABLE[0], _TABLE[1], None),
    (_HELD[0], _TABLE[1], _HELD[0]),
    (_BOWL[0], _TABLE[1], None),
    (_BOWL[0], _HELD[1], _HELD[1]),
    (_BOWL[0], _BOWL[1], None),
]


def frames() -> list[bytes]:
    """JPEG files: the scene at the start, then after each step."""
    return [_draw(*scene) for scene in _SCENES]


def _draw(apple: Spot, orange: Spot, gripper: Spot | None) -> bytes:
    picture = Image.new("RGB", (640 * _SCALE, 480 * _SCALE), "#ece7dc")
    pen = ImageDraw.Draw(picture)

    def box(spot: Spot, left: int, top: int, right: int, bottom: int) -> list[int]:
        return [_SCALE * n for n in (spot[0] + left, spot[1] + top, spot[0] + right, spot[1] + bottom)]

    pen.rectangle(box((0, 0), 0, 300, 640, 480), "#a9743f")
    for y in range(320, 480, 32):
        pen.rectangle(box((0, y), 0, 0, 640, 1), "#8f5e30")
    pen.ellipse(box((465, 305), -120, -25, 120, 25), "#27508f")
    pen.ellipse(box(orange, -42, -42, 42, 42), "#f58a10")
    pen.ellipse(box(orange, -4, -36, 4, -30), "#5d7d2a")
    pen.rectangle(box(apple, -2, -58, 3, -30), "#4a2f14")
    pen.ellipse(box(apple, 3, -62, 36, -46), "#3f9a38")
    for left in (-46, -16):
        pen.ellipse(box(apple, left, -42, left + 62, 42), "#cc2027")
    pen.ellipse(box(apple, -32, -26, -20, -6), "#ee7b7b")
    pen.pieslice(box((465, 305), -120, -110, 120, 110), 0, 180, "#3b6fc4")
    if gripper:
        for part in ((-12, -170, 12, -80), (-58, -86, 58, -70), (-58, -80, -44, 10), (44, -80, 58, 10)):
            pen.rectangle(box(gripper, *part), "#555b63")
    file = io.BytesIO()
    picture.reduce(_SCALE).save(file, "JPEG", quality=92)
    return file.getvalue()
