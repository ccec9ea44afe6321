from dataclasses import replace

import pytest
import yaml

from stepgraph.runtime.loading import load_on_demand
from stepgraph.runtime.session import Session
from stepgraph.runtime.settings import Settings
from stepgraph.task.files.worlds import scene_of

TABLE = """
table: {attributes: {fixed: true}}
drawer: {attributes: {fixed: true, open: false}}
user: {attributes: {person: true}}
red block: table
blue block: table
bowl: table
sponge: table
pen: drawer
"""


@pytest.fixture
def at_table(planner, tracker):
    """A session of a robot with the shipped skills and models, at a table of a few things."""

    def start(skills="tabletop", world=TABLE):
        advisor = replace(load_on_demand(Settings(skills=skills))[0], planner=planner)
        return Session(advisor, tracker, scene_of(yaml.safe_load(world)))

    return start
