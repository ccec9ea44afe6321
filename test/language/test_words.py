import subprocess
import sys

import pytest

from stepgraph.language.words import stem


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("07", "7"),
        ("knives", "Knife"),
        ("Alice’s", "alice"),
        ("cafe\u0301", "Café"),
        ("DON’T", "don't"),
    ],
)
def test_spellings_of_one_name_have_the_same_stem(one, other):
    assert stem(one) == stem(other)


def test_the_slow_libraries_wait_until_they_are_needed():
    code = (
        "import sys; from stepgraph.language.quantities import find_quantities; find_quantities('5 mL'); "
        "assert not {'nltk', 'pint', 'lemminflect'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)
