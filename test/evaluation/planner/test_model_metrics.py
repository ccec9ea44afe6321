"""The large models of these metrics are stood in for by tiny random ones, so only the wiring is tested."""

import shutil

import numpy as np
import pytest
import torch
import transformers
from PIL import Image

from stepgraph.evaluation.planner import model_metrics
from stepgraph.evaluation.planner.photos import PhotoCaptions
from stepgraph.evaluation.planner.samples import samples_of
from stepgraph.models.captioner import Captioner
from stepgraph.models.hub import model_folder
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

CPU = torch.device("cpu")
TINY = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
STEPS = ("cut the cord", "thread the beads", "tie a knot")


@pytest.fixture
def procedure(tmp_path):
    images = tuple(tmp_path / f"{n}.png" for n in range(3))
    for n, image in enumerate(images):
        Image.fromarray(np.random.default_rng(n).integers(255, size=(16, 16, 3), dtype=np.uint8)).save(image)
    return Procedure("make a bracelet", STEPS, images=images)


def saved(model, folder):
    model.save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(model_folder("facebook/bart-base")).save_pretrained(folder)
    return str(folder)


def test_image_at_1_counts_only_photos_of_steps_to_come(tmp_path, procedure):
    config = transformers.CLIPConfig(
        text_config=TINY, vision_config={**TINY, "image_size": 16, "patch_size": 8}
    )
    transformers.CLIPModel(config).save_pretrained(tmp_path)
    letters = [c + end for c in "abcdefghijklmnopqrstuvwxyz" for end in ("", "</w>")]
    vocabulary = {token: n for n, token in enumerate([*letters, "<|startoftext|>", "<|endoftext|>"])}
    pictures = transformers.CLIPImageProcessor(size=16, crop_size=16)
    transformers.CLIPProcessor(pictures, transformers.CLIPTokenizer(vocabulary, [])).save_pretrained(tmp_path)
    only_second = Procedure(procedure.goal, STEPS, images=(None, procedure.images[1], None))
    assert model_metrics.image_at_1(samples_of([only_second])[:2], STEPS[1:], str(tmp_path), CPU) == [100, 0]


def test_bartscore_does_not_depend_on_padding(tmp_path, procedure):
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 8}
    config = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    name = saved(
        transformers.BartForConditionalGeneration(transformers.BartConfig(d_model=8, **config)), tmp_path
    )
    samples, steps = (
        samples_of([Procedure("g", ("a", "cut", "tie a very tight knot"))])[:2],
        ["cut", "tie it up"],
    )
    both = model_metrics.bartscore(samples, steps, name, CPU)
    assert both[:1] == pytest.approx(model_metrics.bartscore(samples[:1], steps[:1], name, CPU), abs=1e-4)
    assert max(both) < 0


def test_semantic_similarity_is_between_0_and_1(tmp_path, procedure):
    model = transformers.RobertaForSequenceClassification(transformers.RobertaConfig(num_labels=1, **TINY))
    scores = model_metrics.semantic(samples_of([procedure])[:2], STEPS[1:], saved(model, tmp_path), CPU)
    assert [0 < score < 1 for score in scores] == [True, True]


def test_what_cannot_be_scored_is_refused_at_once(monkeypatch):
    samples = samples_of([Procedure("g", STEPS)])
    monkeypatch.setattr(shutil, "which", lambda _: None)
    for option, message in [("cider", "no metric cider"), ("Image@1", "needs `images`"), ("meteor", "Java")]:
        with pytest.raises(InputError, match=message):
            model_metrics.chosen_metrics([option], samples)


def test_each_photo_is_captioned_once_ever(tmp_path, monkeypatch, procedure):
    seen = []

    class Counting:
        def caption_many(self, pictures):
            seen.extend(pictures)
            return [f"picture {len(seen)}"]

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(Captioner, "load", lambda *_, **__: Counting())
    partly = Procedure("g", STEPS, captions=("", "mine", ""), images=procedure.images)
    for _ in range(2):
        assert PhotoCaptions().captioned([partly])[0].captions == ("picture 1", "mine", "picture 2")
    assert len(seen) == 2
