"""`stepgraph show`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from stepgraph.cli import options


def show(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Procedure files, or folders of them.")],
    as_json: options.Json = False,
) -> None:
    """Print how procedure files are read: goals, steps, loops, branches and warnings. No model is loaded."""
    from stepgraph.cli.display import console, print_json
    from stepgraph.cli.procedure_views import as_record, as_tree
    from stepgraph.language.directions.calls import Names
    from stepgraph.language.directions.reading import read_directions, refuse_cycles
    from stepgraph.language.manuals import read_procedures

    names = Names(read_procedures(*paths))
    refuse_cycles(names)
    for procedure in names.procedures:
        record = as_record(procedure, read_directions(procedure, names, {}))
        print_json(record) if as_json else console.print(as_tree(record), "")
