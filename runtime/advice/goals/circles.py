"""A server that says yes and does nothing, or a wrong detector, would keep a plan going for ever."""

from stepgraph.runtime.advice.goals.moves import identity
from stepgraph.task.messages import Candidate
from stepgraph.task.progress import Task

_ROUNDS, _LONGEST_ROUND = 3, 12  # a round is calls that are made again and again in the same order


def circling(task: Task, step: Candidate, repeats: int) -> str:
    """Why a step would only begin the same round of calls once more, or "".

    `repeats` is how many further rounds are asked for, as by "wipe it five times". A reply starts afresh.
    """
    since = max(0, task.answers[-1].steps_done - task.forgotten) if task.answers else 0
    calls = [identity(made.skill, made.arguments) for made in task.steps[since:] if made.skill]
    calls.append(identity(step.skill, step.arguments))
    for length in range(1, _LONGEST_ROUND + 1):
        tail = calls[-(_ROUNDS + repeats) * length - 1 :]
        if len(tail) > (_ROUNDS + repeats) * length and tail[length:] == tail[:-length]:
            return f"has succeeded {_ROUNDS} times in vain; `answer: retry` tries again"
    return ""
