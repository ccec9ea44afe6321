import time

import pytest

from stepgraph.planner_node.inbox import MAX_WAITING, Inbox, Input
from stepgraph.runtime.frames import Frame
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Entity, Event, Header, Time


def seen(place, thing="cup"):
    return Input(Event(kind="observation", entities=(Entity(id=thing, location=place),)))


def drain(inbox):
    taken = []
    while first := inbox.first():
        inbox.remove(first)
        taken.append(first.draft.text or first.draft.entities[0].location)
    return taken


def test_a_backlog_of_observations_becomes_one_but_never_across_an_instruction():
    inbox, before = Inbox(), [seen("sink"), seen("shelf"), seen("box", "pen"), seen("floor")]
    for new in [*before, Input(Event(text="wash")), seen("tray"), seen("bin")]:
        inbox.put(new)
    assert [entity.location for entity in inbox.first().draft.entities] == ["sink", "shelf", "box", "floor"]
    assert drain(inbox)[1:] == ["wash", "tray", "bin"]


def test_a_full_inbox_has_room_for_one_pause():
    inbox = Inbox()
    for _ in range(MAX_WAITING):
        inbox.put(Input(Event(text="wash")))
    inbox.put(Input(Event(kind="pause", text="stop")))
    with pytest.raises(InputError, match="1,000 instructions"):
        inbox.put(Input(Event(kind="pause")))
    assert inbox.pausing and drain(inbox)[-1] == "stop" and not inbox.pausing


def test_observations_crowd_out_no_instruction():
    inbox = Inbox()
    for number in range(MAX_WAITING):
        inbox.put(seen("sink", f"cup {number}"))
    with pytest.raises(InputError, match="1,000 observations"):
        inbox.put(seen("shelf"))
    inbox.put(Input(Event(text="wash")))
    assert drain(inbox)[-1] == "wash"


def test_an_input_takes_the_first_frame_taken_after_it_and_before_its_deadline():
    late, waiting = (Input(Event(), fresh_after=Time(5), deadline=time.monotonic() + s) for s in (-1, 1000))
    inbox = Inbox()
    inbox.put(late)
    inbox.put(waiting)
    frames = [Frame(Header(Time(second)), Time(9), image=b"") for second in (4, 6, 7)]
    for frame in frames:
        inbox.offer(frame)
    assert (late.view.frame, waiting.view.frame) == (None, frames[1])
