"""The command that writes synthetic networks."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hubtail.cli import options
from hubtail.cli.running import run
from hubtail.files import replacing

if TYPE_CHECKING:
    from hubtail.networks import Network

_NODES = 5000
_ROWS_AT_ONCE = 2**20
# Each model's function in hubtail.generate, and the options that it takes.
_MODELS = {
    "barabasi-albert": ("barabasi_albert", {"m"}),
    "preferential-attachment": ("preferential_attachment", {"m", "p"}),
    "vertex-copying": ("vertex_copying", {"m", "q"}),
    "price": ("price_network", {"m", "w"}),
    "nonlinear": ("nonlinear_attachment", {"m", "beta", "offset", "sigma", "directed"}),
    "fitness": ("fixed_attractiveness", {"m", "sigma", "directed"}),
    "erdos-renyi": ("erdos_renyi", {"mean_degree"}),
    "configuration": ("configuration_model", {"degrees", "gamma"}),
}


@click.command(short_help="Write a synthetic network whose true tail is known.")
@click.argument("model", type=click.Choice(list(_MODELS)), metavar="MODEL")
@click.option("-n", "--nodes", "--n", "n", type=int, metavar="N", help=f"Default: {_NODES}.")
@click.option("-m", "--m", "m", type=int, metavar="M", help="Edges from each new node. Default: 3.")
@click.option("-p", "--p", "p", type=float, help="Share of preferential edges. Default: 2/3.")
@click.option("-q", "--q", "q", type=float, help="Share of copied edges. Default: 0.6.")
@click.option("-w", "--w", "w", type=float, help="What Price adds to each in-degree. Default: 1.")
@click.option("--beta", type=float, help="The attachment exponent. Default: 1.")
@click.option("--offset", type=float, help="What is added to each degree. Default: 1.")
@click.option("--sigma", type=float, help="Of log attractiveness. Default: 1 for fitness, else 0.")
@click.option("--directed/--undirected", default=None, help="Default: directed.")
@click.option("--mean-degree", type=float, help="Default: 6.")
@click.option("--gamma", type=float, help="Draw degrees from this power law. Default: 2.5.")
@click.option("--degrees", metavar="FILE", help="Or take them from a list or histogram.")
@click.option("--times", is_flag=True, help="Add each edge's time, for 'hubtail growth'.")
@options.seed
@click.option("-o", "--out", type=options.Destination(), help="Default: standard output.")
def generate(
    model: str, n: int | None, rng: int | None, out: Path | None, times: bool, **given: Any
) -> None:
    """Write an edge list of MODEL, with its parameters and seed in the header.

    \b
    barabasi-albert          undirected; exponent 3            -m
    preferential-attachment  directed; exponent 1 + 1/p        -m -p
    vertex-copying           directed; exponent 1 + 1/q        -m -q
    price                    directed; exponent 2 + w/m        -m -w
    nonlinear                by (degree + offset)^beta         -m --beta --offset --sigma
    fitness                  by a fixed attractiveness alone   -m --sigma
    erdos-renyi              undirected; a thin tail           --mean-degree
    configuration            undirected; any degrees           --gamma or --degrees
    """
    parameters = {name: value for name, value in given.items() if value is not None}
    if extra := sorted(parameters.keys() - _MODELS[model][1]):
        raise click.UsageError(f"The model {model} has no option --{extra[0].replace('_', '-')}.")
    if {"gamma", "degrees"} <= parameters.keys():
        raise click.UsageError("Pass --gamma or --degrees, not both.")
    if times and "m" not in _MODELS[model][1]:
        raise click.UsageError(f"The model {model} does not grow, so its edges have no --times.")
    if out and out.suffix.lower() not in ("", ".txt", ".tsv", ".edges", ".edgelist", ".dat"):
        raise click.UsageError("The output is a plain edge list: name it .tsv, .txt or .edges.")
    network = run(lambda: _build(model, n, rng, parameters))
    # An interrupted file would read as a smaller network, so it appears whole or not at all.
    with replacing(out) if out and str(out) != "-" else click.open_file("-", "wb") as file:
        _write(network, file, times=times)


def _build(model: str, n: int | None, rng: int | None, parameters: dict[str, Any]) -> "Network":
    import hubtail.generate
    from hubtail.formats import read_sample
    from hubtail.powerlaw.laws import PowerLaw

    if "degrees" in parameters:
        parameters["degrees"] = read_sample(parameters["degrees"])
    else:
        n = _NODES if n is None else n
        if model == "configuration":
            gamma = parameters.pop("gamma", 2.5)
            parameters["degrees"] = PowerLaw(alpha=gamma, xmin=1, xmax=max(n - 1, 2), discrete=True)
    if model == "price":
        parameters = {"w": 1.0, "m": 3} | parameters
    return getattr(hubtail.generate, _MODELS[model][0])(n=n, rng=rng, **parameters)


def _write(network: "Network", file: Any, *, times: bool) -> None:
    import polars as pl

    header = [
        f"{'Directed' if network.directed else 'Undirected'} graph",
        *(network.reading.notes if network.reading else ()),
        f"Nodes: {network.n_nodes} Edges: {network.n_edges}",
        "FromNodeId\tToNodeId\tTime" if times else "FromNodeId\tToNodeId",
    ]
    file.write("".join(f"# {line}\n" for line in header).encode())
    edges = pl.DataFrame({"source": network.sources, "target": network.targets})
    if times:
        edges = edges.with_columns(time=pl.Series(network.times).cast(pl.Int32))
    for rows in edges.iter_slices(_ROWS_AT_ONCE):
        text = io.BytesIO()
        rows.write_csv(text, separator="\t", include_header=False)
        file.write(text.getbuffer())
