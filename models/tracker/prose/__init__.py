"""The optional tracker for whole texts about processes: small heads on a large encoder that stays frozen."""

from stepgraph.models.tracker.prose.tracker import ProseConfig, ProseTracker

__all__ = ["ProseConfig", "ProseTracker"]
