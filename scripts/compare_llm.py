"""Score and time a prompted chat model, or a planner checkpoint, on the same next steps, one at a time.

python scripts/compare_llm.py FILE [--llm HuggingFaceTB/SmolLM2-360M-Instruct] [--checkpoint general]
"""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import process_time

import torch
import typer
from transformers import pipeline

from stepgraph.evaluation.planner.answers import top
from stepgraph.evaluation.planner.report import report
from stepgraph.evaluation.planner.samples import samples_of
from stepgraph.language.manuals import read_procedures
from stepgraph.language.plain_steps import plain_step
from stepgraph.models.planner import Planner, Proposal, Query
from stepgraph.task.messages import Candidate

_ROLE = "Give only the next step of the task, as one short command."
_SHOWN = (
    (Query("Repot a fern", steps=("Water the fern.", "Slide it out of its pot.")), "Loosen the roots."),
    (Query("Put a cup on the shelf", steps=("Walk to the sink.",)), "Pick up the cup from the sink."),
)


def _asked(query: Query) -> dict[str, str]:
    goal = ": ".join(filter(None, (query.goal, query.subgoal)))
    done = "".join(f"- {step}\n" for step in query.steps[-10:])
    return {"role": "user", "content": f"Task: {goal}\nDone so far:\n{done}Next step:"}


def _prompted(name: str) -> Callable[[Query], str]:
    generate = pipeline("text-generation", name, dtype=torch.float32, device="cpu")
    chat = [{"role": "system", "content": _ROLE}]
    for query, step in _SHOWN:
        chat += [_asked(query), {"role": "assistant", "content": step}]

    def answer(query: Query) -> str:
        (said,) = generate([*chat, _asked(query)], max_new_tokens=40, do_sample=False, return_full_text=False)
        return plain_step(said["generated_text"].strip().split("\n")[0])

    return answer


def _planned(checkpoint: str) -> Callable[[Query], str]:
    planner = Planner.load(checkpoint, device="cpu")
    return lambda query: top(planner.propose(query))


def main(file: Path, llm: str = "", checkpoint: str = "general", samples: int = 100) -> None:
    """Print the scores, and the median CPU time of an answer."""
    drawn = [sample for sample in samples_of(read_procedures(file), "none", 2 * samples) if sample.target]
    drawn = [drawn[n * len(drawn) // samples] for n in range(samples)] if len(drawn) > samples else drawn
    answer, answers, seconds = _prompted(llm) if llm else _planned(checkpoint), [], []
    for sample in drawn:
        start = process_time()
        answers.append(Proposal((Candidate(answer(sample.query)),)))
        seconds.append(process_time() - start)
    scores = report(drawn, answers, None, {}, "cpu").scores
    for name in ("bleu_4", "rouge_l", "match_at_1", "repeats"):
        print("{:12}{:6.1f} [{:.1f}, {:.1f}]".format(name, *scores[name]))
    print(f"{len(drawn)} next steps, {1000 * median(seconds):.0f} ms each")


if __name__ == "__main__":
    typer.run(main)
