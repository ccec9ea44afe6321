import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from stepgraph.models import hub
from stepgraph.models.checkpoint import find_checkpoint, read_config
from stepgraph.models.embedder import DEFAULT_EMBEDDER
from stepgraph.task.errors import ModelError


def test_a_prepared_folder_is_the_only_source(tmp_path, monkeypatch):
    prepared = hub.prepare(DEFAULT_EMBEDDER, tmp_path)
    monkeypatch.setenv(hub.MODELS_VARIABLE, str(tmp_path))
    monkeypatch.setattr(hub, "snapshot_download", None)
    assert hub.model_folder(DEFAULT_EMBEDDER) == prepared
    assert not any(file.is_symlink() for file in prepared.rglob("*"))
    with pytest.raises(ModelError, match=r"stepgraph download .* --model some/other"):
        hub.model_folder("some/other")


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
    import torch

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
