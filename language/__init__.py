"""The only place that knows English. Nothing here needs torch."""
