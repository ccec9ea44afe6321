import numpy as np
import pytest

from stepgraph.models.paraphrases import ParaphraseEmbedder


def margin(embedder, report, same, other):
    vectors = embedder.encode([report, same, other])
    return vectors[0] @ (vectors[1] - vectors[2])


def test_the_way_there_counts_for_less_than_the_place(embedder):
    texts = (
        "Turn around, then go left and stop at the sink.",
        "Head for the basin.",
        "Turn around, then go left and stop at the bed.",
    )
    assert margin(ParaphraseEmbedder(embedder), *texts) > margin(embedder, *texts) + 0.1


def test_other_trades_texts_keep_their_cosines_and_the_embedder_its_vectors(embedder):
    texts = [
        "Spin the vial for 30 s.",
        "Centrifuge the sample.",
        "Torque the flange bolts.",
        "Tape the carton.",
    ]
    before = embedder.encode(texts)
    mapped = ParaphraseEmbedder(embedder).encode(texts)
    assert np.linalg.norm(mapped, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.abs(mapped @ mapped.T - before @ before.T).max() < 0.12
    assert (embedder.encode(texts) == before).all()
