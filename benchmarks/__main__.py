import inspect
import multiprocessing
import pkgutil
import resource
from importlib import import_module
from pathlib import Path

import click

from benchmarks.harness import BENCHMARKS, Timing


def table_row(timing: Timing) -> str:
    peak = timing.peak_bytes or 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peer = ratio = target = ""
    if timing.peer_seconds is not None:
        speedup = timing.peer_seconds / timing.seconds
        peer, ratio = f"{timing.peer}: {timing.peer_seconds:.3g} s", f"{speedup:,.1f}×"
        if timing.target:
            target = f"{timing.target:g}×" + ("" if speedup >= timing.target else ", missed")
    elif timing.target:
        target = f"{timing.target:g} s" + ("" if timing.seconds <= timing.target else ", missed")
    cells = timing.job, f"{timing.seconds:.3g} s", peer, ratio, target, f"{peak / 1e6:,.0f} MB"
    return f"| {' | '.join(cells)} |"


def run(name: str) -> None:
    for timing in BENCHMARKS[name]():
        click.echo(table_row(timing))


@click.command()
@click.argument("names", nargs=-1)
def main(names: tuple[str, ...]) -> None:
    """Run the benchmarks NAMES, or 'all', and print a Markdown table. With no name, list them."""
    if not names:
        for name, function in BENCHMARKS.items():
            click.echo(f"{name:32}{inspect.getdoc(function) or ''}")
        return
    if unknown := set(names) - {*BENCHMARKS, "all"}:
        raise click.UsageError(f"No such benchmark: {', '.join(sorted(unknown))}.")
    click.echo("| Job | hubtail | Peer | Ratio | Target | Peak memory |\n" + "|---" * 6 + "|")
    failures = 0
    for name in BENCHMARKS if "all" in names else names:
        # A process each, so that peak memory belongs to one benchmark.
        process = multiprocessing.get_context("fork").Process(target=run, args=(name,))
        process.start()
        process.join()
        failures += process.exitcode != 0
    raise SystemExit(1 if failures else 0)


for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
    if module.name.startswith("bench_"):
        import_module(f"benchmarks.{module.name}")
main()
