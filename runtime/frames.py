"""Which frame an event gets, and its caption. The live node and bag replay share these rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from stepgraph.runtime.conversion import from_message
from stepgraph.task import images
from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.messages import Caption, Event, Header, Time
from stepgraph.task.vocabulary import Kind

Captioning = Callable[[images.Pixels], str]
CAPTIONED_KINDS = ("", Kind.GOAL, Kind.SUBGOAL, Kind.STEP, Kind.FAILED, Kind.DONE)
NO_CAMERA = "there is no camera frame or caption to use, so the planner works from text alone"


@dataclass(frozen=True, eq=False)
class Frame:
    """An image that is not decoded yet, or another node's caption of one."""

    header: Header
    received: Time
    image: Any = None  # an Image or CompressedImage, of rclpy or rosbags
    text: str = ""

    @classmethod
    def of_image(cls, image: Any, received: Time) -> "Frame":
        """Raises InputError for what can be refused without decoding."""
        if hasattr(image, "encoding"):
            images.check_raw(image.data, image.width, image.height, image.step, image.encoding)
        else:
            images.check_compressed(image.data, image.format)
        return cls(from_message(image.header, Header), received, image)

    @classmethod
    def of_caption(cls, caption: Caption, received: Time) -> "Frame":
        """Another node's caption, standing in for a picture. One that is too long raises InputError."""
        if len(caption.text) > MAX_TEXT:
            raise InputError(f"the caption has {len(caption.text):,} characters; the limit is {MAX_TEXT:,}")
        return cls(caption.header, received, text=" ".join(caption.text.split()))

    @property
    def taken(self) -> Time:
        """Its stamp, unless it has none or the camera's clock runs ahead."""
        return min(self.header.stamp, self.received) if self.header.stamp != Time() else self.received

    def age(self, now: Time) -> float:
        """In seconds. A frame from before the clock jumped back is as old as the jump."""
        return (
            max(now.nanoseconds - self.taken.nanoseconds, self.received.nanoseconds - now.nanoseconds) / 1e9
        )

    def pixels(self) -> images.Pixels:
        """The picture in RGB. One that cannot be decoded raises InputError."""
        image = self.image
        if not hasattr(image, "encoding"):
            return images.decode_compressed(image.data, image.format)
        return images.decode_raw(
            image.data, image.width, image.height, image.step, image.encoding, bool(image.is_bigendian)
        )

    def caption(self, captioning: Captioning | None, roi: Sequence[int] = ()) -> str:
        """The caption of the part `roi`, or the text that stands in for a picture."""
        if self.image is None or captioning is None:
            return self.text
        return captioning(images.crop(self.pixels(), roi))


@dataclass(frozen=True)
class View:
    """What was in sight when an event arrived: a frame, or a note on why there is none."""

    frame: Frame | None = None
    note: str = ""

    def added_to(self, draft: Event, captioning: Captioning | None, roi: Sequence[int] = ()) -> Event:
        """The draft with its caption. A frame that turns out broken costs the caption, not the event."""
        if self.frame is None:
            return replace(draft, note=self.note or draft.note)
        try:
            caption = self.frame.caption(captioning, roi)
        except InputError as error:
            return replace(draft, note=f"answered from text: {error}")
        return replace(draft, caption=caption, frame_stamp=self.frame.header.stamp, note=self.note)


def wants_frame(draft: Event) -> bool:
    """Whether the draft is of a kind that gets a caption, and has none yet."""
    return draft.kind in CAPTIONED_KINDS and not draft.caption


class Frames:
    """Holds the newest frame and no other. Set `newest` as frames come."""

    def __init__(self) -> None:
        self.newest: Frame | None = None
        self._said_no_camera = False

    def view(self, draft: Event, now: Time, max_age: float) -> View:
        """The view for an event that arrives now. With a `max_age` of 0, no frame is too old."""
        if not wants_frame(draft):
            return View()
        frame = self.newest
        if frame is None:
            said, self._said_no_camera = self._said_no_camera, True
            return View(note="" if said else NO_CAMERA)
        if max_age and (age := frame.age(now)) > max_age:
            note = f"answered from text: the newest frame is {age:.1f} s old (max_frame_age is {max_age:g})"
            if 0 <= now.nanoseconds - frame.received.nanoseconds < max_age * 1e9:
                note += "; it came only just now, so check the camera's clock and use_sim_time"
            return View(note=note)
        return View(frame)
