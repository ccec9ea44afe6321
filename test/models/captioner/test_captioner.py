import json
import shutil

import numpy as np
import pytest
import torch
from transformers import BlipConfig, BlipForConditionalGeneration, BlipProcessor

from stepgraph.evaluation.bench.workload import frame
from stepgraph.models.captioner import DEFAULT_CAPTIONER, Captioner
from stepgraph.models.decoding.reference import generate_options
from stepgraph.models.hub import model_folder
from stepgraph.task.errors import InputError, ModelError
from stepgraph.task.images import read_image


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blip")
    torch.manual_seed(0)
    size = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    size["initializer_range"] = 0.3
    config = BlipConfig(text_config=size, vision_config={**size, "image_size": 64}, initializer_range=0.3)
    BlipForConditionalGeneration(config).save_pretrained(folder)
    for name in ("preprocessor_config.json", "tokenizer.json", "tokenizer_config.json"):
        shutil.copy(model_folder(DEFAULT_CAPTIONER) / name, folder)
    return folder


@pytest.fixture(scope="module")
def small(tiny):
    return Captioner.load(tiny, device="cpu", precision="fp32")


def reference(folder, captioner, pictures):
    processor, side = BlipProcessor.from_pretrained(folder), captioner.size
    values = processor.image_processor(pictures, size={"height": side, "width": side}, return_tensors="pt")
    blip = BlipForConditionalGeneration.from_pretrained(folder)
    search = captioner.search
    prompt = torch.tensor([[*search.prefix, search.end]] * len(pictures))  # generate drops its last token
    found = blip.generate(
        values["pixel_values"], prompt, interpolate_pos_encoding=True, **generate_options(search)
    )
    return processor.batch_decode(found[:, len(search.prefix) :], skip_special_tokens=True)


def test_a_real_photo_is_described_without_the_prompt(captioner, shared):
    text = captioner.caption(read_image(shared / "data/photos/shape_sourdough/03.jpg"))
    assert "dough" in text
    assert "picture of" not in text


def test_blip_large_in_fp32_gives_the_caption_of_generate():
    captioner = Captioner.load(device="cpu", precision="fp32", size=96)
    assert [captioner.caption(frame(1))] == reference(model_folder(DEFAULT_CAPTIONER), captioner, [frame(1)])


def test_any_blip_folder_gives_the_captions_of_generate(tiny, small):
    pictures = [frame(run) for run in (0, 1, 0, 2, 3, 4)]
    captions = small.caption_many(pictures)
    assert captions == reference(tiny, small, pictures)
    assert len(set(captions)) > 1
    assert small.caption_many([]) == []


def test_a_caption_is_reused_through_noise_but_not_through_change(small, monkeypatch):
    described = []
    monkeypatch.setattr(small, "_write", lambda _: described.append(1) or [f"look {len(described)}"])
    scene = frame(9)
    noisy = np.clip(scene + np.random.default_rng(0).normal(0, 6, scene.shape), 0, 255).astype(np.uint8)
    moved = scene.copy()
    moved[400:415, 600:615] = (20, 40, 200)
    assert [small.caption(pixels) for pixels in (scene, noisy, moved)] == ["look 1", "look 1", "look 2"]
    fading = [small.caption(moved - np.uint8(level)) for level in range(1, 12)]
    assert (fading[0], fading[-1]) == ("look 2", "look 3")


def test_work_that_was_begun_serves_that_picture_and_no_other(small, monkeypatch):
    expected, stages, started = small.caption_many([frame(0), frame(1)]), small._tower.stages, []
    assert expected[0] != expected[1]
    monkeypatch.setattr(small._tower, "stages", lambda pictures: started.append(1) or stages(pictures))
    small.begin(frame(0))
    assert small.advance()
    assert (small.caption(frame(0) + np.uint8(1)), len(started)) == (expected[0], 1)
    small.begin(frame(2))
    assert small.advance()
    assert small.caption(frame(1)) == expected[1]
    assert not small.advance()


@pytest.mark.parametrize(
    "pixels", [np.zeros((4, 4), np.uint8), np.zeros((0, 4, 3), np.uint8), np.zeros((4, 4, 3))]
)
def test_what_is_not_a_picture_is_refused(small, pixels):
    with pytest.raises(InputError, match="height x width x 3 bytes"):
        small.caption(pixels)


def test_a_bad_size_or_another_kind_of_model_is_refused():
    with pytest.raises(InputError, match="multiple of 16"):
        Captioner.load(size=100)
    with pytest.raises(ModelError, match=r"must be a BLIP captioning model, and .* is bart"):
        Captioner.load("facebook/bart-base")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("preprocessor_config.json", "lacks preprocessor_config"),
        ("tokenizer.json", "vocabulary"),
        ("config.json", "lacks a readable config"),
    ],
)
def test_a_folder_with_a_file_missing_is_refused(tiny, tmp_path, name, message):
    shutil.copytree(tiny, tmp_path / "blip", ignore=shutil.ignore_patterns(name))
    with pytest.raises(ModelError, match=message):
        Captioner.load(tmp_path / "blip")


def test_weights_that_do_not_fill_the_model_are_refused(tiny, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "blip")
    config = json.loads((folder / "config.json").read_text())
    config["text_config"]["num_hidden_layers"] = 3
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(ModelError, match="not those of one that writes captions"):
        Captioner.load(folder)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_gives_the_captions_of_the_cpu(tiny, small, caplog):
    captioner = Captioner.load(tiny, device="cuda", precision="fp32")
    assert [captioner.caption(frame(run)) for run in range(3)] == small.caption_many(map(frame, range(3)))
    assert "capture failed" not in caplog.text
