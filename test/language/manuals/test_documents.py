import pytest

from stepgraph.language.manuals import read_procedures
from stepgraph.language.manuals.documents import parse_document
from stepgraph.task.errors import InputError

A, B, C = "Cut the board.", "Sand the edges.", "Oil the wood."


def read(text):
    return parse_document(text, "shelf.md", markdown=True)


def warnings(procedure):
    return [item.warnings for item in procedure.outline]


@pytest.mark.parametrize(
    "text",
    [
        f"# Shelf\n## At a glance\n* 2 hours\n## steps\n1. {A}\n2. {B}\n\nFinish it\n1. {C}\n## from"
        "\n* a book",
        f"# Shelf\n## Gather\n- Saw\n- Oil\n## Method\n- {A}\n- {B}\n- {C}\n## Afterthoughts"
        "\n- Try oak instead.",
        f"# Shelf\n## Tools and parts\n1. Saw\n2. Board\n## Making it\n1. {A}\n2. {B}\n3. {C}",
        f"# Shelf\n- [Cut](#cut)\n- [Oil](#oil)\n## Part 1: Cut\n1. {A}\n2. {B}\n## Part 2: Oil\n1. {C}",
        f'# Shelf\n### Step 1: Shape\n<img\n src="a.jpg">\n\n1. {A}\n2. {B}\n### Step 2: Finish\n<p>\n'
        f"\n- {C}",
        f"# Shelf\n## 1. {A}\n![](a.jpg)\n## 2. {B}\nUse a block.\n## 3. {C}",
        f"# Shelf\n## Step 1\n{A}\n## Step 2\n{B}\n## Step 3\n{C}",
        f"# Shelf\n# Materials\n- Board\n# Instructions\n1. {A}\n2. {B}\n3. {C}",
        f"---\ntitle: 'Shelf'\ntags:\n- wood\n---\n- Time: 2 h\n## Directions\n{A}\n\n{B}\n\n{C}",
        f"<h1>Shelf</h1>\n<ol>\n<li>{A}</li>\n<li><b>{B}</b></li>\n<li>{C}</li>\n</ol>",
        f"# Shelf\n| Step | Action | Time |\n|--|--|--|\n| 1 | {A} | 5 |\n| 2 | {B} | 9 |\n| 3 | {C} | 2 |",
        f"# Shelf\n## 1. Purpose\nTo make one.\n## 2. Procedure\n### 2.1 Shaping\n- {A}\n- {B}"
        f"\n### 2.2 Finish\n- {C}",
    ],
)
def test_one_job_is_one_procedure_however_its_sections_are_laid_out(text):
    assert [(found.goal, found.steps) for found in read(text)] == [("Shelf", (A, B, C))]


@pytest.mark.parametrize(
    "text",
    [
        f"# Shop\n- [Cut](#cut)\n- [Oil](#oil)\n## Cut\n1. {A}\n2. {B}\n## Oil\n- {C}",
        f"# Shop\n## Stock\n- Boards\n- Drill bits\n## Cut\n- {A}\n- {B}\n## Oil\n- {C}",
        f"# Shop\n## Cut\n## Tools\n- Saw\n## Steps\n1. {A}\n2. {B}\n## Oil\n## Steps\n1. {C}",
        f"# Shop\n## Cut\n### Steps\n1. {A}\n2. {B}\n## Safety\n### Oil\nID: OIL-1\n1. {C}",
    ],
)
def test_a_manual_gives_its_jobs_and_nothing_else(text):
    assert [(found.goal, found.steps) for found in read(text)] == [("Cut", (A, B)), ("Oil", (C,))]


@pytest.mark.parametrize(
    "label", ["## Never do this", "## Don'ts", "## What NOT to do", "## Common mistakes", "You must never:"]
)
@pytest.mark.parametrize("mark", ["-", "1."])
def test_what_is_forbidden_is_a_warning_and_never_a_step(label, mark):
    (shelf,) = read(f"# Shelf\n1. {A}\n2. {B}\n\n{label}\n\n{mark} Reach over the blade.")
    assert shelf.steps == (A, B)
    assert warnings(shelf)[0] == (f"{label.strip('#: ')}: Reach over the blade.",)


@pytest.mark.parametrize(
    "warning",
    [
        "WARNING: Wear a mask.",
        "> **Caution:** Wear\n> a mask.",
        "> [!WARNING]\n> Wear a mask.",
        "!!! danger\n    Wear a mask.",
        "⚠️ Wear a mask.",
        "Important - Wear a mask.",
        "Safety:\n- Wear a mask.",
    ],
)
def test_a_warning_goes_with_the_step_that_it_precedes(warning):
    (shelf,) = read(f"# Shelf\n1. {A}\n\n{warning}\n\n2. {B}\n3. {C}")
    assert shelf.steps == (A, B, C)
    assert [[text.endswith("Wear a mask.") for text in own] for own in warnings(shelf)] == [[], [True], []]


def test_a_manuals_own_warnings_open_each_of_its_procedures():
    found = read(f"# Shop\n## Safety\n- Tie long hair back.\n## Cut\n1. {A}\n## Oil\n1. {C}")
    assert [warnings(procedure) for procedure in found] == [[("Safety: Tie long hair back.",)]] * 2


def test_lists_in_another_language_are_steps():
    found = read("# Regal\n- Brett\n\n1. Brett sägen\n2. Kanten schleifen\n# Ölen\n1. Öl auftragen")
    assert [procedure.steps for procedure in found] == [
        ("Brett sägen", "Kanten schleifen"),
        ("Öl auftragen",),
    ]


def test_an_index_in_a_folder_is_left_out_and_alone_it_is_refused(tmp_path, caplog):
    (tmp_path / "index.md").write_text("# Jobs\n- [Shelf](shelf.md)")
    (tmp_path / "shelf.md").write_text(f"# Shelf\n1. {A}")
    assert [found.goal for found in read_procedures(tmp_path)] == ["Shelf"]
    assert "index.md holds no procedure" in caplog.text
    with pytest.raises(InputError, match="holds no procedure"):
        read_procedures(tmp_path / "index.md")


PRODUCT = """# Sander
The sander is a small tool that is made for the edges of a board.
## Install
```
pip install sander
```
## License
It is in the public domain.
"""


@pytest.mark.parametrize(
    "section",
    [
        "## Platforms\n- Linux, on most of the processors that are sold\n- Windows",
        "## Design\n1. It is small, and fits in the hand.\n2. The motor has no brushes.",
        "## Key features\n- Sand any edge\n- Collect the dust",
        "## What is it for?\n- Sand any edge\n- Collect the dust",
        "## Version 1.2 (May 2024)\n### Fixed\n- Remove the rattle.\n- Tighten the belt.",
        "## Help\n- Open an issue.",
    ],
)
def test_a_products_page_gives_only_its_instructions(section):
    assert read(PRODUCT + section) == []
    found = read(f"{PRODUCT}{section}\n## First use\n- {A}\n- {B}\n")
    assert [(one.goal, one.steps) for one in found] == [("First use", (A, B))]


def test_an_index_of_names_is_no_procedure_and_terse_steps_still_are():
    assert (
        read("# Messages\n* [Time](msg/Time.msg): A point in time.\n* [Span](msg/Span.msg): A length.") == []
    )
    assert read("# Tea\n- Kettle on\n- Bag in the cup")[0].steps == ("Kettle on", "Bag in the cup")
