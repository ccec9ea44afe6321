import gzip

import pytest

from stepgraph.models.tracker.knowledge import RELATIONS, Knowledge
from stepgraph.task.errors import InputError

TSV = "Triples\nIsA\tmug\tcup\t1\nAtLocation\tmug\tkitchen shelf\t2.5\nCauses\ta\tb\t9\n"
DUMP = (
    '/a/[1]\t/r/IsA\t/c/en/mug/n\t/c/en/cup\t{"weight": 1.0}\n'
    '/a/[2]\t/r/AtLocation\t/c/en/mug\t/c/en/kitchen_shelf\t{"weight": 2.5}\n'
    '/a/[3]\t/r/Synonym\t/c/en/mug\t/c/fr/tasse\t{"weight": 9.0}\n'
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ours.tsv", TSV.encode()),
        ("saved.tsv", ("\ufeff" + TSV.upper().replace("\n", "\r\n\r\n")).encode()),
        ("assertions.csv.gz", gzip.compress(DUMP.encode())),
    ],
)
def test_our_table_and_conceptnets_dump_read_alike(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    found = Knowledge.read(tmp_path / name).neighbours("Red mugs")
    assert [(RELATIONS[number], tail) for number, tail in found] == [
        ("AtLocation", "kitchen shelf"),
        ("IsA", "cup"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [("IsA,mug,cup,1\n", "holds no English triple"), ("IsA\tmug\tcup\theavy\n", ":1: expected")],
)
def test_a_bad_file_names_its_fault(tmp_path, text, message):
    (tmp_path / "bad.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        Knowledge.read(tmp_path / "bad.tsv")
