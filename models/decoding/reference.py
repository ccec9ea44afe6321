"""The plain transformers path, which the engine is tested and timed against."""

from typing import Any

import torch

from stepgraph.models.decoding.beams import Search


def generate_options(search: Search) -> dict[str, Any]:
    """The same search as options of `generate`, with the base model's own habits turned off."""
    if search.per_opening or search.repeat_penalty:
        raise ValueError("transformers has no search that keeps openings apart or spares some repeats")
    options = {
        "num_beams": search.beams,
        "num_return_sequences": search.beams,
        "max_new_tokens": search.max_tokens,
        "min_new_tokens": search.min_tokens,
        "sequence_bias": {(token,): -float(amount) for token, amount in search.penalties} or None,
        "no_repeat_ngram_size": 0,
        "forced_bos_token_id": None,
        "forced_eos_token_id": None,
        "do_sample": False,
        "early_stopping": search.beams > 1,
    }
    return {**options, "length_penalty": search.length_penalty} if search.beams > 1 else options


def reference_steps(bart: Any, search: Search, **inputs: Any) -> list[list[tuple[int, ...]]]:
    """Each row's hypotheses, best first. `inputs` are `generate`'s, and include `attention_mask`."""
    rows = len(inputs["attention_mask"])
    prefix = torch.tensor([search.prefix] * rows, device=bart.device)
    found = _cut(bart.generate(**inputs, decoder_input_ids=prefix, **generate_options(search)), search)
    return [found[row * search.beams : (row + 1) * search.beams] for row in range(rows)]


def _cut(output: torch.Tensor, search: Search) -> list[tuple[int, ...]]:
    rows = [[*row, search.end] for row in output[:, len(search.prefix) :].tolist()]
    return [tuple(row[: row.index(search.end)]) for row in rows]
