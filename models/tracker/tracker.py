"""The loaded network, with what it is asked in use: which words name things, and what a step does to them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from stepgraph.models.checkpoint import find_checkpoint, shipped_checkpoints
from stepgraph.models.device import pick_device
from stepgraph.models.tracker.config import KIND, Decoding
from stepgraph.models.tracker.knowledge import Knowledge
from stepgraph.models.tracker.loading import frozen_network
from stepgraph.models.tracker.network import SceneGraphNetwork
from stepgraph.models.tracker.prediction import Prediction
from stepgraph.models.tracker.reasoner import StateReasoner
from stepgraph.models.tracker.scene import build_scene
from stepgraph.models.tracker.tokenizing import TokenizedStep, recent_steps
from stepgraph.models.tracker.words import Span, occurrences, overlap


class Tracker:
    """It remembers nothing between calls. `runtime.world.StepReader` holds the rules around it."""

    def __init__(self, network: SceneGraphNetwork, name: str, knowledge: Knowledge | None = None) -> None:
        self.network = network
        self.name = name
        self.knowledge = knowledge
        self.robot_reasoner = self.reasoner(network.config.robot)
        self.cut = network.tokenize.cut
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
        return cls(frozen_network(folder, where, precision), name, concepts)

    def reasoner(self, decoding: Decoding) -> StateReasoner:
        """A state reasoner with those settings and this checkpoint's transitions."""
        return StateReasoner(decoding, self.network.transitions.float().cpu().numpy())

    def things_named(self, step: str) -> list[str]:
        """The words of a step that the mention finder takes for names of things."""
        tokenized, spans = self._things(step)
        return [tokenized.phrase(span) for span in spans]

    def predict(
        self,
        step: str,
        earlier: Sequence[str],
        names: Sequence[str],
        states: Sequence[str],
        places: Sequence[str],
    ) -> list[Prediction]:
        """What a robot's step does to each of `names`, whose `states` are those before it.

        `places` are the noun phrases of the step and of the `earlier` ones; a place grows to one of them.
        """
        tokenized = self.network.tokenize(step, earlier, names, robot=True)
        things: list[Span] = []
        for name in sorted(places, key=lambda place: (-len(place), place)):
            found = occurrences(name, tokenized.stems)
            things += [span for span in found if span[0] and not any(overlap(span, t) for t in things)]
        things.sort()
        scene = build_scene(tokenized, things, states, self.knowledge)
        return self.network.predict(tokenized, self.network.encode([tokenized])[0], scene, things)

    def noun_phrases(self, tokenized: TokenizedStep, step: str, earlier: Sequence[str]) -> list[Span]:
        """Among the input's words. Steps are counted from its end, since its oldest may have been cut."""
        spans: list[Span] = []
        start = tokenized.later
        for text in [step, *reversed(recent_steps(earlier))]:
            alone, found = self._things(text)
            if (start := start - len(alone.words)) < 2 * tokenized.robot:  # "robot ."
                break
            spans += [(start + first, start + last) for first, last in found]
        return sorted(spans)

    def _find_things(self, step: str) -> tuple[TokenizedStep, list[Span]]:
        return self.network.tokenize(step), self.network.find_things([step])[0]
