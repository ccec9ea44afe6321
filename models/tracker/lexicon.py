"""What a dictionary knows about a word."""

from functools import lru_cache

from lemminflect import getAllLemmas

from stepgraph.models.tracker.words import stems

NOT_THINGS = frozenset(
    stems(
        "left right side top bottom front back middle center centre edge end corner rest half way step turn "
        "time minute second hour day week moment couple bit degree inch foot feet cm mm ml g kg gram litre "
        "liter ounce teaspoon tablespoon pinch handful amount direction place position surface next first "
        "last length rpm heat temperature speed contents"
    )
)


@lru_cache(maxsize=50_000)
def word_classes(word: str) -> frozenset[str]:
    """Its possible parts of speech, such as NOUN and VERB. An unknown word is judged by its ending."""
    guess = "VERB" if word.endswith("ed") else "ADV" if word.endswith("ly") else "NOUN"
    return frozenset(getAllLemmas(word) or [guess])
