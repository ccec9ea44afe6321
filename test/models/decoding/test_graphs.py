import pytest
import torch
from torch import nn

from stepgraph.models.decoding import Engine, Memory, Search, Stack
from stepgraph.models.decoding.graphs import Graphs
from stepgraph.models.precision import set_precision
from stepgraph.task.errors import ModelError

SEARCH = Search((2, 0), 2, max_tokens=8, min_tokens=1, penalties=((5, 1.0),))
SIZES = [([9], [70]), ([60], None), ([3], None), ([100], [4]), ([600], None), ([4, 5], None)]


def tokens(found):
    return [[hypothesis.tokens for hypothesis in row] for row in found]


def out_of_memory(*_):
    raise torch.cuda.OutOfMemoryError("CUDA out of memory")


@pytest.mark.parametrize("search", [SEARCH, Search((2, 0), 2, max_tokens=8, per_opening=1)])
def test_replayed_steps_give_the_uncaptured_answers(tiny_bart, random_memory, recorder, search):
    model = tiny_bart()
    captured, plain = Engine.for_bart(*model), Engine.for_bart(*model)
    captured.prepare(search)
    for lengths, hints in SIZES:
        memory, before = random_memory(lengths, hints), recorder.replays
        assert tokens(captured.generate(memory, search)) == tokens(plain.generate(memory, search))
        assert (recorder.replays > before) == (len(lengths) == 1 and lengths[0] <= 512)


def test_a_replayed_encoder_gives_the_states_of_transformers(tiny_bart, recorder):
    bart = tiny_bart()[0]
    engine, inputs = Engine.for_bart(bart), [torch.randn(1, length, 32) for length in (50, 7, 130)]
    outputs = [engine.encode(words, torch.ones(words.shape[:2], dtype=torch.bool)) for words in inputs]
    assert recorder.replays == 3
    for words, states in zip(inputs, outputs, strict=True):
        torch.testing.assert_close(states, bart.model.encoder(inputs_embeds=words)[0], atol=1e-4, rtol=0)


def test_a_failed_capture_is_said_once_and_the_plain_path_answers(recorder, caplog):
    class Syncing(nn.LayerNorm):
        def forward(self, states, mask):
            return states + states.sum().item()

    stack = Stack([Syncing(4)])
    assert stack(torch.ones(1, 2, 4)).unique().tolist() == [9.0]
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
        parts = [part.cuda() for part in random_memory(lengths, hints) if part is not None]
        memory = Memory(*(part.to(model[0].dtype) if part.is_floating_point() else part for part in parts))
        found, expected = captured.generate(memory, SEARCH), plain.generate(memory, SEARCH)
        assert found[0][0].score == pytest.approx(expected[0][0].score, abs=0.05)
        assert precision == "fp16" or tokens(found) == tokens(expected)
