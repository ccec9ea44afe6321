"""The closed word classes of English. An entry may be several words, with contractions written out."""

from stepgraph.language.clauses import Stance


def listed(text: str) -> frozenset[str]:
    """The entries of a list that commas divide."""
    return frozenset(" ".join(entry.split()) for entry in text.split(","))


def evened(**spellings: str) -> dict[str, str]:
    """Each listed spelling, mapped to its keyword. An underscore in a keyword is a space."""
    return {entry: key.replace("_", " ").strip() for key, text in spellings.items() for entry in listed(text)}


DETERMINERS = evened(
    the="the, this, that, these, those, said",
    a="a, an, a single, one single, either, whichever",
    all="all, the whole, the entire, the whole lot of, every last, every single, each and every",
    each="each, every",
    both="both",
    any="any, whatever",
    some="some, a few, several, a bit of, a little bit of, a lot of, lots of, many, a bunch of, a handful of",
    no="no, none, neither",
    another="another, one more, one other",
    my="my, our",
    your="your",
    its="its, their, his, her",
)
ARTICLES = listed("a, an, the")
PRONOUNS = evened(
    it="it, this, that, itself",
    them="them, they, these, those, em, themselves",
    me="me, i, myself, us, we",
    you="you, u, yourself",
    him="he, him, she, her",
    there="there",
    here="here, over here",
    someone="someone, somebody, anyone, anybody",
    everyone="everyone, everybody",
    nobody="nobody, no one",
    something="something, anything, what i need",
    everything="everything, whatever",
    nothing="nothing",
)
PERSONAL = listed("me, you, him, someone, everyone, nobody")
SUBJECT_PRONOUNS = listed("i, we, you, he, she, they")
GENERAL_NOUNS = listed(
    "one, thing, object, item, stuff, something, everything, nothing, article, content, product"
)

_SIDES = "to the {0} of, on the {0} of, {0} of, at the {0} of, to the {0} side of, on the {0} side of"
LANDMARKS = evened(
    near="near, near to, nearby, next to, beside, close to, adjacent to, alongside, by the side of,closer to",
    nearest="nearest, nearest to, closest to",
    far_from="far from, away from, farthest from, furthest from, farther from, further from",
    left_of=_SIDES.format("left") + ", on the left hand side of",
    right_of=_SIDES.format("right") + ", on the right hand side of",
    in_front_of="in front of, infront of, to the front of",
    behind="behind, in back of",
    under="under, underneath, beneath, below",
    above="above, over",
    between="between, in between, among",
    against="against",
    around="around",
    opposite="opposite, across from, opposite to, facing",
    outside="outside, outside of",
)
PREPOSITIONS = LANDMARKS | evened(
    in_="in, inside, inside of, within",
    into="into, in to, to inside",
    on="on, upon, atop, on top of, ontop of, ontop, on the top of, on back of",
    onto="onto, on to, to on, to on top of",
    to="to, over to, up to, down to, out to, across to, all the way to",
    towards="towards, toward",
    at="at",
    from_="from, out of, off, off of, from inside, from within, out from, from on, from in, from off,"
    "off from, from back of",
    with_="with, using, by using, via, by means of, with the help of",
    along_with="along with, together with",
    without="without, without using, without the use of",
    for_="for",
    by="by",
    of="of",
    through="through, across, along, past",
    as_="as, like, such as",
    according_to="according to, based on",
    about="about, during, per",
)
TOWARDS, AT = listed("to, into, onto"), listed("in, on, at")  # evened prepositions
EXCEPTIONS = listed(
    "except, except for, excepting, but, but not, but for, other than, apart from, aside from, besides,"
    "minus, excluding, save for, not, just not, and not, instead of, rather than, with the exception of,"
    "not including, barring, but just not, though not, in place of"
)
PARTICLES = listed("up, down, on, off, out, in, away, over, apart, inside, aside")
TIMES = {"once": 1, "twice": 2, "thrice": 3}
MANNERS = listed(
    "back, again, together, around, forward, forwards, backward, backwards, ahead, straight, left, right,"
    "clockwise, counterclockwise, counter clockwise, anticlockwise, upright, upside down, sideways, upward,"
    "upwards, downward, downwards, halfway, half way, alone, too, as well, instead, overnight, home, outside,"
    "upstairs, downstairs, somewhere, anywhere, elsewhere, somewhere else, later, tomorrow, tonight, earlier,"
    "yesterday, farther, further, closer, higher, a bit, a little, all the way, one by one, one at a time,"
    "in half, by color, by colour, by size, by type, by kind, by shape,"
    " in place, where it is, where they are, as it is, as is,"
    "as they are, where it belongs, where they belong, where it was, where they were, where it goes,"
    "where they go, where you found it, first, last, well, fast, hard, wide, tight, each, without success,"
    "out of the way, in order, no more, anymore, any more"
)
# Words that add nothing to what is said.
FILLERS = listed(
    "please, pls, plz, kindly, now, right now, right away, just, also, finally, lastly, firstly, secondly,"
    "ok, okay, hey, hi, hello, oh, oops, um, uh, hmm, ugh, yes, yeah, alright, all right, thanks, thank you,"
    "thanks a lot, thank you very much, thanks so much, thank you so much, many thanks, thanks in advance,"
    "cheers, sorry, excuse me, good morning, good afternoon, good evening, actually, really, maybe, perhaps,"
    "simply, already, still, yet, ever, even, very, quite, only, for now, for a moment, for a second, today,"
    "asap, at once, at all, as soon as possible, as soon as you can, if you can, if you could, if possible,"
    "if you do not mind, if you would, if you please, when you can, when you get a chance,"
    "when you have a moment, when you have a minute, when you have time, when you get a moment,"
    "when you get a minute, real quick, by the way, while you are at it, whatever you do, do me a favor,"
    "do me a favour, be a dear, be careful, afterwards, afterward, in addition, additionally, meanwhile,"
    "though, however, anyway, of course, by accident, by mistake, first of all, to start, if needed,"
    "if necessary, this morning, hurry up, ta, for sure, real fast"
)
CONNECTIVES = evened(
    and_="and, plus, as well as",
    then="then, and then, after that, next, after which, followed by, once done, once that is done,"
    "when you are done, once you are done, when done, when that is done, when finished",
    but="but, although, whereas",
    or_="or, nor",
    otherwise="otherwise, else, or else, if not, failing that",
    before="before, prior to",
    first="before that, but first",
    after="after, once",
    while_="while, whilst",
    because="because, since, cause",
    so="so, so that",
    to="in order to, so as to",
    if_="if, in case, provided, provided that, as long as, only if, whether",
    unless="unless, except if, except when",
    until="until, till",
    when="when, whenever, as soon as",
)
CONDITIONAL = listed("if, unless, until, when")
CLAUSE_ENDS = listed("., ;, and, then, but") | {","}
LINKING_WORDS = ARTICLES | listed("in, on, into, at, of, to, and, or, from, through, by, with")
RELATIVES = listed("that, which, who")
QUESTION_WORDS = listed("what, where, why, how, who, which, whose")
BE = listed("be, am, is, are, was, were, been, being")
MODALS = listed("can, could, will, would, shall, should, must, may, might")
AUXILIARIES = BE | MODALS | listed("do, does, did, have, has, had")
SAME_IN_THE_PAST = listed("put, set, cut, shut, let, spread, split, hit, read")
# Verbs that only say where a thing is.
RESTING = listed("be, sit, lie, stand, rest, locate, situate, stay, remain")

# What turns the verb after it into a command.
REQUESTS = listed(
    "can you, could you, would you, will you, can u, could u, would you mind, do you mind, how would you,"
    "how would, mind, can we, could we, shall we, can someone, could someone, can somebody, could somebody,"
    "let us, you can, i want you to, i need you to, i would like you to, i would love you to,"
    "we need you to, i would like for you to, i need help, help me, help me to, help us, help to, help,"
    "help me by, go ahead and, remember to, be sure to, make sure to, make sure you, be sure you,"
    "do not forget to, never forget to, do not hesitate to, try to, try and, you should, you must,"
    "you need to, you have to, you will need to, you are to, you could, you may, you will, your task is to,"
    "your job is to, your goal is to, the task is to, the goal is to, is it possible to,"
    "would it be possible to, are you able to, would you be able to, be able to, why do not you, why not,"
    "how about, do you think you could, do you think you can, i was wondering if you could,"
    "any chance you could, i wonder if you could, it would be great if you could,"
    "it would be nice if you could, be so kind as to, it would help if you could,"
    "i would appreciate it if you could, it is time to, time to, we need to, we should, we have to, we must,"
    "start by, begin by, finish by, proceed to, take care to, be careful to, taking care to,"
    "being careful to, making sure to, feel free to, robot should, the robot should, care to,"
    "the robot must, the robot needs to, see if you can, i am asking you to, need you to, not forget to"
)
PROHIBITIONS = listed(
    "do not, never, not, avoid, avoiding, be careful not to, careful not to, take care not to, try not to,"
    "no need to, make sure not to, be sure not to, remember not to, being careful not to,"
    "taking care not to, refrain from, you are not allowed to, you do not need to, you do not have to,"
    "there is no need to, you can not, i do not want you to, under no circumstances, do not bother,"
    "making sure not to"
)
ENSURING = listed(
    "make sure, making sure, ensure, ensuring, be sure, make certain, see to it, see that, made sure, ensured"
)
# Verbs and adjectives that take another verb, and what they make of it.
CATENATIVES = {
    word: stance
    for stance, words in {
        Stance.ASSERTED: "manage, finish, done, remember, able, keep, continue, proceed, succeed, complete",
        Stance.DENIED: "forget, skip, neglect, omit, refuse, avoid, decline, stop, yet, miss",
        Stance.ATTEMPTED: "try, attempt, fail, unable, struggle, start, begin, trouble",
        Stance.INTENDED: "want, need, plan, intend, mean, go, about, have, hope, like, wish, suppose, ready,"
        "ought, decide, prepare, expect, consider, love",
    }.items()
    for word in listed(words)
}

_SMALL = (
    DETERMINERS,
    PRONOUNS,
    PREPOSITIONS,
    CONNECTIVES,
    EXCEPTIONS,
    PARTICLES,
    AUXILIARIES,
    QUESTION_WORDS,
)
FUNCTION_WORDS = frozenset(entry for entries in _SMALL for entry in entries if " " not in entry)
FUNCTION_WORDS |= {"never", "'s", "than"}
ENTRIES = FUNCTION_WORDS.union(
    PREPOSITIONS, EXCEPTIONS, FILLERS, MANNERS, REQUESTS, PROHIBITIONS, ENSURING, GENERAL_NOUNS
)
