"""The tracker as a robot uses it: one step at a time, with no list of entities."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from stepgraph.models.checkpoint import find_checkpoint, shipped_checkpoints
from stepgraph.models.device import pick_device
from stepgraph.models.tracker.cast import Role, cast, with_known_names
from stepgraph.models.tracker.config import Decoding
from stepgraph.models.tracker.knowledge import Knowledge
from stepgraph.models.tracker.lexicon import word_classes
from stepgraph.models.tracker.network import SceneGraphNetwork
from stepgraph.models.tracker.prediction import Prediction
from stepgraph.models.tracker.reading import Reading
from stepgraph.models.tracker.reasoner import StateReasoner
from stepgraph.models.tracker.rules import settle, state_of
from stepgraph.models.tracker.scene import build_scene
from stepgraph.models.tracker.storage import KIND, freeze, load_network
from stepgraph.models.tracker.tokenizing import MAX_STEP_TOKENS, TokenizedStep, recent_steps
from stepgraph.models.tracker.wording import spelled_out, split_denials
from stepgraph.models.tracker.words import Span, plain
from stepgraph.task.messages import Entity

log = logging.getLogger(__name__)


class Tracker:
    def __init__(self, network: SceneGraphNetwork, name: str, knowledge: Knowledge | None = None) -> None:
        self.network = network
        self.name = name
        self.knowledge = knowledge
        self._reasoner = self.reasoner(network.config.robot)
        # A step is read again as the history of the next few.
        self._things = lru_cache(maxsize=64)(self._find_things)

    @classmethod
    def load(
        cls,
        checkpoint: str | Path = "default",
        *,
        device: str = "auto",
        precision: str = "auto",
        knowledge: str | Path | None = None,
    ) -> Tracker:
        """`knowledge` is a ConceptNet file; the same checkpoint works with one or without."""
        folder, where = find_checkpoint(KIND, checkpoint), pick_device(device)
        concepts = Knowledge.read(knowledge) if knowledge else None
        name = str(checkpoint) if str(checkpoint) in shipped_checkpoints(KIND) else folder.resolve().name
        tracker = cls(freeze(load_network(folder), where, precision), name, concepts)
        word_classes("mug")  # loads the dictionary, which the first step would otherwise wait for
        return tracker

    def reasoner(self, decoding: Decoding) -> StateReasoner:
        return StateReasoner(decoding, self.network.transitions.float().cpu().numpy())

    def read(self, step: str, earlier: Sequence[str] = (), known: Sequence[Entity] = ()) -> list[Reading]:
        """One reading for each entity that the step names or changes. Nothing is remembered between calls.

        `earlier` are the last few steps, and `known` the whole world, the longest-unmentioned first.
        """
        if (cut := self.network.tokenize.cut(step)) != plain(step):
            log.warning("the tracker reads only the first %d tokens of a step; split it", MAX_STEP_TOKENS)
        denied, step = split_denials(spelled_out(cut, known))
        if denied and not step:
            return []
        earlier = [*(spelled_out(text, known) for text in recent_steps(earlier)), *denied]
        bare = self.network.tokenize(step, earlier, robot=True)
        roles = cast(bare, self.noun_phrases(bare, step, earlier, known), known)
        if not roles:
            return []
        tokenized = self.network.tokenize(step, earlier, [role.name for role in roles], robot=True)
        predictions = self._predict(tokenized, self.noun_phrases(tokenized, step, earlier, known), roles)
        return settle(bare, roles, predictions, self._reasoner, known, earlier)

    def _predict(
        self, tokenized: TokenizedStep, things: Sequence[Span], roles: Sequence[Role]
    ) -> list[Prediction]:
        scene = build_scene(tokenized, things, [state_of(role) for role in roles], self.knowledge)
        return self.network.predict(tokenized, self.network.encode([tokenized])[0], scene, things)

    def noun_phrases(
        self, tokenized: TokenizedStep, step: str, earlier: Sequence[str], known: Sequence[Entity] = ()
    ) -> list[Span]:
        """Among the input's words. Steps are counted from its end, since its oldest may have been cut."""
        spans: list[Span] = []
        start = tokenized.later
        for text in [step, *reversed(recent_steps(earlier))]:
            count, found = self._things(text)
            if (start := start - count) < 2 * tokenized.robot:  # "robot ."
                break
            spans += [(start + first, start + last) for first, last in found]
        return with_known_names(tokenized, spans, known)

    def _find_things(self, step: str) -> tuple[int, list[Span]]:
        return len(self.network.tokenize(step).words), self.network.find_things([step])[0]
