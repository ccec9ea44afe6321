"""Writes 40 bags of a made-up site's routine, for docs/tutorial.md: python make_site_bags.py FOLDER

The site is a nursery that checks seed trays. The wording is model-written and the frames are drawn here.
Each run draws its own wording, tray and crop; a dry tray gets an extra step; some steps fail or are undone.
"""

import json
import random
import sys
from pathlib import Path

import cv2
import numpy as np

from stepgraph.bags import message_types as types
from stepgraph.bags.writer import BagWriter
from stepgraph.runtime.conversion import to_message
from stepgraph.task.messages import Header, Time

RUNS = {"train": 30, "test": 10}
CROPS = ("basil", "lettuce", "tomato", "pepper", "kale", "parsley", "chard", "fennel")
GOALS = (
    "Do the morning check on the {dry}{crop} tray",
    "Check the {dry}{crop} tray",
    "Run the tray check for the {dry}{crop} tray",
    "Morning round: {dry}{crop} tray",
)
# Where the tray is after each step, and the ways in which people report it.
ROUTINE = (
    (
        "robot",
        "Take the tray from the rack.",
        "Pick up the tray from the rack.",
        "Lift the tray off the rack.",
    ),
    (
        "scale",
        "Put the tray on the scale.",
        "Place the tray on the scale.",
        "Set the tray down on the scale.",
    ),
    ("scale", "Scan the barcode label.", "Scan the barcode.", "Read the barcode with the scanner."),
    (
        "scale",
        "Mist the seedlings with water.",
        "Spray the seedlings with water.",
        "Give the seedlings a mist.",
    ),
    (
        "light box",
        "Move the tray to the light box.",
        "Put the tray in the light box.",
        "Slide the tray into the light box.",
    ),
    (
        "light box",
        "Photograph the seedlings.",
        "Take a photo of the seedlings.",
        "Shoot a picture of the seedlings.",
    ),
    ("cart", "Put the tray on the cart.", "Load the tray onto the cart.", "Place the tray on the cart."),
    ("cart", "Wipe the scale with a cloth.", "Wipe down the scale.", "Wipe the scale clean."),
)
MISTING = 3
SPOTS = {
    "rack": (55, 95),
    "robot": (115, 70),
    "scale": (145, 165),
    "light box": (250, 168),
    "cart": (350, 160),
}
SECOND = 1_000_000_000


def draw(place: str) -> np.ndarray:
    """The bench from the side, with the tray and the arm at that place, as BGR."""
    frame = np.full((240, 400, 3), (238, 232, 226), np.uint8)
    boxes = [
        ((0, 180, 400, 240), (120, 150, 180)),
        ((15, 40, 20, 180), (90, 90, 90)),
        ((90, 40, 95, 180), (90, 90, 90)),
    ]
    boxes += [((15, y, 95, y + 4), (90, 90, 90)) for y in (50, 95, 140)]
    boxes += [((110, 165, 180, 180), (170, 165, 160)), ((205, 105, 295, 180), (110, 100, 95))]
    boxes += [((211, 111, 289, 174), (205, 248, 255)), ((313, 160, 388, 169), (170, 110, 50))]
    x, y = SPOTS[place]
    for (left, top, right, bottom), colour in [*boxes, ((x - 28, y - 12, x + 28, y), (40, 55, 75))]:
        cv2.rectangle(frame, (left, top), (right, bottom), colour, cv2.FILLED)
    for wheel in (324, 377):
        cv2.circle(frame, (wheel, 174), 6, (50, 50, 50), cv2.FILLED, cv2.LINE_AA)
    for leaf in range(x - 20, x + 21, 10):
        cv2.ellipse(
            frame, (leaf, y - 20), (4, 9), leaf % 30 - 15, 0, 360, (70, 160, 60), cv2.FILLED, cv2.LINE_AA
        )
    arm = np.array([(200, 0), ((200 + x) // 2 + 25, 22), (x, y - (30 if place == "robot" else 50))], np.int32)
    cv2.polylines(frame, [arm], False, (40, 130, 235), 9, cv2.LINE_AA)
    return frame


def make_run(chance: random.Random) -> tuple[list[tuple[str, str]], dict[str, object]]:
    """Each instruction with the tray's place, and the procedure that they come to."""
    dry = chance.random() < 0.5
    goal = chance.choice(GOALS).format(dry="dry " * dry, crop=chance.choice(CROPS))
    said, steps, locations = [(f"goal: {goal}", "rack")], [], []
    for number, (place, *wordings) in enumerate(ROUTINE):
        if number == MISTING and not dry:
            continue
        step, before, luck = chance.choice(wordings), said[-1][1], chance.random()
        if luck < 0.04:
            said.append((f"failed: {step}", before))
        elif luck < 0.06:
            said += [("step: Put the tray in the bin.", before), ("undo:", before)]
        said.append((f"step: {step}", place))
        steps.append(step)
        locations.append({"tray": place})
    return [*said, ("done:", "cart")], {"goal": goal, "steps": steps, "locations": locations}


def write_bag(path: Path, said: list[tuple[str, str]]) -> None:
    """A frame every second and an instruction every fourth."""
    string, image = types.message_class(types.STRING), types.message_class(types.COMPRESSED_IMAGE)
    time = 1_750_000_000 * SECOND
    with BagWriter(path) as writer:
        for text, place in said:
            jpeg = np.ravel(cv2.imencode(".jpg", draw(place))[1])
            for _ in range(4):
                time += SECOND
                header = to_message(Header(Time.from_nanoseconds(time), "camera"), types.message_class)
                writer.write("/image/compressed", time, image(header, "jpeg", jpeg))
            writer.write("/instruction", time + SECOND // 4, string(text))


def main(folder: Path) -> None:
    chance, procedures = random.Random(0), []
    for split, count in RUNS.items():
        for number in range(1, count + 1):
            said, procedure = make_run(chance)
            write_bag(folder / split / f"{split}-{number:02}", said)
            procedures.append({"id": f"{split}-{number:02}", **procedure})
    (folder / "locations.jsonl").write_text("".join(f"{json.dumps(p)}\n" for p in procedures), "utf-8")
    print(f"wrote {len(procedures)} bags and locations.jsonl to {folder}")


if __name__ == "__main__":
    if len(sys.argv) != 2 or any(Path(sys.argv[1]).glob("*")):
        sys.exit("usage: python make_site_bags.py NEW_FOLDER")
    main(Path(sys.argv[1]))
