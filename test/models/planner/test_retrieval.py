from dataclasses import replace

from stepgraph.models.planner import Query
from stepgraph.models.planner.retrieval import StepRetriever, hints_from
from stepgraph.task.procedures import Procedure

SEW = Procedure("sew a seam", ("pull the thread out", "thread the bobbin"))
BEAD = Procedure("make a bracelet", ("pull the thread through", "tie a knot"))
QUERY = Query("make a bracelet", steps=("pull the thread through.",))


def test_hints_are_what_came_after_the_most_similar_steps(embedder):
    (near,) = StepRetriever([SEW, BEAD], embedder).neighbours([QUERY])
    assert hints_from(near, 5, min_similarity=0.6) == ("tie a knot.", "thread the bobbin.")


def test_a_sample_never_retrieves_its_own_answer_even_from_a_copy(embedder):
    retriever = StepRetriever([SEW, BEAD, replace(BEAD, goal="a copy")], embedder)
    (near,) = retriever.neighbours([QUERY], [BEAD])
    assert {neighbour.following for neighbour in near} == {"pull the thread out.", "thread the bobbin."}


def test_an_empty_corpus_gives_no_hints(embedder):
    assert StepRetriever([], embedder).neighbours([QUERY]) == [[]]
