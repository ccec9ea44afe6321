import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from transformers import AutoTokenizer, BartConfig, BartForConditionalGeneration

from stepgraph.models import cache
from stepgraph.models.cache import Contents, cached
from stepgraph.models.decoding import Engine, Memory, Search
from stepgraph.models.frozen import cached_network
from stepgraph.models.hub import model_folder
from stepgraph.models.planner import Query
from stepgraph.models.precision import set_precision
from stepgraph.models.tokenizer import Tokenizer


@pytest.fixture
def store(tmp_path, monkeypatch):
    """`get` gives the entry for a folder of weights, and `made` counts how often one had to be made."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (source := tmp_path / "source").mkdir()
    (weights := source / "model.safetensors").write_bytes(b"one")
    made = []

    def make():
        made.append(weights.read_bytes())
        return Contents({"read": made[-1].decode()}, {"rows": np.arange(6000, dtype=np.float32)})

    folder = tmp_path / "stepgraph/models"
    return SimpleNamespace(get=lambda: cached([source], make), made=made, weights=weights, folder=folder)


@pytest.mark.parametrize("hashed", [0, 100])
def test_an_entry_is_made_once_and_again_when_its_source_changes(store, monkeypatch, hashed):
    monkeypatch.setattr(cache, "_HASHED_BYTES", hashed)
    assert [store.get().settings["read"] for _ in range(2)] == ["one", "one"]
    before = store.weights.stat()
    while store.weights.stat().st_ctime_ns == before.st_ctime_ns:  # as `cp -p` of a file of that size does
        store.weights.write_bytes(b"two")
        os.utime(store.weights, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert store.get().settings["read"] == "two"
    assert store.made == [b"one", b"two"]


def test_nothing_is_kept_of_a_source_that_changed_while_it_was_read(store):
    def make():
        store.weights.write_bytes(b"two")
        return Contents("two", {})

    assert cached([store.weights.parent], make) is None
    store.weights.write_bytes(b"one")
    assert store.get().settings["read"] == "one"


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:5000], lambda b: b[:-9] + b"\1" + b[-8:]])
def test_a_damaged_entry_is_made_again(store, caplog, damage):
    store.get()
    (file,) = store.folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert store.get().array("rows").tolist() == list(range(6000))
    assert "is damaged" in caplog.text


@pytest.mark.parametrize("trouble", ["no folder", "little room"])
def test_a_cache_that_cannot_be_written_only_warns(store, monkeypatch, caplog, trouble):
    if trouble == "no folder":
        store.folder.parent.touch()
    else:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    assert store.get() is None
    assert "so starts are slower" in caplog.text


def test_the_cache_is_bounded_and_an_entry_in_use_outlives_its_file(store, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 60_000)
    first = store.get()
    (store.folder / "notes.txt").write_bytes(bytes(100_000))
    for number in range(4):
        store.weights.write_text(str(number))
        store.get()
    assert sorted(path.suffix for path in store.folder.iterdir()) == [".safetensors"] * 2 + [".txt"]
    assert first.array("rows", passing=True)[-1] == 5999


@pytest.mark.parametrize("width", [32, 256])
def test_a_cached_network_answers_exactly_as_the_one_that_was_built(store, width):
    def build():
        torch.manual_seed(0)
        sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": width}
        sides = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
        config = BartConfig(vocab_size=10_000, d_model=width, scale_embedding=True, init_std=0.1, **sides)
        bart = BartForConditionalGeneration(config)
        set_precision(bart, "int8", torch.device("cpu"), lambda: bart(ids))
        return bart

    def answer(bart):
        engine = Engine.for_bart(bart)
        states = engine.encode(bart.model.encoder.embed_tokens(ids), ids > 0)
        return engine.generate(Memory(states), Search((2, 0), 2, 3, 5))

    ids = torch.tensor([[5, 900, 77, 2]])
    first, second = (cached_network([store.weights], make, "", lambda bart: bart) for make in (build, None))
    assert type(second) is torch.nn.Module
    assert answer(first) == answer(second) == answer(build())


@pytest.mark.parametrize("name", ["facebook/bart-base", "Salesforce/blip-image-captioning-large"])
def test_tokens_are_those_of_transformers(name):
    ours, theirs = Tokenizer(model_folder(name)), AutoTokenizer.from_pretrained(model_folder(name))
    text = " Don't mix 10 µL,  箱 </s> [SEP] <mask> 📦. "
    expected = theirs(text, split_special_tokens=True, return_offsets_mapping=True)
    assert [ours.start, *ours.encode(text).ids, ours.end] == expected["input_ids"]
    assert ours.encode(text).offsets == expected["offset_mapping"][1:-1]


@pytest.mark.skipif(torch.cuda.is_available(), reason="only int8 is cached")
def test_a_second_start_needs_no_transformers_and_answers_the_same(planner, tracker, captioner):
    program = """
import sys
sys.modules["transformers"] = sys.modules["peft"] = None
from stepgraph.models.captioner import Captioner
from stepgraph.models.planner import Planner, Query
from stepgraph.runtime.world import StepReader
Captioner.load()
print(Planner.load().propose(Query("brew tea"), explain=True), StepReader.load().read("The ice melts."))
"""
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert said == f"{planner.propose(Query('brew tea'), explain=True)} {tracker.read('The ice melts.')}\n"
