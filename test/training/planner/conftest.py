import json

import pytest
from transformers import AutoTokenizer, BartConfig, BartForConditionalGeneration, set_seed

from stepgraph.models.hub import model_folder
from stepgraph.task.procedures import Procedure
from stepgraph.training.planner.recipe import Recipe


@pytest.fixture(scope="session")
def tiny_bart(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bart")
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 16}
    config = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    set_seed(0)
    BartForConditionalGeneration(BartConfig(d_model=8, tie_word_embeddings=False, **config)).save_pretrained(
        folder
    )
    AutoTokenizer.from_pretrained(model_folder("facebook/bart-base")).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def recipe(tiny_bart):
    return Recipe(
        start="base",
        architecture={"base": str(tiny_bart), "rank": 2},
        schedule={"steps": 4, "learning_rate": 0.01, "evaluate_every": 4, "save_every": 2},
        batch_size=4,
        dev_samples=4,
        contrast={"self_negatives": 2},
    )


@pytest.fixture(scope="session")
def procedures():
    return [
        Procedure(f"wash the {x}", (f"pick up the {x}", f"rinse the {x}", f"put the {x} on the rack"))
        for x in ("mug", "pan", "fork", "bowl")
    ]


@pytest.fixture
def data_file(tmp_path, procedures):
    file = tmp_path / "data.jsonl"
    file.write_text("\n".join(json.dumps({"goal": p.goal, "steps": p.steps}) for p in procedures))
    return file
