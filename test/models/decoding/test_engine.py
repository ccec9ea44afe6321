import math
from dataclasses import replace

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers.modeling_outputs import BaseModelOutput

from stepgraph.models.decoding import Engine, Memory, Search
from stepgraph.models.decoding.reference import reference_steps
from stepgraph.models.planner import Planner, Query

SEARCH = Search((2, 0), 2, max_tokens=10)


def tokens(found):
    return [[hypothesis.tokens for hypothesis in row] for row in found]


def reference(bart, memory, search):
    states = BaseModelOutput(last_hidden_state=memory.states)
    return reference_steps(bart, search, encoder_outputs=states, attention_mask=memory.mask.long())


@pytest.fixture(scope="module")
def bart(tiny_bart):
    return tiny_bart()[0]


@settings(max_examples=30)
@given(
    search=st.builds(
        Search,
        prefix=st.sampled_from([(2,), (2, 0), (2, 0, 7)]),
        end=st.just(2),
        beams=st.integers(1, 5),
        max_tokens=st.integers(3, 12),
        min_tokens=st.integers(0, 3),
        length_penalty=st.sampled_from([0.0, 1.0, 2.0]),
        penalties=st.sampled_from([(), ((5, 1.5), (9, math.inf))]),
    ),
    lengths=st.lists(st.integers(1, 9), min_size=1, max_size=5),
    seed=st.integers(0, 99),
)
def test_any_search_returns_the_tokens_of_generate(bart, random_memory, search, lengths, seed):
    memory = random_memory(lengths, seed=seed)
    assert tokens(Engine.for_bart(bart).generate(memory, search)) == reference(bart, memory, search)


def test_a_large_vocabulary_is_searched_exactly(tiny_bart, random_memory):
    bart, memory = tiny_bart(vocabulary=3001)[0], random_memory([4, 6])
    bart.final_logits_bias[0, 3000] = 6.0  # past the last whole span
    found = tokens(Engine.for_bart(bart).generate(memory, SEARCH))
    assert found == reference(bart, memory, SEARCH)
    assert any(3000 in hypothesis for row in found for hypothesis in row)


def test_scores_are_the_models_own(bart, random_memory):
    memory = random_memory([6])
    (found,) = Engine.for_bart(bart).generate(memory, replace(SEARCH, min_tokens=1))
    assert len({hypothesis.length for hypothesis in found}) > 1
    for hypothesis in found:
        ids = torch.tensor([[2, 0, *hypothesis.tokens, 2][: 2 + hypothesis.length]])
        logits = bart(encoder_outputs=(memory.states,), decoder_input_ids=ids[:, :-1]).logits[0, 1:]
        chances = logits.log_softmax(-1).gather(1, ids[0, 2:, None])
        assert hypothesis.opening == pytest.approx(chances[0].item(), abs=1e-4)
        assert hypothesis.log_probability == pytest.approx(chances.sum().item(), abs=1e-3)
        assert hypothesis.score == pytest.approx(chances.mean().item(), abs=1e-3)


@pytest.mark.parametrize("each", [1, 2])
def test_each_opening_gets_a_search_of_its_own(bart, random_memory, each):
    memory, search = random_memory([6]), replace(SEARCH, beams=4, min_tokens=1, length_penalty=0.0)
    (found,) = tokens(Engine.for_bart(bart).generate(memory, replace(search, per_opening=each)))
    openings = {hypothesis[0] for hypothesis in found}
    assert len(openings) == 4 // each
    for first in openings:
        rest = Search((2, 0, first), 2, each, search.max_tokens - 1, length_penalty=0.0)
        assert [own[1:] for own in found if own[0] == first] == reference(bart, memory, rest)[0]


def test_a_repeat_penalty_spares_only_the_repeatable_tokens(tiny_bart, random_memory):
    bart, memory = tiny_bart()[0], random_memory([6, 4])
    bart.final_logits_bias[0, [5, 6]] = torch.tensor([40.0, 60.0])
    search = replace(SEARCH, min_tokens=6, repeat_penalty=100.0, repeatable=(5,))
    for best, *_ in tokens(Engine.for_bart(bart).generate(memory, search)):
        assert (best.count(6), set(best)) == (1, {5, 6})


def test_a_row_without_hints_is_answered_as_if_alone(tiny_bart, random_memory):
    engine, memory = Engine.for_bart(*tiny_bart()), random_memory([5, 5], hints=[4, 0])
    hinted, bare = (
        tokens(engine.generate(memory, SEARCH)),
        tokens(engine.generate(Memory(*memory[:2]), SEARCH)),
    )
    assert hinted[0] != bare[0]
    assert hinted[1] == bare[1]


def test_the_shipped_planner_in_fp32_returns_the_tokens_of_generate():
    planner = Planner.load(corpus=[], device="cpu", precision="fp32")
    network, search = planner.network, replace(planner.search, per_opening=0, repeat_penalty=0, max_tokens=14)
    queries = [Query("plant a rose", steps=("dig a hole.",)), Query("put a clean mug on the shelf")]
    inputs = planner.layout.inputs(queries, [("set the plant in the hole.", "add compost."), ()])
    context = network.encode(inputs)
    memory = Memory(context.history.states, context.history.mask, context.hints.states, context.hints.mask)
    network.fast_encoder = None
    plain = network.encode(inputs)
    with network.hinted(plain.hints):
        expected = reference(network.bart, plain.history, search)
    assert tokens(planner.engine.generate(memory, search)) == expected


def test_texts_scored_side_by_side_get_the_scores_of_transformers(bart, random_memory):
    memory, texts = random_memory([6]), [[5 + n] * (n % 4) for n in range(20)]
    for text, score in zip(texts, Engine.for_bart(bart).score(memory, SEARCH, texts), strict=True):
        ids = torch.tensor([[2, 0, *text, 2]])
        logits = bart(encoder_outputs=(memory.states,), decoder_input_ids=ids[:, :-1]).logits[0, 1:]
        assert score == pytest.approx(
            logits.log_softmax(-1).gather(1, ids[0, 2:, None]).mean().item(), abs=1e-4
        )


def test_beams_that_finish_early_leave_a_batchs_other_beams_as_they_were(bart, random_memory):
    engine, search = Engine.for_bart(bart), replace(SEARCH, beams=6, per_opening=1, min_tokens=1)
    memory = random_memory([6] * 5)
    found = tokens(engine.generate(memory, search))
    assert len({len(hypothesis) for row in found for hypothesis in row}) > 2
    for states, row in zip(memory.states.split(1), found, strict=True):
        assert tokens(engine.generate(Memory(states), search)) == [row]
