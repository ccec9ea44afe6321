"""Each of our stages by itself."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stepgraph.evaluation.bench import workload
from stepgraph.evaluation.bench.timing import OURS, Measurement, time_runs
from stepgraph.evaluation.bench.workload import INDEX_ROWS, NEW_TOKENS, Job, Setup
from stepgraph.models.planner import Query
from stepgraph.runtime.loading import load_planner, load_tracker
from stepgraph.task.errors import ModelError

GENERATION = "planner, generation alone"


class PlannerWork(NamedTuple):
    """What the planner did in its own stage, and what it does at each step of the trip."""

    base: str
    fixed: list[Job]
    trip: list[Job]


def time_planner(setup: Setup) -> tuple[list[Measurement], PlannerWork]:
    """The planner's rows, and the work that it did, for the peers to match."""
    from stepgraph.models.planner.query import plain_query

    planner = load_planner(setup.settings)
    search, runs = planner.search, range(setup.runs + 1)

    def job(query: Query, new_tokens: int) -> Job:
        ids = planner.layout.inputs([plain_query(query)], [()]).history.ids[0]
        return Job(ids.clamp(min=0).tolist(), search.beams, new_tokens)  # a marker becomes <s>

    fixed = [job(workload.long_query(run), NEW_TOKENS) for run in runs]
    planner.search = replace(search, min_tokens=NEW_TOKENS, max_tokens=NEW_TOKENS)
    planner.engine.prepare(planner.search)
    seconds = time_runs(lambda run: planner.propose(workload.long_query(run)), setup.runs)
    hints = min(
        planner.config.architecture.hints, len(planner.examine([workload.long_query(1)])[0].neighbours)
    )
    work = f"{describe(fixed)}, {hints} hints retrieved"

    def generate(run: int) -> None:
        context = planner.network.encode(planner.layout.inputs([plain_query(workload.long_query(run))], [()]))
        planner.engine.generate(context.memory, planner.search)

    system = f"{OURS} {planner.precision}"
    with planner.engine.sole_pool():
        alone = time_runs(generate, setup.runs)
    rows = [
        Measurement.of(GENERATION, system, f"{describe(fixed)}, no hints or ranking", alone),
        Measurement.of("planner", system, work, seconds),
    ]

    planner.search = search
    queries = [workload.growing_query(run) for run in runs]
    trip = [job(f.query, max((d.length for d in f.drafts), default=1)) for f in planner.examine(queries)]
    return rows, PlannerWork(planner.config.architecture.base, fixed, trip)


def describe(jobs: list[Job]) -> str:
    """The jobs' median size, in words."""
    tokens, new_tokens = np.median([(len(job.tokens), job.new_tokens) for job in jobs[1:]], axis=0)
    return f"{tokens:.0f} tokens in, {new_tokens:.0f} out, {jobs[0].beams} beams"


def time_captioner(setup: Setup) -> list[Measurement]:
    """The rows for an unchanged picture and for a fresh one."""
    from stepgraph.models.captioner import Captioner

    model = Captioner.load(setup.captioner, device=setup.settings.device, precision=setup.settings.precision)
    model.search = replace(model.search, min_tokens=NEW_TOKENS, max_tokens=NEW_TOKENS)
    model.engine.prepare(model.search)
    frames = [workload.frame(run) for run in range(setup.caption_runs + 1)]
    fresh = time_runs(lambda run: model.caption(frames[run]), setup.caption_runs)
    reused = time_runs(lambda _: model.caption(frames[-1]), setup.runs)
    system = f"{OURS} {model.precision}"
    return [
        Measurement.of("caption, unchanged picture", system, "640 x 480", reused),
        Measurement.of("caption", system, f"{model.size} px, {NEW_TOKENS} tokens out", fresh),
    ]


def time_tracker(setup: Setup) -> Measurement:
    """The row for one step, from its event to the new scene."""
    from stepgraph.models.device import pick_device
    from stepgraph.models.precision import pick_precision
    from stepgraph.runtime.world import World

    world, revision = World(load_tracker(setup.settings), ()), 0

    def step(run: int) -> None:
        nonlocal revision
        for event in workload.events(run):
            revision += 1
            world.apply(replace(event, revision=revision))

    seconds = time_runs(step, setup.runs)
    precision = pick_precision(setup.settings.precision, pick_device(setup.settings.device))
    return Measurement.of("tracker", f"{OURS} {precision}", "a step, to the new scene", seconds)


def time_checker(setup: Setup) -> Measurement:
    """The row for one check, from a step's words and two new pictures to the verdict."""
    from stepgraph.models.checker import Checker
    from stepgraph.runtime.checking.claims import claims_in

    model = Checker.load(device=setup.settings.device, precision=setup.settings.precision)

    def check(run: int) -> None:
        if not (
            found := model.check(claims_in(workload.CHECKED_STEP), *workload.before_and_after(run))
        ).boxes:
            raise ModelError(f"the check ended early, so it cannot be timed: {found.reason}")

    seconds = time_runs(check, setup.caption_runs)
    return Measurement.of(
        "check", f"{OURS} {model.networks.detector.precision}", "two pictures, 640 x 480", seconds
    )


def time_search(setup: Setup) -> list[Measurement]:
    """The rows for embedding a step and for finding its neighbours in a large corpus."""
    from stepgraph.models.embedder import Embedder
    from stepgraph.models.search import Index

    embedder = Embedder.load(setup.settings.device)
    texts = [workload.growing_query(run).steps[-1] for run in range(setup.runs + 1)]
    seconds = time_runs(lambda run: embedder.encode([texts[run]]), setup.runs)
    embedding = Measurement.of("embedding", OURS, "a new step", seconds)
    # A scan takes the same time whatever the vectors are.
    vectors = np.random.default_rng(0).standard_normal((INDEX_ROWS, embedder.size), np.float32)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    index, queries = Index(vectors, int8=embedder.on_cpu), embedder.encode(texts)
    seconds = time_runs(lambda run: index.search(queries[run : run + 1], 64), setup.runs)
    return [embedding, Measurement.of("search", f"{OURS} (CPU)", f"best 64 of {INDEX_ROWS:,} steps", seconds)]
