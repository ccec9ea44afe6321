import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file
from torch import nn

from stepgraph.models.decoding.int8 import is_int8
from stepgraph.models.precision import pick_precision, set_precision
from stepgraph.models.search import Index
from stepgraph.task.errors import ModelError

CPU, CUDA = torch.device("cpu"), torch.device("cuda")


def test_auto_depends_on_the_device():
    assert [pick_precision("auto", CPU), pick_precision(" Auto", CUDA)] == ["int8", "fp16"]


@pytest.mark.parametrize(("name", "message"), [("int8", "is for the CPU"), ("int4", "not one of auto, fp32")])
def test_an_impossible_precision_is_refused(name, message):
    with pytest.raises(ModelError, match=message):
        pick_precision(name, CUDA)


@pytest.mark.parametrize("precision", ["fp32", "fp16", "int8"])
def test_a_model_keeps_its_answers(precision):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(256, 512), nn.Dropout(), nn.GELU(), nn.Linear(512, 3))
    rows = torch.randn(2, 9, 256)
    exact = model.eval()(rows).detach()
    assert set_precision(model.train(), precision, CPU, lambda: model(rows[0])) == precision
    assert [is_int8(model[0]), is_int8(model[3])] == [precision == "int8", False]
    torch.testing.assert_close(model(rows.to(model[3].weight.dtype)).float(), exact, atol=0.02, rtol=0)
    assert model(rows[:0].to(model[3].weight.dtype)).shape == (0, 9, 3)


def test_int8_from_a_mapped_file_keeps_changed_and_tied_weights(tmp_path):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Embedding(10_000, 256), nn.Linear(256, 256), nn.Linear(256, 10_000))
    save_file(model.state_dict(), tmp_path / "model.safetensors")
    model.load_state_dict(load_file(tmp_path / "model.safetensors"), assign=True)
    model[2].weight = model[0].weight
    for parameter in model.requires_grad_(False).parameters():
        parameter.neg_()
    ids = torch.tensor([0, 5000, 9999])
    exact = model(ids)
    set_precision(model, "int8", CPU)
    assert (model(ids) - exact).std() < 0.05 * exact.std()


@pytest.mark.parametrize("entry", ["models.search", "cli.doctor"])
def test_onnx_runtimes_telemetry_is_off(tmp_path, entry):
    """When it is on, the import alone stores an id for the device."""
    program = f"import stepgraph.{entry}, os; assert os.environ['ORT_DISABLE_TELEMETRY']; import onnxruntime"
    others = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    subprocess.run(
        [sys.executable, "-c", program], env={**others, "XDG_CACHE_HOME": str(tmp_path)}, check=True
    )
    assert not list(tmp_path.iterdir())


def test_only_int8_needs_onnx(monkeypatch):
    for name in ("onnx", "onnxruntime"):
        monkeypatch.setitem(sys.modules, name, None)
    assert set_precision(torch.nn.Linear(256, 256), "fp16", torch.device("cpu")) == "fp16"
    assert Index(np.ones((30_000, 4))).search(np.ones((1, 4)), 1)[0] == 4
