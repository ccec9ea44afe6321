from sentence_transformers import SentenceTransformer

from stepgraph.models.embedder import DEFAULT_EMBEDDER
from stepgraph.models.hub import model_folder


def test_vectors_are_those_of_sentence_transformers(embedder):
    texts = ["", " Pipette 10 µL into A1. ", "Положи чашку 箱 📦", "stir it " * 200, "open the door"]
    expected = SentenceTransformer(str(model_folder(DEFAULT_EMBEDDER)), device="cpu").encode(texts)
    assert abs(embedder.encode(texts) - expected).max() < 1e-5
