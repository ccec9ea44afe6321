import pytest

from stepgraph.bags.procedures import read_sources
from stepgraph.task.errors import InputError


def test_a_bag_gives_the_tasks_as_they_finally_stood(record):
    first = ("goal: tea", "subgoal: green", "boil", "failed: pour", "spill", "undo:", "pour", "done:")
    tea, toast = read_sources(record.script(*first, "goal: soup", "chop", "cancel:", "goal: toast", "slice"))
    assert (tea.id, tea.goal, tea.subgoal, tea.steps) == ("run-1", "tea", "green", ("boil", "pour"))
    assert toast.steps == ("slice",)


def test_a_run_that_stops_short_of_a_finished_one_is_left_out(record, tmp_path, caplog):
    record.script("goal: Tea", "boil", name="runs/cut")
    record.script("goal: tea", "boil", "pour", "done:", name="runs/finished")
    record.script("goal: tea", "boil", "brew", name="runs/open")
    assert [procedure.id for procedure in read_sources(tmp_path / "runs")] == ["finished", "open"]
    assert "left out cut" in caplog.text


def test_stop_words_replies_and_questions_are_not_steps(record):
    (tea,) = read_sources(
        record.script("goal: tea", "boil", "STOP", "where is the cup?", "resume", "yes", "gaol: x", "pour")
    )
    assert tea.steps == ("boil", "pour")


def test_a_folder_may_mix_files_bags_and_a_bad_bag(record, tmp_path, caplog):
    record.script("goal: tea", "boil", name="monday/run")
    (tmp_path / "soup.md").write_text("# soup\n- chop\n")
    (tmp_path / "notes.csv").write_text("not a procedure")
    (tmp_path / "bad.mcap").write_text("")
    assert sorted(procedure.goal for procedure in read_sources(tmp_path)) == ["soup", "tea"]
    assert "bad.mcap" in caplog.text
    with pytest.raises(InputError, match=r"bad\.mcap"):
        read_sources(tmp_path / "bad.mcap")


def test_annotations_and_captions_make_procedures_of_bare_frames(record, tmp_path):
    path = record([(n, "/camera", n) for n in range(5)])
    (tmp_path / "a.csv").write_text("bag,time,instruction\nrun,3,boil\nrun,0,goal: tea\n")
    (tea,) = read_sources(
        path, annotations=tmp_path / "a.csv", captioning=lambda pixels: f"grey {pixels.max()}"
    )
    assert (tea.steps, tea.captions) == (("boil",), ("grey 3",))
