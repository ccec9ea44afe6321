"""Sentences that stand in for a story's own words."""

from collections.abc import Mapping, Sequence

from stepgraph.language.inflection import lemmas
from stepgraph.language.narration.happenings import Happening, Mention
from stepgraph.language.narration.references import Which


def as_told_by_the_doer(happening: Happening, names: Mapping[Mention, Sequence[str]]) -> str:
    """The clause's words with "I" for its doer, and each mention called by its `names` where they differ."""
    clause, edits = happening.clause, {}
    if happening.doer:
        edits[happening.doer.phrase.start, happening.doer.phrase.end] = "I"
    for mention, own in names.items():
        said = mention.said
        plain = said.which in (Which.SAME, Which.ANY) and not (said.count or said.amount or said.borrows)
        if own and not (plain and list(own) == [said.name]):
            edits[mention.phrase.start, mention.phrase.end] = " and ".join(f"the {name}" for name in own)
    text, at = "", 0
    for (start, end), words in sorted(edits.items()):
        if at <= start - clause.start and start < end <= clause.end:
            text, at = text + clause.text[at : start - clause.start] + words, end - clause.start
    text += clause.text[at:]
    return f"{text}." if clause.verb in (*lemmas(text), "", "be") else f"{clause.verb} {text}."


def reminder(name: str, *, person: bool) -> str:
    """A step that changes nothing, after which "it" or "she" stands for that name."""
    return f"Spoke to {name.title()}." if person else f"Checked the {name}."
