from dataclasses import fields, is_dataclass
from typing import get_args, get_origin, get_type_hints

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

pytest.importorskip("rclpy")

from rclpy.serialization import deserialize_message, serialize_message

from stepgraph.node_support.topics import message_class, ros
from stepgraph.runtime.conversion import from_message, type_name
from stepgraph.task import messages

KINDS = [kind for kind in vars(messages).values() if is_dataclass(kind)]
PLAIN = {
    str: st.sampled_from(["", "cup", "µL 做 🙂 </s>"]),
    int: st.integers(0, 999_999_999),
    float: st.floats(allow_nan=False),
    bool: st.booleans(),
}


def values(hint):
    if get_origin(hint) is tuple:
        return st.lists(values(get_args(hint)[0]), max_size=2).map(tuple)
    if is_dataclass(hint):
        return st.builds(hint, **{name: values(part) for name, part in get_type_hints(hint).items()})
    return PLAIN[hint]


def over_the_wire(value):
    message = ros(value)
    return from_message(deserialize_message(serialize_message(message), type(message)), type(value))


@pytest.mark.parametrize("kind", KINDS)
def test_a_dataclass_has_the_fields_and_defaults_of_its_message(kind):
    message = message_class(type_name(kind))
    assert [field.name for field in fields(kind)] == list(message.get_fields_and_field_types())
    assert from_message(message(), kind) == kind()


@settings(max_examples=40)
@given(st.one_of(*map(values, KINDS)))
def test_a_value_survives_the_wire(value):
    assert over_the_wire(value) == value


def test_what_ros_cannot_carry_is_made_harmless():
    sent = over_the_wire(messages.Candidate("a\0b\ud800", np.float32(0.5)))
    assert (sent.text, sent.probability) == ("a b?", 0.5)
