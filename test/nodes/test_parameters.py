"""Each documented value, typed as on a command line and read by the real rclpy."""

from unittest.mock import patch

import pytest
import rclpy

from stepgraph.node_support.parameters import Parameters
from stepgraph.node_support.processes import isolate
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.task.errors import InputError
from stepgraph.task.resources import share_folder


@pytest.fixture(scope="module")
def read():
    namespace, context = isolate(), rclpy.Context()
    rclpy.init(args=[], context=context)
    keeper = rclpy.create_node("keeper", namespace=namespace, context=context)  # so that DDS starts only once

    def values(*words):
        arguments = ["--ros-args", *words]
        node = rclpy.create_node("planner_node", namespace=namespace, context=context, cli_args=arguments)
        try:
            with patch("sys.argv", arguments):
                taken = Parameters(node, "planner_node", PlannerParameters, lambda _: True).values
            assert node.get_parameter("mode").value == taken.mode
            return taken
        finally:
            node.destroy_node()

    yield values
    keeper.destroy_node()
    context.try_shutdown()


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("autostart:=False", False),
        ("device:=cuda:1", "cuda:1"),
        ("precision:=int8", "int8"),
        ("corpus:=none", ("none",)),
        ("library:=[a.md, b.md]", ("a.md", "b.md")),
        ("library:=''", ()),
        ("library:=2024", ("2024",)),
        ("mode:=library_only", "library_only"),
        ("candidates:=10", 10),
        ("world_timeout:=0", 0),
        ("captioner:=none", "none"),
        ("caption_size:=224", 224),
        ("roi:=[10, 20, 0, 0]", (10, 20, 0, 0)),
        ("frame_after_step:=true", 1),
        ("frame_after_step:=0.5", 0.5),
        ("caption_rate:=2", 2),
        ("min_score:=1", 1),
        ("unseen_after:=0", 0),
        ("jitter:=1e-3", 0.001),
        ("state_dir:=none", ""),
        ("state_dir:=7", "7"),
        ("state_max_age:=0", 0),
    ],
)
def test_a_documented_value_is_taken(read, rule, value):
    assert getattr(read("-p", "library:=lab.md", "-p", rule), rule.partition(":=")[0]) == value


@pytest.mark.parametrize(
    "rule", ["mode:=library-only", "device:=gpu", "min_score:=30", "captioner:=off", "jitter:=.nan"]
)
def test_a_value_that_means_nothing_is_refused_by_name(read, rule):
    with pytest.raises(InputError, match=f"the parameter {rule.partition(':=')[0]}"):
        read("-p", rule)


def test_the_command_line_beats_a_file_and_a_later_file_an_earlier_one(read, tmp_path):
    shipped = ["--params-file", str(share_folder() / "config/stepgraph.yaml")]
    rules = ["-p", "mode:=library_only", "-p", "frame_after_step:=true", "-p", "roi:=[1, 2, 3, 4]"]
    taken = read("-p", "library:=lab.md", *shipped, *rules)
    assert (taken.mode, taken.library, taken.frame_after_step, taken.roi[3]) == (
        "library_only",
        ("lab.md",),
        1,
        4,
    )
    (tmp_path / "launch.yaml").write_text("/**:\n  ros__parameters:\n    candidates: 2\n")
    later = ["--params-file", str(tmp_path / "launch.yaml")]
    assert read("-p", "explain:=true", *shipped, *later).candidates == 2
    assert read("-p", "planner_node:candidates:=3").candidates == 3
