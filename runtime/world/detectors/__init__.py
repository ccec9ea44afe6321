"""From what detectors report, many times a second, to the few events that change the world."""

from stepgraph.runtime.world.detectors.changes import only_news
from stepgraph.runtime.world.detectors.detectors import Detectors, DetectorSettings, draft_of
from stepgraph.runtime.world.detectors.labels import read_labels
from stepgraph.runtime.world.detectors.vision import Detection, Detections, read_detections

__all__ = [
    "Detection",
    "Detections",
    "DetectorSettings",
    "Detectors",
    "draft_of",
    "only_news",
    "read_detections",
    "read_labels",
]
