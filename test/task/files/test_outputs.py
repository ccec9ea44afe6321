import os

import pytest

from stepgraph.task.errors import InputError
from stepgraph.task.files.outputs import OutputFile, replacing


def test_a_command_replaces_its_own_file_and_an_empty_one(tmp_path):
    path = tmp_path / "scene.dot"
    path.touch()
    for text in ("// ours\n1", "// ours\n2½"):
        OutputFile(path, "// ours").write(text)
    assert path.read_text("utf-8") == "// ours\n2½"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("signature", ["", "// ours"])
@pytest.mark.parametrize("content", [b"my notes", b"\xff\xfe\0"])
def test_another_file_is_refused_even_if_it_appears_during_the_work(tmp_path, signature, content):
    path = tmp_path / "scene.dot"
    output = OutputFile(path, signature)
    path.write_bytes(content)
    with pytest.raises(InputError, match="exists already"):
        OutputFile(path, signature)
    with pytest.raises(InputError, match="exists already"):
        output.write("// ours")
    assert path.read_bytes() == content


def test_a_path_that_will_not_do_fails_before_the_work(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        OutputFile(tmp_path)
    with pytest.raises(InputError, match="its folder does not exist"):
        OutputFile(tmp_path / "absent" / "scene.dot")


def test_links_and_pipes_are_written_through(tmp_path):
    link = tmp_path / "link"
    link.symlink_to(tmp_path / "target")
    OutputFile(link).write("text")
    assert link.is_symlink() and (tmp_path / "target").read_text() == "text"
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        OutputFile(pipe).write("text")
        assert reader.read() == "text"


def test_a_failure_half_way_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "weights"
    path.write_text("old")
    with pytest.raises(OSError), replacing(path) as partial:
        partial.write_text("ha")
        raise OSError("the disk is full")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"weights": "old"}
