"""The models that a replay needs, each loaded when the first bag needs it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from stepgraph.bags import message_types as types
from stepgraph.bags.playback import FrameSettings, session_without_models
from stepgraph.bags.procedures import read_sources
from stepgraph.bags.topics import Topics
from stepgraph.evaluation.replay.runs import Replayer
from stepgraph.models.captioner import captioning_is_on
from stepgraph.models.embedder import Embedder
from stepgraph.runtime.loading import load_advisor, load_planner, load_start, load_tracker
from stepgraph.runtime.session import Session
from stepgraph.runtime.settings import Settings

if TYPE_CHECKING:
    from stepgraph.runtime.frames import Captioning


@dataclass(frozen=True)
class Models:
    """`compare` is a second checkpoint, which shares every other setting with the first."""

    settings: Settings
    frame_settings: FrameSettings
    captioner: str = ""
    caption_size: int = 0
    compare: str = ""
    recorded: bool = False
    thumbnails: bool = False

    def replayer(self, topics: Topics) -> Replayer:
        """What replays a bag with these topics. The captioner is loaded only for frames that need it."""
        has_events = topics.instructions is not None and topics.instructions.type == types.EVENT
        plans = self.compare or not self.recorded
        if plans and topics.images and not has_events and captioning_is_on(self.captioner):
            frames = replace(self.frame_settings, captioning=self._captioning)
            return replace(self._replayer, frame_settings=frames)
        return self._replayer

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder.load(self.settings.device)

    @cached_property
    def _replayer(self) -> Replayer:
        replayer = Replayer(session_without_models, self.frame_settings, None, self.recorded, self.thumbnails)
        if self.recorded and not self.compare:
            return replayer
        start, second = load_start(self.settings), replace(self.settings, checkpoint=self.compare)
        advisor = load_advisor(second if self.recorded else self.settings, read_sources)
        new_session = partial(Session, advisor, load_tracker(self.settings), start)
        if self.compare and not self.recorded:
            advisor = replace(advisor, planner=load_planner(second), settings=second)
        return replace(replayer, new_session=new_session, compare=advisor if self.compare else None)

    @cached_property
    def _captioning(self) -> Captioning:
        from stepgraph.models.captioner import Captioner

        return Captioner.load(self.captioner, size=self.caption_size, **self.settings.hardware).caption
