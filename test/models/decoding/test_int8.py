import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from torch import nn

from stepgraph.models.decoding import Engine, Search
from stepgraph.models.decoding.compiled import CompiledDecoder
from stepgraph.models.decoding.families import bart_decoder
from stepgraph.models.decoding.int8 import Rounded
from stepgraph.models.decoding.onnx_graph import Graph
from stepgraph.models.planner import Query
from stepgraph.models.precision import set_precision


def error(found, exact):
    return float((found - exact).std() / exact.std())


@given(arrays(np.float32, (3, 8), elements=st.floats(-100, 100, width=32)))
def test_no_pair_of_products_can_overflow_sixteen_bits(weight):
    rounded = Rounded.of(weight)
    integers = rounded.integers.astype(int)
    assert np.abs(integers[:-1] + integers[1:]).max() * 255 < 2**15
    assert (np.abs(integers * rounded.scales - weight.T) <= 0.501 * rounded.scales).all()


def test_typical_rows_tame_outlier_channels():
    torch.manual_seed(0)
    weight, rows = torch.randn(64, 256), torch.randn(40, 256)
    rows[:, 7] = 100 + 30 * rows[:, 7]
    weight[:, 7] /= 30
    blind, told = (
        Rounded.of(weight.numpy(), None, t).compile()(rows[20:])[0] for t in (None, rows[:20].numpy())
    )
    assert error(told, rows[20:] @ weight.T) < 0.03 < error(blind, rows[20:] @ weight.T)


def test_a_row_does_not_depend_on_its_batch():
    product, rows = Rounded.of(torch.randn(16, 64).numpy()).compile(), torch.randn(3, 64)
    rows[1] *= 1000
    rows[2] = 0
    assert torch.equal(product(rows)[0][:1], product(rows[:1])[0])
    assert not product(rows)[0][2].any()


def test_a_program_owns_its_matrices():
    graph, matrix = Graph(), np.ones((64, 64), np.int8)
    program = graph.compile([graph.op("Add", graph.input(), graph.op("Cast", graph.matrix(matrix), to=1))])
    matrix[:] = 7
    assert program(torch.zeros(1))[0].unique().tolist() == [1.0]


@pytest.mark.parametrize("hints", [None, [4, 0]])
def test_the_compiled_step_follows_the_torch_step(tiny_bart, random_memory, hints):
    bart, fusions = tiny_bart(width=256, vocabulary=300)
    decoder, memory = bart_decoder(bart, fusions), random_memory([6, 3], hints, width=256)

    def two_steps(step):
        cache, ids, at = step.cache(memory, 4), torch.tensor([[2, 0, 8, 9], [2, 0, 5, 6]]), torch.arange(4)
        seen = torch.tensor([[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 0, 1]]).bool().expand(2, -1, -1)
        first = step(cache, ids[:, :2], at[:2], at[:2], seen[:, :2, :2])
        return torch.cat([first, step(cache, ids[:, 2:], at[2:3], at[2:], seen[:, 2:])], 1)

    exact = two_steps(decoder)
    set_precision(nn.ModuleList([bart, fusions]), "int8", torch.device("cpu"))
    compiled = two_steps(CompiledDecoder(decoder))
    assert error(compiled, two_steps(decoder)) < 0.03
    assert 0 < error(compiled, exact) < 0.1


def test_the_shipped_planners_search_agrees_with_its_scores(planner):
    query, hints = (
        Query("plant a rose", steps=("dig a hole.",)),
        ("set the plant in the hole.", "add compost."),
    )
    memory = planner.network.encode(planner.layout.inputs([query], [hints])).memory
    search = Search(planner.network.prefix, planner.network.end, min_tokens=2)
    (found,) = planner.engine.generate(memory, search)
    scores = planner.engine.score(memory, search, [h.tokens for h in found] * 4)
    assert scores == pytest.approx([h.score for h in found] * 4, abs=0.03)


def test_the_compiled_encoder_follows_transformers(tiny_bart, random_memory):
    bart = tiny_bart(width=256, vocabulary=300)[0]
    engine, (words, mask, *_) = Engine.for_bart(bart), random_memory([9, 4], width=256)
    exact = bart.model.encoder(inputs_embeds=words, attention_mask=mask)[0]
    set_precision(bart, "int8", torch.device("cpu"))
    assert 0 < error(engine.encode(words, mask)[mask], exact[mask]) < 0.1


def test_a_shorter_vocabulary_only_leaves_tokens_out(tiny_bart, random_memory):
    bart, kept = tiny_bart(width=256, vocabulary=300)[0], [0, 2, *range(100, 300, 2)]
    others = [token for token in range(300) if token not in kept]
    bart.final_logits_bias[0, others] = -100
    whole, short = Engine.for_bart(bart), Engine.for_bart(bart, vocabulary=kept)
    set_precision(bart, "int8", torch.device("cpu"))
    memory, search = random_memory([6], width=256), Search((2, 0), 2, 3, 6, penalties=((1, 1.0), (120, -2.0)))
    (expected,), (found,) = whole.generate(memory, search), short.generate(memory, search)
    assert [h.tokens for h in found] == [h.tokens for h in expected]
    assert [h.score for h in found] == pytest.approx([h.score for h in expected], abs=1e-4)
