"""Finding the procedure that a task follows."""

from collections.abc import Sequence

from stepgraph.models.embedder import Embedder
from stepgraph.runtime.library.place import Deviation, Place
from stepgraph.task.procedures import Procedure


class Library:
    def __init__(self, procedures: Sequence[Procedure], embedder: Embedder) -> None:
        self.procedures = tuple(procedures)

    def __len__(self) -> int:
        return len(self.procedures)

    def follow(
        self, goal: str, steps: Sequence[str], *, subgoal: str = "", strict: bool = False
    ) -> Place | Deviation:
        done = [_plain(step) for step in steps]
        for procedure in self.procedures:
            named = _plain(goal) in (_plain(procedure.goal), _plain(procedure.id))
            if named and done == [_plain(step) for step in procedure.steps[: len(done)]]:
                return Place(procedure, len(done))
        return Deviation("no procedure has this goal and these steps")


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")
