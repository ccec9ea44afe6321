from dataclasses import replace
from unittest.mock import MagicMock

import pytest
import torch
from torch import nn
from transformers import BlipVisionConfig, BlipVisionModel, RobertaConfig, RobertaModel

from stepgraph.models.captioner.vision import VisionTower
from stepgraph.models.decoding import Engine, Memory, Search, Stack
from stepgraph.models.decoding.families import bart_encoder, bert_encoder
from stepgraph.models.decoding.graphs import Graphs, Recorder
from stepgraph.models.precision import set_precision
from stepgraph.task.errors import ModelError

SEARCH = Search((2, 0), 2, max_tokens=8, min_tokens=1, penalties=((5, 1.0),))
SIZES = [([9], [70]), ([60], None), ([3], None), ([100], [4]), ([600], None), ([4, 5], None)]


def tokens(found):
    return [[hypothesis.tokens for hypothesis in row] for row in found]


def out_of_memory(*_):
    raise torch.cuda.OutOfMemoryError("CUDA out of memory")


def like(model, memory):
    parts = [part.to(model.device) for part in memory if part is not None]
    return Memory(*(part.to(model.dtype) if part.is_floating_point() else part for part in parts))


@pytest.mark.parametrize(
    ("search", "dtype"),
    [
        (SEARCH, torch.float),
        (SEARCH, torch.half),
        (Search((2, 0), 2, max_tokens=8, per_opening=1), torch.float),
    ],
)
def test_replayed_steps_give_the_uncaptured_answers(tiny_bart, random_memory, recorder, search, dtype):
    model = nn.ModuleList(tiny_bart()).to(dtype)
    captured, plain = Engine.for_bart(*model), Engine.for_bart(*model)
    captured.prepare(search)
    for lengths, hints in SIZES:
        memory, before = like(model[0], random_memory(lengths, hints)), recorder.replays
        found, expected = captured.generate(memory, search), plain.generate(memory, search)
        assert found[0][0].score == pytest.approx(expected[0][0].score, abs=0.05)
        assert dtype == torch.half or tokens(found) == tokens(expected)
        assert (recorder.replays > before) == (len(lengths) == 1 and lengths[0] <= 512)


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float, 1e-4), (torch.half, 0.03)])
def test_a_replayed_encoder_gives_the_states_of_transformers(tiny_bart, recorder, dtype, tolerance):
    bart = tiny_bart()[0].to(dtype)
    engine, inputs = Engine.for_bart(bart), [torch.randn(1, n, 32, dtype=dtype) for n in (50, 7, 130)]
    outputs = [engine.encode(words, torch.ones(words.shape[:2], dtype=torch.bool)) for words in inputs]
    assert recorder.replays == 3
    for words, states in zip(inputs, outputs, strict=True):
        torch.testing.assert_close(states, bart.model.encoder(inputs_embeds=words)[0], atol=tolerance, rtol=0)


@pytest.mark.parametrize("dtype", [torch.float, torch.half])
def test_the_trackers_layers_and_the_vision_tower_replay(recorder, dtype):
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    bert = RobertaModel(RobertaConfig(vocab_size=4, **sizes)).eval().to(dtype)
    states = torch.randn(1, 5, 16, dtype=dtype)
    found = Stack(bert_encoder(bert))(states)
    torch.testing.assert_close(found, bert.encoder.layer[0](states), atol=0.01, rtol=0)
    vision = BlipVisionModel(BlipVisionConfig(image_size=32, initializer_range=0.1, **sizes))
    tower = VisionTower(vision.to(dtype), 32, [0.5] * 3, [0.3] * 3)
    picture = torch.randint(256, (1, 32, 32, 3), dtype=torch.uint8)
    expected = tower(picture)
    tower.prepare()
    torch.testing.assert_close(tower(picture), expected)
    assert recorder.replays == 2


def test_graphs_that_share_memory_are_captured_on_one_stream(monkeypatch):
    monkeypatch.setattr(torch, "cuda", cuda := MagicMock())
    cuda.Stream.side_effect = lambda *_: MagicMock()
    recorder = Recorder(torch.device("cuda"))
    assert [recorder.record(lambda: "result", list)[1] for _ in range(2)] == ["result"] * 2
    first, second = (call.args[1:] for call in cuda.graph.call_args_list)
    assert first == second


def test_a_failed_capture_is_said_once_and_the_plain_path_answers(tiny_bart, recorder, caplog):
    block = replace(bart_encoder(tiny_bart()[0])[0], narrow=lambda states: states + states.mean().item())
    states = torch.randn(1, 2, 32)
    torch.testing.assert_close(Stack([block])(states), block(states, None))
    assert caplog.text.count("CUDA graph capture failed in an encoder") == 1
    assert "carrying on in the plain path" in caplog.text


def test_running_out_of_memory_drops_the_graphs_and_answers(recorder, caplog):
    graphs = Graphs("the decoder")
    graphs.capture(torch.device("cpu"), 64, lambda _: "a graph")
    assert graphs.run(64, out_of_memory, lambda: "plain") == "plain"
    assert "GPU memory ran out in the decoder" in caplog.text
    assert not len(graphs)
    with pytest.raises(ModelError, match="no memory left for the decoder"):
        graphs.run(64, out_of_memory, out_of_memory)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("precision", ["fp32", "fp16"])
def test_cuda_graphs_give_the_uncaptured_answers(tiny_bart, random_memory, precision, caplog):
    model = tiny_bart()
    captured, plain = Engine.for_bart(*model), Engine.for_bart(*model)
    set_precision(nn.ModuleList(model), precision, torch.device("cuda"))
    captured.prepare(SEARCH)
    assert "capture failed" not in caplog.text
    for lengths, hints in SIZES:
        memory = like(model[0], random_memory(lengths, hints))
        found, expected = captured.generate(memory, SEARCH), plain.generate(memory, SEARCH)
        assert found[0][0].score == pytest.approx(expected[0][0].score, abs=0.05)
        assert precision == "fp16" or tokens(found) == tokens(expected)
