"""The entities that one step can touch. Only they go to the encoder, however large the world is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stepgraph.models.tracker.identity import label, last_handled, parse_name, resolve
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.models.tracker.words import Span, overlap, plain, stems
from stepgraph.task.messages import ROBOT, Entity

MAX_CAST, MAX_HELD, MAX_RECALLED = 24, 4, 4
PRONOUNS = frozenset({"it", "them", "they", "both", "everything", "one", "these", "those", "each", "all"})


@dataclass(frozen=True)
class Role:
    name: str
    entity: Entity | None  # None for a new one
    span: Span | None = None  # where this step first names it


def with_known_names(tokenized: TokenizedStep, things: Sequence[Span], known: Sequence[Entity]) -> list[Span]:
    """The noun phrases, corrected by the names that the world already has."""
    names = {stems(text) for entity in known for text in (entity.name, entity.id)}
    spans = list(things)
    for start in range(tokenized.now + 1, len(tokenized.words)):
        for end in range(min(start + 5, len(tokenized.words)), start, -1):
            if tokenized.stems[start:end] not in names:
                continue
            crossed = [span for span in spans if overlap(span, (start, end))]
            # One word alone may be a verb: "water the plant".
            noun = end - start > 1 or tokenized.stems[start - 1] == "the"
            if noun and all(start <= first and last <= end for first, last in crossed):
                spans = [*(span for span in spans if span not in crossed), (start, end)]
    return sorted(spans)


def cast(tokenized: TokenizedStep, things: Sequence[Span], known: Sequence[Entity]) -> list[Role]:
    """What the step names, what the robot holds, and what a pronoun may stand for."""
    roles: list[Role] = []
    for span in things:
        if span[0] >= tokenized.now:
            _enter(roles, tokenized, span, known)
    held = [entity for entity in known if entity.exists and entity.location == ROBOT]
    for entity in held[-MAX_HELD:]:
        if all(role.entity is not entity for role in roles):
            roles.append(Role(_name(entity), entity))
    if not roles or PRONOUNS & {word.text for word in tokenized.words[tokenized.now :]}:
        for span in [span for span in things if span[0] < tokenized.now][-MAX_RECALLED:]:
            _enter(roles, tokenized, span, known)
        if (
            not roles and tokenized.now > 2 and known and last_handled(known).exists
        ):  # "it" for several steps running
            roles.append(Role(_name(last_handled(known)), last_handled(known)))
    # The encoder could not tell two of one name apart, so it gets the one that the step means.
    said = {role.name for role in roles if role.span}
    return [role for role in roles if role.span or role.name not in said][:MAX_CAST]


def _enter(roles: list[Role], tokenized: TokenizedStep, span: Span, known: Sequence[Entity]) -> None:
    phrase, now = tokenized.phrase(span), span[0] >= tokenized.now
    name = parse_name(phrase)
    lead = tokenized.words[span[0] - 1].text if now and span[0] > tokenized.now else ""
    if lead not in ("other", "another") and any(
        name.words <= (own := parse_name(r.name)).words and name.fits(own) for r in roles
    ):
        return  # "take the red mug and rinse the mug"
    for index, role in enumerate(roles):
        if not now and role.entity is None and name.fits(parse_name(role.name)):
            roles[index] = replace(role, name=phrase)  # "look at the teal brick", then "grasp the brick"
            return
    free = [entity for entity in known if all(role.entity is not entity for role in roles)]
    entities = resolve(phrase, lead, known if lead == "other" else free)
    for entity in entities:
        if entity in free and (now or entity.exists):
            role = Role(_name(entity), entity, span if now else None)
            fuller = parse_name(role.name).words < name.words
            roles.append(replace(role, name=phrase) if fuller else role)
    if not entities:
        roles.append(Role(phrase, None, span if now else None))


def _name(entity: Entity) -> str:
    return plain(entity.name) or label(entity)
