"""The `stepgraph` command."""

from __future__ import annotations

import logging
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from stepgraph.task.errors import StepgraphError, missing_package

if TYPE_CHECKING:
    from typer import Typer

# The module `a_b` holds the function `a_b`, which is the command `stepgraph a b`.
COMMANDS = (
    "demo sim up console predict plan show track caption check replay pack bench doctor download "
    "train_planner train_tracker train_prose train_checker "
    "eval_planner eval_tracker eval_checker eval_library eval_performances eval_goals export_pddl"
).split()
GROUPS = {
    "train": "Train a model on your own data.",
    "eval": "Score a model, library matching or whole plans.",
    "export": "Write skills, a world and a goal for another planner.",
}


def application(arguments: Sequence[str] = ()) -> Typer:
    """All commands, or only the one that the arguments name."""
    from typer import Typer  # here, so that main can say what to do when it is missing

    app = Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Tells a robot what to do next and what its world now looks like.")(lambda: None)
    groups = {name: Typer(help=text, no_args_is_help=True) for name, text in GROUPS.items()}
    named = [name for name in COMMANDS if name in ("_".join(arguments[:1]), "_".join(arguments[:2]))]
    for name in named or COMMANDS:
        group, _, command = name.rpartition("_")
        module = import_module(f"stepgraph.cli.{name}")
        settings = getattr(module, "CONTEXT_SETTINGS", None)
        groups.get(group, app).command(command, context_settings=settings)(getattr(module, name))
    for name, commands in groups.items():
        app.add_typer(commands, name=name)
    return app


def _log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("stepgraph: %(message)s"))
    log = logging.getLogger("stepgraph")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False


def main() -> None:
    """Run the command that `sys.argv` names. A known error ends it with one line and the code 1."""
    _log_to_stderr()
    try:
        application(sys.argv[1:])(prog_name="stepgraph")
    except (StepgraphError, OSError) as error:
        sys.exit(f"stepgraph: error: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f"stepgraph: error: {missing_package(error.name or str(error))}")
