import subprocess
import sys

import pytest

from stepgraph.language.words import base_verb, split_words, stems, word_classes


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tubes_07", "tube 7"),
        ("knives", "Knife"),
        ("Alice’s", "alice"),
        ("cafe\u0301", "Café"),
        ("DON’T", "don't"),
    ],
)
def test_spellings_of_one_name_have_the_same_stems(one, other):
    assert stems(one) == stems(other)


def test_numbers_and_codes_stay_whole():
    words = split_words("Add 2½ µL, -0.5 or 1,000 to A1.")
    assert [word.text for word in words] == ["Add", "2½", "µL", ",", "-0.5", "or", "1,000", "to", "A1", "."]
    assert [word.text for word in words if word.is_number] == ["2½", "-0.5", "1,000"]


def test_the_dictionary_gives_a_verb_its_base_and_a_word_its_classes():
    assert [*map(base_verb, ["Took", "spun", "found", "lay", "mug"])] == [
        "take",
        "spin",
        "find",
        "lay",
        "mug",
    ]
    assert word_classes("knife") >= {"NOUN"}
    assert word_classes("pipetted") == {"VERB"}


def test_the_slow_libraries_wait_until_they_are_needed():
    code = (
        "import sys; from stepgraph.language.quantities import find_quantities; find_quantities('5 mL'); "
        "assert not {'nltk', 'pint', 'lemminflect'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)
