"""The fixed words of the messages. Each member is its word, so it compares with and travels as a string."""

from enum import Enum


class Term(str, Enum):
    """`enum.StrEnum`, which Python 3.10 lacks."""

    __str__ = str.__str__
    __repr__ = str.__repr__


class Kind(Term):
    """Of an event."""

    GOAL = "goal"
    SUBGOAL = "subgoal"
    STEP = "step"
    FAILED = "failed"
    ANSWER = "answer"
    PAUSE = "pause"
    RESUME = "resume"
    DONE = "done"
    CANCEL = "cancel"
    UNDO = "undo"
    RESET = "reset"
    OBSERVATION = "observation"
    CHECK = "check"
    CALL = "call"
    ASK = "ask"
    REFRESH = "refresh"
    SNAPSHOT = "snapshot"


class Status(Term):
    """Of an answer, and why a whole plan ends. The last three are only for plans."""

    OK = "ok"
    DONE = "done"
    IDLE = "idle"
    ASK = "ask"
    BLOCKED = "blocked"
    PAUSED = "paused"
    NO_MATCH = "no_match"
    ERROR = "error"
    STEP_LIMIT = "step_limit"
    LOOP = "loop"
    CANCELLED = "cancelled"


class Transition(Term):
    """Of an entity, in a `StateChange`."""

    CREATE = "create"
    MOVE = "move"
    DESTROY = "destroy"


class Origin(Term):
    """Of a candidate."""

    LIBRARY = "library"
    SKILL = "skill"
    GENERATED = "generated"


class Source(Term):
    """Of what is known about an entity."""

    OBSERVATION = "observation"
    SKILL = "skill"
    TEXT = "text"
    WORLD = "world"
    CAPTION = "caption"
