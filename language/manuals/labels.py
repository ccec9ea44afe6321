"""What a heading says of the list below it."""

import re
from enum import Enum, auto


class Label(Enum):
    """A heading that is none of these is a name: of a procedure, or of a phase of one."""

    STEPS = auto()
    PHASE = auto()
    KIT = auto()
    PROHIBITIONS = auto()
    WARNINGS = auto()
    ASIDE = auto()


def _several(names: str) -> str:
    """The names, alone or joined: "Required tools and parts"."""
    word = rf"(?:{names}|needed|required|list|information|general|other|additional|important)"
    return rf"(?=.*\b(?:{names})\b){word}(?:(?:,| and| &| ?/|) ?{word}){{0,5}}"


_KIT = "materials?|ingredients|equipment|tools|supplies|reagents|consumables|parts|components|hardware|kit"
_FORMS = {
    Label.STEPS: r"(?:the |step.by.step |assembly |installation |work |operating )?"
    r"(?:steps?|procedure|instructions|directions|method|protocol|what to do)(?: steps)?",
    Label.PHASE: r"(?:step|stage|phase|day|part) (?:\d+|[a-h]|one|two|three|four|[ivx]+)(?:\W.*)?",
    Label.KIT: _several(f"{_KIT}|requirements|prerequisites|bill of materials|bom")
    + r"|(?:what |things )?you(?:['’]ll| will| must)? (?:need|have)",
    Label.PROHIBITIONS: r"(?:you (?:must|should) )?(?:never|not|do not|don['’]?t|avoid)(?: ever)?"
    r"(?: do(?:ing)?)?"
    r"(?: (?:any of )?(?:this|these|the following)(?: things)?)?|.*\bto avoid|(?!if\b)(?:\w+ ){1,3}"
    r"(?:never|(?:must|should|shall|may|do) ?n[o'’]t)(?: ever)?|(?:\w+ ){0,3}"
    r"(?:(?:not|never) (?:to )?do|don['’]?ts|mistakes|pitfalls|prohibited|forbidden|not (?:allowed|permitted)"
    r"|unsafe|under no circumstances)(?: \w+){0,3}",
    Label.WARNINGS: _several("safety|health|ppe|warnings?|cautions?|dangers?|hazards?|precautions|rules")
    + "|important|safety (?:notes?|first|instructions)",
    Label.ASIDE: _several(
        "notes?|tips|tricks|references|sources|(?:table of )?contents|troubleshooting|overview|introduction"
        "|purpose|scope|responsibilities|definitions|background|summary|(?:revision )?history|see also|faq"
        "|variations|best practices|information|info|terms|glossary|credits|acknowledge?ments|licen[cs]e"
        "|(?:design )?goals|objectives|(?:key |main |new )?features|highlights|roadmap|known issues|support"
        "|change ?log|release notes|what['’]s (?:new|changed)|contributing|contributors|sponsors|limitations"
    )
    + r"|(?:what is|why) .*|(?:version |v)\d+\.\d.*|\d+\.\d+\.\d+(?: -)?[\d -]*",
}
_LABELS = {label: re.compile(rf"\W*(?:{form})\W*", re.IGNORECASE) for label, form in _FORMS.items()}
_REMARK = re.compile(
    r"(?:this|these|it|you|we|then|when|once|if|for|before|after|takes|serves|makes|see|always|never"
    r"|follow)\b"
    r"|(?:the|an?) .*\.$"
    r"|(?:note|tip|author|owner|version|rev|revision|date|updated|time|timing|duration|total|summary) ?[:\d]"
    rf"|(?:{_KIT}): |.*[.!?] (?-i:[A-Z])",
    re.IGNORECASE,
)
_OF_A_PRODUCT = re.compile(
    r"(?i)\W*(?:install(?:ation|ing)?|usage|(?:key )?features|quick ?start|getting started|examples?|api"
    r"|documentation|change ?log|release \w+|contribut\w+|development|community|licen[cs]e|citation)\W*"
)
_LONGEST_LABEL = 80


def label_of(text: str) -> Label | None:
    """What a heading, or the line that leads into a list, marks. None if it may be a name."""
    text = re.sub(r" ?\(.*\)", "", text) if len(text) <= _LONGEST_LABEL else ""
    return next((label for label, form in _LABELS.items() if form.fullmatch(text)), None)


def is_of_a_product(heading: str) -> bool:
    """Whether a heading is one that a product's README has, such as "Usage"."""
    return bool(_OF_A_PRODUCT.fullmatch(heading))


def is_remark(text: str) -> bool:
    """Whether a line is a comment, such as "This takes an hour.", and so cannot be a title."""
    return bool(_REMARK.match(text))


def tells_when(text: str) -> bool:
    """Whether a heading names a time within a job, as "While using the machine" does."""
    return bool(re.match(r"(?i)(?:before|while|during|after|when you)\b", text))
