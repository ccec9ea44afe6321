"""Metrics, bag replay, reports and benchmarks."""
