import numpy as np
import pytest

from stepgraph.models.search import Index


def unit_vectors(count, seed):
    vectors = np.random.default_rng(seed).standard_normal((count, 48), np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.mark.parametrize("queries", [0, 1, 70])
@pytest.mark.parametrize("rows", [0, 3, 500, 25_000])
def test_search_is_exact_at_every_size(rows, queries):
    vectors, asked = unit_vectors(rows, 0), unit_vectors(queries, 1)
    cosines, found = Index(vectors, int8=True).search(asked, 10)
    exact = asked @ vectors.T
    np.testing.assert_array_equal(found, np.argsort(-exact, axis=1)[:, :10])
    np.testing.assert_allclose(cosines, np.take_along_axis(exact, found, 1), atol=1e-6)


def test_equal_rows_come_in_their_own_order():
    vectors = unit_vectors(300, 0)
    vectors[[20, 250]] = vectors[100]
    assert Index(vectors).search(vectors[100:101], 3)[1].tolist() == [[20, 100, 250]]
