"""A planner's or a baseline's answer to each sample."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tqdm.auto import tqdm

from stepgraph.evaluation.planner.samples import Sample
from stepgraph.models.planner.planner import Planner
from stepgraph.models.planner.query import Proposal, plain_query
from stepgraph.models.planner.retrieval import StepRetriever
from stepgraph.task.messages import Candidate

_CHUNK = 128  # large enough for batches of like length, small enough to show progress


def planner_answers(planner: Planner, samples: Sequence[Sample], ranking: bool = True) -> list[Proposal]:
    """Without `ranking`, the candidate is the best beam of a plain search, as in the paper."""
    if not ranking:
        planner.search = replace(planner.search, beams=5, per_opening=0, length_penalty=1.0, repeat_penalty=0)
    answers: list[Proposal] = []
    with tqdm(total=len(samples), unit="sample") as bar:
        for start in range(0, len(samples), _CHUNK):
            chunk = samples[start : start + _CHUNK]
            going = iter(planner.examine([sample.query for sample in chunk if sample.target]))
            over = iter(planner.examine([sample.query for sample in chunk if not sample.target], count=0))
            for sample in chunk:
                findings = next(going if sample.target else over)
                if not ranking:
                    findings = replace(findings, drafts=findings.drafts[:1])
                answers.append(planner.proposal(findings))
            bar.update(len(chunk))
    return answers


def retrieved_answers(retriever: StepRetriever, samples: Sequence[Sample]) -> list[Proposal]:
    """Naive retrieval: the step after the corpus step that is most like the last one."""
    neighbours = retriever.neighbours([plain_query(sample.query) for sample in samples])
    return [
        Proposal(tuple(Candidate(near.following, source="corpus") for near in own[:5])) for own in neighbours
    ]


def top(answer: Proposal) -> str:
    """The text of the first candidate, or "" if there is none."""
    return answer.candidates[0].text if answer.candidates else ""
