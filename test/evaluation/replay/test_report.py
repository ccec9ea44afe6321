import csv
import json
import os
import re
import shutil
from dataclasses import replace

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from stepgraph.evaluation.replay.report.branches import branches
from stepgraph.runtime.execution.calls import Call, Outcome
from stepgraph.task.messages import (
    Argument,
    Candidate,
    Caption,
    Entity,
    Event,
    KeyValue,
    Observation,
    Relation,
    SceneGraph,
    Time,
)

MARKUP = "</script><b id=bold>{{ 1 + 1 }}</b> & " + "w" * 200
FORMULA = "=1+1"


@pytest.fixture
def report(record, replay, tea_library, tmp_path):
    texts = ["goal: Make tea", "Fill the kettle.", MARKUP, FORMULA]
    entries = [
        e for n, text in enumerate(texts) for e in ((n, "/image", 60 * n), (n + 0.5, "/instruction", text))
    ]
    entries += [(3.2, "/caption_in", Caption(text=MARKUP))]
    entries += [(5, "/observation", Observation(entities=(Entity("cup", location=MARKUP),)))]
    assert not replay(record(entries), *tea_library, "--report", tmp_path / "report").error
    return tmp_path / "report"


@pytest.fixture
def browser():
    if not (driver := shutil.which("chromedriver")):
        assert not os.environ.get("CI"), "CI must install chromium-driver"
        pytest.skip("needs Chromium and chromedriver")
    options = webdriver.ChromeOptions()
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


def test_json_keeps_text_as_it_is_and_csv_holds_no_formula(report):
    timeline = json.loads((report / "report.json").read_text("utf-8"))["timeline"]
    assert [item["truth"] for item in timeline] == ["Fill the kettle.", MARKUP, FORMULA, "", ""]
    with (report / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["truth"] for row in rows[1:3]] == [MARKUP, f"'{FORMULA}"]
    assert [row["rank"] for row in rows] == ["1", "0", "0", "", ""]


def test_a_report_replaces_an_earlier_one_and_nothing_else(report, record, replay, tea_library):
    again = (record.script("goal: Make tea", name="again"), *tea_library, "--report", report)
    assert not replay(*again).error
    for file in sorted(report.iterdir()):
        ours = file.read_bytes()
        assert b"again" in ours
        file.write_text("my own")
        assert f"{file} exists already" in replay(*again).error
        assert file.read_text() == "my own"
        file.write_bytes(ours)


def test_the_page_works_in_a_browser_at_laptop_and_phone_width(report, browser):
    def texts(selector):
        return [
            " ".join(element.text.split()) for element in browser.find_elements(By.CSS_SELECTOR, selector)
        ]

    for width in (1366, 360):
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        browser.get((report / "report.html").as_uri())
        assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert browser.execute_script("return [...document.images].map(image => image.naturalWidth)") == [16] * 4
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert texts(".scores .value")[0] == "33.3%"
    assert not texts("#bold")
    for selector in (".said", ".truth", "figcaption", ".node"):
        assert MARKUP in texts(selector)
    assert texts("article:last-child .changed") == ["cup moved"]

    recorded = texts(".said")
    order = Select(browser.find_element(By.ID, "order"))
    order.select_by_value("worst")
    assert texts(".said")[2:] == ["Make tea", FORMULA, ""]
    order.select_by_value("number")
    assert texts(".said") == recorded
    assert browser.get_log("browser") == []


def test_calls_and_checks_are_reported_and_not_scored(record, replay, tea_library, tmp_path):
    fill = Candidate("Fill the kettle.", skill="fill", arguments=(Argument("vessel", "kettle"),))
    slipped, worked, lost = (Call(id_, fill, "") for id_ in "abc")
    verdict = {"verdict": "confirmed", "probability": "0.93", "before_stamp": str(record.START)}
    events = [
        Event(kind="goal", text="Make tea"),
        slipped.event(),
        replace(slipped, outcome=Outcome.FAILED, note=MARKUP).event("failed"),
        worked.event(),
        replace(worked, outcome=Outcome.SUCCEEDED).event("step"),
        Event(
            kind="check",
            frame_stamp=Time.from_nanoseconds(record.START + 9 * 10**9),
            extras=tuple(KeyValue(*pair) for pair in verdict.items()),
        ),
        lost.event(),
    ]
    entries = [(2 * n, "/events", replace(event, revision=n)) for n, event in enumerate(events, 1)]
    bag = record([(0, "/image", 10), (9, "/image", 200), *entries])
    summary = replay(bag, *tea_library, "--report", tmp_path).summary
    assert summary["calls"] == summary["bags"][0]["calls"] == {"failed": 1, "succeeded": 1, "unknown": 1}
    assert (summary["checks"], summary["scores"]["predictions"]) == ({"confirmed": 1}, 2)
    rows = list(csv.DictReader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines()))
    calls = [(row["call"], row["outcome"], row["call_seconds"]) for row in rows if row["call"]]
    assert calls == [
        ("fill(kettle)", *end) for end in (("failed", "2.0"), ("succeeded", "2.0"), ("unknown", ""))
    ]
    page = (tmp_path / "report.html").read_text("utf-8")
    before, after = re.findall(r'alt="The frame (?:before|after) the step" src="([^"]+)"', page)
    assert before != after
    assert "93% that it worked" in page
    assert MARKUP not in page


def test_a_large_scene_is_cut_and_a_cycle_ends():
    entities = tuple(Entity(str(number)) for number in range(10))
    relations = (Relation("8", "located_in", "9"), Relation("9", "located_in", "8"))
    roots, hidden = branches(SceneGraph(entities=entities, relations=relations), limit=3)
    assert [(root.name, root.contents[0].name) for root in roots] == [("place unknown", "7"), ("8", "9")]
    assert hidden == 7
