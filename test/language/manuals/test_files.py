import gzip
import json
import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.language.manuals import read_procedures
from stepgraph.language.manuals.documents import parse_document
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

TEA = Procedure("Make tea", ("Boil 0.5 L of water.", "Pour it."))
TOAST = Procedure("Make toast", ("Slice the bread.", "Toast it."))
A, B = TEA.steps
C, D = TOAST.steps
RECORDS = [{"goal": p.goal, "steps": list(p.steps)} for p in (TEA, TOAST)]


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return read_procedures(tmp_path / name)

    return read


@pytest.mark.parametrize(
    "text",
    [
        f"Make tea\n1. {A}\n2. {B}",
        f"\ufeff# Make tea\r\n\r\n- {A}\r\n\r\n- {B}\r\n",
        f"Make tea:\r  • {A}\r  • {B}\r",
        f"Make tea\n========\nStep 1: {A}\nSTEP 2 - {B}",
        f"Make tea\n1){A}\n(2) {B}",
        f"Make tea\n1\t{A}\n2\t{B}",
        f"Make tea\x00\n\x1b[1m1.\u00a0{A}\x1b[0m\n\u200b2. {B}",
        f"Make tea\na) {A}\nb) {B}",
        f"Make tea\n1.1 {A}\n1.2 {B}",
        f"# Make tea #\n- [ ] {A}\n- [x] {B}\n- ",
        f"Kitchen handbook\n\nMake tea\n1. {A}\n1. {B}",
        f"Kitchen handbook\nVersion: 2\n\nMake tea\n\n* {A}\n* {B}\n\nLast checked in May.",
        f"# Handbook\n\n# Make tea\n1. {A}\n2. {B}",
        f"# Handbook\n## Contents\n- Make tea\n## 1. Make tea\nHot and strong\n1. {A}\n2. {B}",
        f"Make tea\nThis takes five minutes and\nserves two.\n\n1. {A}\n2. {B}",
        f"Goal: Make tea\nSteps:\n- {A}\n- {B}",
        f"# Make tea\n## Ingredients\n- tea\n## Steps\n1. {A}\n2. {B}\n## Notes\n- Drink it hot.",
        f"Make tea\n\nYou will need:\n- tea\n- a pot\n\n1. {A}\n2. {B}",
        f"Make tea\n1. Boil 0.5 L\n   of water.\n2. {B}",
        f"Make tea\n- Boil\n0.5 L of water.\n- {B}",
        f"# Make tea\n1. {A}\n\nMind the steam\n\n2. {B}",
        f"Make tea\n- {A}\n\nNote: mind the steam.\n\n- {B}",
        f"# Make tea\n1. {A}\n\n   Mind the steam.\n\n   > Really.\n2. {B}",
        f"# Make tea\n## Heating\n1. {A}\n## Serving\n2. {B}",
        f"# Make tea\n## Step 1: {A}\nUse the kettle.\n## Step 2: {B}",
        f"# Make tea\n<!--\n- old\n-->\n- {A}\n```\n# code\n- more\n```\n- {B}",
    ],
)
@pytest.mark.parametrize("name", ["tea.md", "TEA.TXT"])
def test_a_list_reads_the_same_however_it_was_typed(read, name, text):
    assert read(name, text) == [TEA]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"# Handbook\n## Make tea\n- {A}\n- {B}\n## Make toast\n- {C}\n- {D}"),
        ("a.md", f"# Handbook\n\n**Make tea**\n1. {A}\n2. {B}\n\n---\n\n**Make toast**\n1. {C}\n2. {D}"),
        ("a.txt", f"Handbook\n\nMake tea\n- {A}\n- {B}\n\nMake toast\n- {C}\n- {D}"),
        ("a.txt", f"Make tea\n1. {A}\n2. {B}\nMake toast\n1. {C}\n2. {D}"),
        ("a.txt", f"Make tea\n\n1. {A}\n2. {B}\nMake toast\n\n1. {C}\n2. {D}"),
        ("a.jsonl", "\r\n\r\n".join(map(json.dumps, RECORDS))),
        ("a.json", "\n".join(map(json.dumps, RECORDS))),
        ("a.json", "\ufeff" + json.dumps(RECORDS, indent="\t")),
        ("a.json", json.dumps({"title": "Handbook", "procedures": RECORDS})),
        ("a.yaml", yaml.dump(RECORDS)),
        ("a.jsonl", json.dumps(RECORDS, indent=1)),
        ("a.yml", yaml.dump_all(RECORDS)),
        ("a.yaml", yaml.dump({"Procedures": RECORDS})),
        ("a.yaml", f"- Title: Make tea\n  Steps: |\n    1. {A}\n    2. {B}\n- {json.dumps(RECORDS[1])}"),
    ],
)
def test_a_file_holds_several_procedures(read, name, text):
    assert read(name, text) == [TEA, TOAST]


def test_markup_goes_and_the_words_stay(read):
    text = (
        "# Cut\nID: CUT_1\n1. **Cut** a 2*3*4 [block](a.html) for `rack_a` ![](b.png)\n   - 5 mm\n   - <size>"
    )
    assert read("a.md", text) == [
        Procedure("Cut", ("Cut a 2*3*4 block for rack_a; 5 mm; <size>",), id="CUT_1")
    ]


def test_yaml_values_stay_as_typed(read):
    (found,) = read("a.yaml", "goal: no\nid: 010\nsteps:\n- Incubate: 30 min\n- 1.50\n- 'Take tube #3'")
    assert found == Procedure("no", ("Incubate: 30 min", "1.50", "Take tube #3"), id="010")


def test_every_field_is_read_and_images_lie_beside_the_file(read, tmp_path):
    record = {"goal": "g", "steps": ["s"], "subgoal": "m", "id": 7, "category": "c", "entities": ["cup"]}
    record |= {
        "captions": [None],
        "images": ["1.jpg"],
        "skills": ["pick cup"],
        "locations": [{"cup": "robot"}],
    }
    assert read("a.json", json.dumps(record)) == [
        Procedure(
            "g",
            ("s",),
            "m",
            "7",
            "c",
            ("cup",),
            ("",),
            (tmp_path / "1.jpg",),
            ("pick cup",),
            ({"cup": "robot"},),
        )
    ]


def test_a_line_of_the_planner_papers_data_is_its_history_and_its_target(read):
    line = {"title": "Make tea", "method": "In a pot", "steps": [A], "captions": ["a kettle"], "target": B}
    assert read("train.json", json.dumps(line | {"img": ["1_0"], "retrieve": [C]})) == [
        Procedure("Make tea", (A, B), "In a pot", captions=("a kettle", ""))
    ]


@pytest.mark.parametrize("name", ["a.md", "a.yaml"])
def test_a_goal_alone_has_no_steps_yet(read, name):
    assert read(name, "goal: Make tea\n") == [Procedure("Make tea")]


def test_a_heading_with_nothing_under_it_is_not_dropped(read):
    tea, empty = read("a.md", f"# Make tea\n- {A}\n- {B}\n\n# Make toast\n")
    assert (tea, empty.steps, empty.origin[-6:]) == (TEA, (), "a.md:5")


def test_a_heading_with_an_id_and_no_list_is_not_dropped(read):
    _, empty = read("a.md", f"# Make tea\n- {A}\n\n# Make toast\n\nID: T-1\n\n{C}\n{D}\n")
    assert (empty.goal, empty.id, empty.steps) == (TOAST.goal, "T-1", ())


def test_a_step_whose_number_lacks_its_dot_is_still_a_step(read):
    assert read("a.md", f"# Breakfast\n1. {A}\n2 {B}\n3. {C}\n")[0].steps == (A, B, C)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.md", "\n- Boil water.", "a.md:2: this list has no goal"),
        ("a.txt", "Make tea\nBoil water.\nPour it.", "a.txt:2: there is no list of steps"),
        ("a.txt", "Make tea\n- ok\n- " + "x" * 5000, "a.txt:3: this is longer than 4,096"),
        ("a.txt", "\n\n", "a.txt holds no procedure"),
        ("a.jsonl", '{"goal": "a"}\n\n{"goal": "b",\n{"goal": "c"}', "a.jsonl:3: not valid JSON"),
        ("a.json", '[\n{"goal": "a"},\n{"steps": []}\n]', "a.json:3: goal is missing"),
        ("a.json", '{"procedures": [\n{"goal": "a"},\n\n3]}', "a.json:4: a procedure is a mapping"),
        ("a.json", '{"goal": "a",\n"steps": ["b"\n"c"]}', "a.json:3: not valid JSON"),
        ("a.json", "[" * 100_000, "a.json:1: nested too deeply"),
        ("a.yaml", "- goal: a\n- goal: b\n  stpes: [c]", "a.yaml:2: steps is missing"),
        ("a.yaml", "goal: a\nsteps:\n- b\n- [c]", "a.yaml:4: steps"),
        ("a.yaml", "goal: a\nsteps:\n- Take tube #3", "a.yaml:3: YAML drops what follows"),
        ("a.yaml", "goal: a\nsteps: [b]\ncaptions: [c, d]", "a.yaml:1: there are 1 steps but 2 captions"),
        ("a.csv", "goal,steps", "a.csv is not a procedure file"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_line(read, name, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(name, text)


def test_a_folder_gives_its_procedure_files_in_order(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(RECORDS[0]).encode()))
    (tmp_path / "b" / "toast.json").write_text(json.dumps(RECORDS[1]))
    for other in ("README.md", ".#a.md", "photo.jpg"):
        (tmp_path / other).write_text("About\nthese files")
    assert read_procedures(tmp_path) == [TEA, TOAST]


phrases = st.lists(
    st.sampled_from(["Fill", "Rack", "10 µL", "A1", "tube", "-20 °C"]), min_size=1, max_size=4
).map(lambda words: " ".join(["Move", *words]))


@given(
    st.lists(st.tuples(phrases, st.lists(phrases, min_size=1, max_size=12)), min_size=1, max_size=4),
    st.sampled_from(["{}", "# {}", "### {}", "Goal: {}"]),
    st.sampled_from(["{n}. {s}", "{n:>2}) {s}", "- {s}", "\t* {s}", "Step {n}: {s}"]),
    st.sampled_from(["\n", "\n\n"]),
)
def test_what_is_written_as_lists_is_read_back(procedures, heading, item, gap):
    lines = []
    for goal, steps in procedures:
        lines += [heading.format(goal), *(item.format(n=n, s=step) for n, step in enumerate(steps, 1))]
    expected = [Procedure(goal, tuple(steps)) for goal, steps in procedures]
    assert parse_document(gap.join(lines), "a.md", markdown=True) == expected


@given(
    st.lists(
        st.sampled_from(["# ", "- ", "1.", "2)", "\n", "\n", "  ", "---", "Steps", "id:", "a", "```", "*"])
    )
)
def test_any_text_gives_goals_and_steps_with_words_or_an_error_with_a_line(pieces):
    try:
        found = parse_document("".join(pieces), "a.md", markdown=True)
    except InputError as error:
        assert re.match(r"a\.md:\d+: ", str(error))
    else:
        assert all(text.strip() for procedure in found for text in (procedure.goal, *procedure.steps))
