from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.bags.annotations import assign, parse_time, read_annotations
from stepgraph.task.errors import InputError


def read(tmp_path, text):
    (tmp_path / "a.csv").write_bytes(text.encode())
    return read_annotations(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        'bag,time,instruction\nrun,0,goal: tea\nrun,62.5,"Boil, then pour"\n',
        '\ufeffBag,Time (s),Instruction text\r\nrun,0,goal: tea\r\n,,\r\nrun,62.5,"Boil, then pour"\r\n',
        "Monday's runs;;\n\nbag;time;text\nrun;0;goal: tea\n;62,5;Boil, then pour\n",
        "instruction\ttime\tbag\tnotes\ngoal: tea\t0:00\trun\t\nBoil, then pour\t00:01:02.5\trun\tlate\n",
        'run,0,goal: tea\nrun,1:02.5,"Boil,\nthen pour"',
    ],
)
def test_a_table_reads_the_same_however_a_spreadsheet_saves_it(tmp_path, text):
    rows = [(row.bag, row.time, row.text) for row in read(tmp_path, text)]
    assert rows == [("run", 0, "goal: tea"), ("run", 62_500_000_000, "Boil, then pour")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("run,soon,stir", "a.csv:2: 'soon' is not a time"),
        ("run,1,", "a.csv:2: the instruction is missing"),
        ("run,1,boil, then pour", "a.csv:2: too many columns"),
        ('run,"1,200",stir', "two ways"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"bag,time,instruction\n{row}\n")


@given(st.integers(0, 10**7))
def test_seconds_and_clock_times_agree(milliseconds):
    minutes, rest = divmod(milliseconds, 60_000)
    clock = f"{minutes // 60}:{minutes % 60:02}:{rest / 1000:06.3f}"
    assert parse_time(clock) == parse_time(f"{milliseconds / 1000:.3f}") == milliseconds * 10**6


def test_a_time_counts_from_the_bags_start_or_from_the_epoch(tmp_path):
    early, absolute, late = read(tmp_path, "bag,time,text\nrun,2,a\nrun,1700000002,b\nrun,500,c\n")
    start, end = 1_700_000_000 * 10**9, 1_700_000_010 * 10**9
    assert early.time_in(start, end) == absolute.time_in(start, end) == start + 2 * 10**9
    with pytest.raises(InputError, match="outside the bag"):
        late.time_in(start, end)


def test_rows_go_to_their_bags_and_doubt_is_told(tmp_path):
    rows = read(tmp_path, "bag,time,text\nRun1,0,a\nmonday\\run2,0,b\nrun9,0,c\n")
    bags = [Path("run1.mcap"), Path("monday/run2"), Path("tuesday/run2")]
    assigned, warnings = assign(rows, bags)
    assert assigned == {bags[0]: rows[:1], bags[1]: rows[1:2]}
    assert "run9" in warnings[0]
    with pytest.raises(InputError, match="could mean"):
        assign(rows, [Path("a/run1"), Path("b/run1")])
