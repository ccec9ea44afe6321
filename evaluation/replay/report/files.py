"""The report's three files."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

from stepgraph.evaluation.replay.judging import Judged, Match
from stepgraph.evaluation.replay.report.page import render_page
from stepgraph.task.errors import InputError
from stepgraph.task.files.outputs import OutputFile
from stepgraph.task.messages import NextSteps

FORMAT_VERSION = 1
_ANSWER_COLUMNS = ("status", "proposal", "probability", "rank", "similarity", "done_probability", "latency")
_EVENT_COLUMNS = ("bag", "time", "revision", "kind", "text", "undone", "caption", "truth")
_COLUMNS = (*_EVENT_COLUMNS, *_ANSWER_COLUMNS, "world_right", "world_facts")
_OUTCOME_COLUMNS = ("call", "outcome", "outcome_note", "call_seconds", "check", "check_probability")


class Report:
    """The three files of a folder. Making one raises InputError if they would replace anything else."""

    def __init__(self, folder: Path) -> None:
        if folder.is_file():
            raise InputError(f"--report takes a folder, and {folder} is a file")
        folder.mkdir(parents=True, exist_ok=True)
        self._json = OutputFile(folder / "report.json", r'\{\s*"version": \d+,\s*"summary": \{\s*"model"')
        self._csv = OutputFile(folder / "report.csv", ",".join(_EVENT_COLUMNS))
        self._page = OutputFile(folder / "report.html", r"(?s)\s*<!doctype html>.*<title>stepgraph replay<")

    def write(self, summary: dict[str, Any], judged: Sequence[Judged]) -> Path:
        """Write the summary and a row for each judged event. Returns the page's path."""
        report = {"version": FORMAT_VERSION, "summary": summary, "timeline": [*map(_record, judged)]}
        self._json.write(json.dumps(report, default=asdict, ensure_ascii=False, indent=1))
        compared = [f"compared_{name}" for name in _ANSWER_COLUMNS] if summary["compare"] else []
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow([*_COLUMNS, *compared, *_OUTCOME_COLUMNS])
        writer.writerows([_inert(cell) for cell in _cells(item, bool(compared))] for item in judged)
        self._csv.write("\N{BYTE ORDER MARK}" + table.getvalue())  # Excel reads UTF-8 only after one
        self._page.write(render_page(summary, judged))
        return self._page.path


def _record(item: Judged) -> dict[str, Any]:
    row = item.row
    return {
        "bag": item.bag,
        "time": item.seconds,
        "event": row.event,
        "undone": row.moment.undone,
        "truth": item.truth,
        "finished": item.finished,
        "next_steps": row.answer,
        "verdict": item.verdict,
        "compared_next_steps": row.compared,
        "compared_verdict": item.compared,
        "world_state": row.world,
        "world_facts": item.facts,
        "call": item.attempt,
        "check": item.check,
    }


def _cells(item: Judged, compared: bool) -> list[object]:
    row, event = item.row, item.row.event
    return [
        *(item.bag, item.seconds, event.revision, event.kind, event.text, row.moment.undone, event.caption),
        item.truth,
        *_answer_cells(row.answer, item.verdict),
        *((sum(fact.right for fact in item.facts), len(item.facts)) if item.facts else ("", "")),
        *(_answer_cells(row.compared, item.compared) if compared else ()),
        *(astuple(item.attempt) if item.attempt else [""] * 4),
        *((item.check.verdict, item.check.probability) if item.check else ("", "")),
    ]


def _answer_cells(answer: NextSteps | None, verdict: Match | None) -> list[object]:
    if answer is None:
        return [""] * len(_ANSWER_COLUMNS)
    best = answer.candidates[0] if answer.candidates else None
    return [
        answer.status,
        *((best.text, best.probability) if best else ("", "")),
        *((verdict.rank, verdict.similarity) if verdict else ("", "")),
        answer.done_probability,
        answer.latency,
    ]


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return round(cell, 4) if isinstance(cell, float) else cell
