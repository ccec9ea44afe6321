"""Stock transformers and CTranslate2 on the plain base models, made to write as many tokens as we did."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from stepgraph.evaluation.bench import workload
from stepgraph.evaluation.bench.stages import PlannerWork, describe
from stepgraph.evaluation.bench.timing import Measurement, time_runs
from stepgraph.evaluation.bench.workload import NEW_TOKENS, Job, Setup
from stepgraph.models.captioner import DEFAULT_CAPTIONER
from stepgraph.models.hub import model_folder
from stepgraph.task.errors import StepgraphError


def _stock(kind: Any, name: str, setup: Setup) -> tuple[Any, str]:
    dtype, precision = ("float16", "fp16") if setup.on_gpu else ("float32", "fp32")
    model = kind.from_pretrained(model_folder(name), dtype=dtype).to(setup.settings.device)
    return model, f"transformers {precision}"


def _check_length(system: str, written: int, wanted: int) -> None:
    if written != wanted:
        raise StepgraphError(f"{system} wrote {written} tokens, not {wanted}, so its time cannot be compared")


def time_stock_bart(setup: Setup, work: PlannerWork, stages: dict[str, list[Job]]) -> list[Measurement]:
    """A row for each of `stages`: transformers' `generate` on that stage's jobs."""
    import torch
    from transformers import BartForConditionalGeneration

    from stepgraph.models.decoding import Search
    from stepgraph.models.decoding.reference import reference_steps

    bart, system = _stock(BartForConditionalGeneration, work.base, setup)
    prefix = (bart.config.decoder_start_token_id, bart.config.bos_token_id)

    def generate(job: Job) -> None:
        ids = torch.tensor([job.tokens], device=bart.device)
        search = Search(prefix, bart.config.eos_token_id, job.beams, job.new_tokens, job.new_tokens)
        found = reference_steps(bart, search, input_ids=ids, attention_mask=torch.ones_like(ids))
        _check_length(system, len(found[0][0]), job.new_tokens)

    def measure(stage: str, jobs: list[Job]) -> Measurement:
        seconds = time_runs(lambda run: generate(jobs[run]), setup.runs)
        return Measurement.of(stage, system, f"{describe(jobs)}, generate alone", seconds)

    return [measure(stage, jobs) for stage, jobs in stages.items()]


def time_stock_blip(setup: Setup) -> Measurement:
    """The row for transformers' BLIP on the benchmark's frames."""
    from transformers import BlipForConditionalGeneration, BlipProcessor

    from stepgraph.models.captioner.captioner import PROMPT

    name = setup.captioner or DEFAULT_CAPTIONER
    blip, system = _stock(BlipForConditionalGeneration, name, setup)
    processor = BlipProcessor.from_pretrained(model_folder(name))
    frames = [workload.frame(run) for run in range(setup.caption_runs + 1)]

    def caption(run: int) -> None:
        inputs = processor(frames[run], PROMPT, return_tensors="pt").to(blip.device, blip.dtype)
        tokens = blip.generate(**inputs, min_new_tokens=NEW_TOKENS, max_new_tokens=NEW_TOKENS)[0].tolist()
        _check_length(system, len(tokens) - (inputs["input_ids"].shape[1] - 1), NEW_TOKENS)

    work = f"{blip.config.vision_config.image_size} px, {NEW_TOKENS} tokens out"
    return Measurement.of("caption", system, work, time_runs(caption, setup.caption_runs))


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
