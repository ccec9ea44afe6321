import json

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file

from stepgraph.models import hub
from stepgraph.models.checkpoint import find_checkpoint, read_checkpoint, read_config, write_checkpoint
from stepgraph.models.embedder import DEFAULT_EMBEDDER
from stepgraph.task.errors import InputError, ModelError


def test_a_prepared_folder_is_the_only_source(tmp_path, monkeypatch):
    prepared = hub.prepare(DEFAULT_EMBEDDER, tmp_path)
    monkeypatch.setenv(hub.MODELS_VARIABLE, str(tmp_path))
    monkeypatch.setattr(hub, "snapshot_download", None)
    assert hub.model_folder(DEFAULT_EMBEDDER) == prepared
    assert not any(file.is_symlink() for file in prepared.rglob("*"))
    with pytest.raises(ModelError, match=r"stepgraph download .* --model some/other"):
        hub.model_folder("some/other")


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """A whole model in the hub's cache, on a machine with no network."""
    folder = tmp_path / "cache"
    folder.mkdir()
    save_file({"layers.0.weight": np.ones(100)}, folder / "model.safetensors")
    (folder / "config.json").write_text('{"vocab_size": 2}')
    (folder / "vocab.txt").write_text("a\nb\n")

    def snapshot(name, local_files_only=False, **_):
        if not local_files_only:
            raise OSError("no network")
        return folder

    monkeypatch.setattr(hub, "snapshot_download", snapshot)
    return folder


@pytest.mark.parametrize("absent", ["vocab.txt", "config.json", "model.safetensors"])
def test_part_of_a_model_is_neither_loaded_nor_copied(cached, tmp_path, absent):
    (cached / absent).unlink()
    with pytest.raises(ModelError, match="could not be downloaded"):
        hub.model_folder("some/model")
    with pytest.raises(ModelError, match="could not be downloaded"):
        hub.prepare("some/model", tmp_path / "robot")
    with pytest.raises(ModelError, match=r"lacks|holds no"):
        hub.model_folder(cached)
    assert not (tmp_path / "robot").exists()


def test_preparing_mends_a_copy_and_keeps_the_users_files(cached, tmp_path):
    target = hub.prepare("some/model", tmp_path)
    (target / "notes.txt").write_text("mine")
    (target / "vocab.txt").unlink()
    (target / "model.safetensors").write_bytes(b"cut")
    assert hub.model_folder(hub.prepare("some/model", tmp_path)) == target
    assert (target / "notes.txt").read_text() == "mine"
    (target / "config.json").write_text("mine")
    with pytest.raises(InputError, match=r"config\.json is not the file that some/model has"):
        hub.prepare("some/model", tmp_path)
    assert (target / "config.json").read_text() == "mine"


def test_a_checkpoint_refuses_other_base_weights(cached, tmp_path):
    folder, config = tmp_path / "checkpoint", {"base": "some/model"}
    write_checkpoint(folder, "tracker", config, {"w": torch.ones(2)}, "")
    saved_afresh = {"model.layers.0.weight": np.ones(100), "head": np.zeros(3)}
    save_file(saved_afresh, cached / "model.safetensors")
    assert read_checkpoint(folder, "tracker")[0] == config
    save_file({"layers.0.weight": np.append(np.ones(99), 2)}, cached / "model.safetensors")
    with pytest.raises(ModelError, match="trained on other weights of some/model"):
        read_checkpoint(folder, "tracker")
    (folder / "config.json").write_text(json.dumps({"format_version": 1, "kind": "tracker", **config}))
    assert read_checkpoint(folder, "tracker")[0] == config


def test_cut_weights_are_named(tmp_path):
    weights = tmp_path / "model.safetensors"
    save_file({"w": np.zeros(100)}, weights)
    weights.write_bytes(weights.read_bytes()[:-8])
    with pytest.raises(ModelError, match=f"{weights} is damaged or cut short"):
        hub.model_folder(tmp_path)


def test_pickles_and_missing_folders_are_refused(tmp_path):
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(ModelError, match="pickled weights are never loaded"):
        hub.model_folder(tmp_path)
    with pytest.raises(ModelError, match="does not exist"):
        hub.model_folder(tmp_path / "absent")


def test_the_wrong_checkpoint_is_refused(tmp_path):
    with pytest.raises(ModelError, match="one of: general, household"):
        find_checkpoint("planner", tmp_path)
    with pytest.raises(ModelError, match="not a stepgraph planner checkpoint"):
        read_config(find_checkpoint("tracker", "default"), "planner")
    (tmp_path / "config.json").write_text(json.dumps({"kind": "planner", "format_version": 2}))
    with pytest.raises(ModelError, match="format version 2"):
        read_config(tmp_path, "planner")


def test_a_gpu_asked_for_is_never_swapped_for_the_cpu(monkeypatch):
    from stepgraph.models.device import pick_device

    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert pick_device("auto").type == "cpu"
    with pytest.raises(ModelError, match="finds no CUDA device"):
        pick_device("cuda")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert pick_device("auto").type == "cuda"


def test_stored_embeddings_are_read_back_without_the_model(embedder, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    texts = ["rinse the mug", "wash the cup", "tighten the bolt"]
    first = embedder.encode_stored(texts)
    assert first[0] @ first[1] > first[0] @ first[2]
    monkeypatch.setattr(embedder, "_model", None)
    assert np.array_equal(embedder.encode_stored(texts[::-1]), first[::-1])
