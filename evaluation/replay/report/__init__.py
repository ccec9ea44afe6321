"""`--report DIR`: the same results as JSON, as CSV and as one page."""

from stepgraph.evaluation.replay.report.files import Report

__all__ = ["Report"]
