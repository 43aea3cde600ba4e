"""The command that shows a file's degree sequences, and the degree of each node."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hubtail.cli import options
from hubtail.cli.output import show, show_json
from hubtail.cli.running import run
from hubtail.files import write_atomically

if TYPE_CHECKING:
    import polars as pl

    from hubtail.analysis.inputs import Loaded


@click.command(short_help="Show how a file is understood, its degree sequences and its hubs.")
@click.argument("file")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Name the N largest nodes.")
@click.option("--by", metavar="COLUMN", help="Rank nodes by in_degree, strength, ...")
@click.option(
    "--per-node",
    type=options.Destination(".csv"),
    metavar="OUT.csv",
    help="Save every node's name, degrees and strengths.",
)
@click.option("--strength", is_flag=True, help="List the strengths too.")
@options.as_json
@options.all_rows
@options.reading()
def degrees(
    file: str,
    top: int | None,
    by: str | None,
    per_node: Path | None,
    strength: bool,
    as_json: bool,
    all_rows: bool,
    **hints: Any,
) -> None:
    """Show how FILE is understood, and its degree sequences. --json adds their histograms."""
    from hubtail.analysis.inputs import load, require_nodes

    inputs = [Path(path) for path in (file, hints["nodes"]) if path and Path(path).exists()]
    if per_node and per_node.exists() and any(map(per_node.samefile, inputs)):
        raise click.UsageError("--per-node would overwrite the input. Choose another name.")
    loaded = run(lambda: load(file, hints, strength))
    by = (by or ("strength" if strength else "degree")).replace("-", "_")
    hubs = require_nodes(loaded.nodes).table(top, by=by) if top else None
    everyone = require_nodes(loaded.nodes).table(by=by) if per_node else None
    if as_json:
        show_json(_as_data(loaded) | ({} if hubs is None else {"hubs": hubs.to_dicts()}))
    else:
        _show(loaded, hubs, by, all_rows)
    if per_node and everyone is not None:
        from hubtail.spreadsheet import as_csv

        write_atomically(per_node, as_csv(everyone))
        click.echo(f"Saved {len(everyone):,} nodes as {per_node}.", err=True)


def _show(loaded: "Loaded", hubs: "pl.DataFrame | None", by: str, all_rows: bool) -> None:
    from hubtail.present.hubs import hubs_table
    from hubtail.present.text.terminal import drawn_table, render_degrees

    show(render_degrees(loaded.input, loaded.sequences, all_rows=all_rows))
    if hubs is not None:
        show(drawn_table(hubs_table(hubs, by)))


def _as_data(loaded: "Loaded") -> dict[str, Any]:
    from hubtail.analysis.provenance import SCHEMA_VERSION, versions

    labels = "name", "role", "whole", "votes", "no_vote_reason", "n", "mean"
    return {
        "schema_version": SCHEMA_VERSION,
        "input": loaded.input.to_dict(),
        "sequences": [
            {label: getattr(sequence, label) for label in labels}
            | {"values": sequence.values.tolist(), "counts": sequence.counts.tolist()}
            for sequence in loaded.sequences
        ],
        "provenance": {"input_sha256": loaded.input.sha256, "versions": versions()},
    }
