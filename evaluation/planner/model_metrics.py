"""The paper's metrics that need a large model or Java. Each gives one number a sample."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from typing import TYPE_CHECKING

from stepgraph.evaluation.planner.samples import Sample
from stepgraph.models.hub import model_folder
from stepgraph.task.errors import InputError
from stepgraph.task.images import read_image

if TYPE_CHECKING:
    import torch

# The paper's models, for those metrics that take one.
MODELS = {
    "meteor": "",
    "bartscore": "facebook/bart-large-cnn",
    "semantic": "cross-encoder/stsb-roberta-large",
    "text@1": "sentence-transformers/all-mpnet-base-v2",
    "image@1": "openai/clip-vit-large-patch14-336",
    "loss": "",
}
_BATCH = 16


def chosen_metrics(options: Sequence[str], samples: Sequence[Sample]) -> dict[str, str]:
    """Metric to model, from `name` or `name=model`. What would fail is refused before the long part."""
    chosen = {}
    for option in options:
        name, _, model = option.partition("=")
        if (name := name.strip().lower()) not in MODELS:
            raise InputError(f"there is no metric {name}: give one of {', '.join(MODELS)}")
        chosen[name] = model or MODELS[name]
    if "image@1" in chosen and not all(any(sample.procedure.images) for sample in samples):
        raise InputError("image@1 needs `images` in every procedure")
    if "meteor" in chosen:
        from importlib.util import find_spec

        if not (find_spec("pycocoevalcap") and shutil.which("java")):
            raise InputError("METEOR needs Java, and `pip install pycocoevalcap`")
    for model in filter(None, chosen.values()):
        model_folder(model)
    return chosen


def meteor(samples: Sequence[Sample], steps: Sequence[str]) -> list[float]:
    """METEOR 1.5, shifted so that the mean is its corpus score, which pools counts."""
    from pycocoevalcap.meteor.meteor import Meteor

    def lines(texts: Sequence[str]) -> dict[int, list[str]]:
        return {n: [" ".join(text.lower().replace("|", " ").split())] for n, text in enumerate(texts)}

    corpus, each = Meteor().compute_score(lines([sample.target for sample in samples]), lines(steps))
    shift = corpus - sum(each) / len(each)
    return [100 * (score + shift) for score in each]


def bartscore(
    samples: Sequence[Sample], steps: Sequence[str], name: str, device: torch.device
) -> list[float]:
    """The mean log-probability of the reference's tokens, given the answer."""
    import torch
    from transformers import AutoTokenizer, BartForConditionalGeneration

    tokenizer = AutoTokenizer.from_pretrained(model_folder(name))
    model = BartForConditionalGeneration.from_pretrained(model_folder(name)).to(device).eval()
    targets, scores = [sample.target.lower() for sample in samples], []
    for start in range(0, len(steps), _BATCH):
        said, meant = (
            tokenizer(
                texts[start : start + _BATCH],
                padding=True,
                truncation=True,
                max_length=256,
                return_tensors="pt",
            ).to(device)
            for texts in (list(steps), targets)
        )
        with torch.no_grad():
            logits = model(**said, labels=meant.input_ids).logits
        losses = torch.nn.functional.cross_entropy(logits.mT, meant.input_ids, reduction="none")
        scores += (-(losses * meant.attention_mask).sum(1) / meant.attention_mask.sum(1)).tolist()
    return scores


def semantic(samples: Sequence[Sample], steps: Sequence[str], name: str, device: torch.device) -> list[float]:
    """A cross-encoder's similarity between the answer and the reference."""
    from sentence_transformers import CrossEncoder

    pairs = [(step, sample.target.lower()) for step, sample in zip(steps, samples, strict=True)]
    return list(CrossEncoder(str(model_folder(name)), device=str(device)).predict(pairs).tolist())


def image_at_1(
    samples: Sequence[Sample], steps: Sequence[str], name: str, device: torch.device
) -> list[float]:
    """100 where the task's photo that CLIP finds most like the answer is of a step still to come."""
    import torch
    from transformers import AutoProcessor, CLIPModel

    processor = AutoProcessor.from_pretrained(model_folder(name))
    model = CLIPModel.from_pretrained(model_folder(name)).to(device).eval()
    tasks: dict[int, list[int]] = {}
    for number, sample in enumerate(samples):
        tasks.setdefault(sample.task, []).append(number)
    hits = [0.0] * len(samples)
    for numbers in tasks.values():
        photos = [(n, image) for n, image in enumerate(samples[numbers[0]].procedure.images) if image]
        inputs = processor(
            text=[steps[n] for n in numbers],
            images=[read_image(image) for _, image in photos],
            padding=True,
            truncation=True,
            return_tensors="pt",
        )
        with torch.no_grad():
            nearest = model(**inputs.to(device)).logits_per_text.argmax(1).tolist()
        for number, photo in zip(numbers, nearest, strict=True):
            hits[number] = 100.0 * (photos[photo][0] >= samples[number].done)
    return hits
