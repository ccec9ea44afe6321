"""Stock transformers and CTranslate2 on the plain base models, made to write as many tokens as we did."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stepgraph.evaluation.bench import workload
from stepgraph.evaluation.bench.stages import PlannerWork, describe
from stepgraph.evaluation.bench.timing import RUSAGE_BYTES, Measurement, time_runs
from stepgraph.evaluation.bench.trip import CAMERA_TRIP, START
from stepgraph.evaluation.bench.workload import NEW_TOKENS, Job, Setup
from stepgraph.models.captioner import DEFAULT_CAPTIONER
from stepgraph.models.hub import model_folder
from stepgraph.task.errors import StepgraphError
from stepgraph.task.images import Pixels

_START = """
import os, resource, sys
from transformers import AutoTokenizer, BartForConditionalGeneration
AutoTokenizer.from_pretrained(sys.argv[1])
BartForConditionalGeneration.from_pretrained(sys.argv[1]).to(sys.argv[2])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
os._exit(0)
"""


def _stock(kind: Any, name: str, setup: Setup) -> tuple[Any, str]:
    dtype, precision = ("float16", "fp16") if setup.on_gpu else ("float32", "fp32")
    model = kind.from_pretrained(model_folder(name), dtype=dtype).to(setup.settings.device)
    return model, f"transformers {precision}"


def _check_length(system: str, written: int, wanted: int) -> None:
    if written != wanted:
        raise StepgraphError(f"{system} wrote {written} tokens, not {wanted}, so its time cannot be compared")


def _stock_bart(setup: Setup, base: str) -> tuple[Callable[[Job], None], str]:
    import torch
    from transformers import BartForConditionalGeneration

    from stepgraph.models.decoding import Search
    from stepgraph.models.decoding.reference import reference_steps

    bart, system = _stock(BartForConditionalGeneration, base, setup)
    prefix = (bart.config.decoder_start_token_id, bart.config.bos_token_id)

    def generate(job: Job) -> None:
        ids = torch.tensor([job.tokens], device=bart.device)
        search = Search(prefix, bart.config.eos_token_id, job.beams, job.new_tokens, job.new_tokens)
        found = reference_steps(bart, search, input_ids=ids, attention_mask=torch.ones_like(ids))
        _check_length(system, len(found[0][0]), job.new_tokens)

    return generate, system


def _stock_blip(setup: Setup) -> tuple[Callable[[Pixels, int, int], int], str, int]:
    """A function that captions within a least and a most tokens and counts them; its name; its pixels."""
    from transformers import BlipForConditionalGeneration, BlipProcessor

    from stepgraph.models.captioner.captioner import PROMPT

    name = setup.captioner or DEFAULT_CAPTIONER
    blip, system = _stock(BlipForConditionalGeneration, name, setup)
    processor = BlipProcessor.from_pretrained(model_folder(name))

    def caption(pixels: Pixels, least: int, most: int) -> int:
        inputs = processor(pixels, PROMPT, return_tensors="pt").to(blip.device, blip.dtype)
        tokens = blip.generate(**inputs, min_new_tokens=least, max_new_tokens=most)[0].tolist()
        return int(len(tokens) - (inputs["input_ids"].shape[1] - 1))

    return caption, system, blip.config.vision_config.image_size


def time_stock_start(setup: Setup, base: str) -> Measurement:
    """The row for a new process that imports transformers and loads BART, and does nothing else."""
    command = [sys.executable, "-c", _START, str(model_folder(base)), setup.settings.device]
    peaks = []
    seconds = time_runs(
        lambda _: peaks.append(int(subprocess.run(command, capture_output=True, check=True).stdout)),
        setup.start_runs,
    )
    memory = (max(peaks) * RUSAGE_BYTES // 10**6, None)
    return Measurement.of(START, "transformers", "import it and load BART, with no answer", seconds, memory)


def time_stock_bart(setup: Setup, base: str, stage: str, jobs: list[Job]) -> Measurement:
    """The row for transformers' `generate` on that stage's jobs."""
    generate, system = _stock_bart(setup, base)
    seconds = time_runs(lambda run: generate(jobs[run]), setup.runs)
    return Measurement.of(stage, system, f"{describe(jobs)}, generate alone", seconds)


def time_stock_blip(setup: Setup) -> Measurement:
    """The row for transformers' BLIP on the benchmark's frames."""
    caption, system, size = _stock_blip(setup)
    frames = [workload.frame(run) for run in range(setup.caption_runs + 1)]
    seconds = time_runs(
        lambda run: _check_length(system, caption(frames[run], NEW_TOKENS, NEW_TOKENS), NEW_TOKENS),
        setup.caption_runs,
    )
    return Measurement.of("caption", system, f"{size} px, {NEW_TOKENS} tokens out", seconds)


def time_stock_camera_trip(setup: Setup, work: PlannerWork) -> Measurement:
    """The row for BLIP's `generate` on the trip's frames, and then BART's on the trip's jobs."""
    from stepgraph.models.captioner.captioner import MAX_TOKENS

    (caption, system, _), (generate, _) = _stock_blip(setup), _stock_bart(setup, work.base)
    frames = [workload.frame(run) for run in setup.fresh_runs(1, setup.caption_runs)]

    def answer(run: int) -> None:
        caption(frames[run], 1, MAX_TOKENS)
        generate(work.trip[run])

    return Measurement.of(CAMERA_TRIP, system, "BLIP, then BART", time_runs(answer, setup.caption_runs))


def convert_for_ctranslate2(setup: Setup, work: PlannerWork, folder: Path) -> list[list[str]]:
    """Write the model to `folder`. Returns each job's input as CTranslate2 takes it."""
    from ctranslate2.converters import TransformersConverter
    from transformers import AutoTokenizer

    source = model_folder(work.base)
    TransformersConverter(str(source)).convert(str(folder), quantization=_format(setup), force=True)
    tokenizer = AutoTokenizer.from_pretrained(source)
    return [tokenizer.convert_ids_to_tokens(job.tokens) for job in work.fixed]


def time_ctranslate2(setup: Setup, work: PlannerWork, folder: Path, inputs: list[list[str]]) -> Measurement:
    """The row for CTranslate2, given the folder and the inputs of `convert_for_ctranslate2`."""
    from ctranslate2 import Translator

    kind, _, index = setup.settings.device.partition(":")
    model = Translator(
        str(folder),
        kind,
        device_index=int(index or 0),
        compute_type=_format(setup),
        intra_threads=setup.threads,
    )
    system = f"CTranslate2 {_format(setup)}"

    def translate(run: int) -> None:
        _, beams, length = work.fixed[run]
        limits = {"min_decoding_length": length, "max_decoding_length": length}
        (result,) = model.translate_batch([inputs[run]], beam_size=beams, num_hypotheses=beams, **limits)
        _check_length(system, len(result.hypotheses[0]), length)

    return Measurement.of("planner", system, describe(work.fixed), time_runs(translate, setup.runs))


def _format(setup: Setup) -> str:
    return "float16" if setup.on_gpu else "int8"
