import inspect
import math

import click

from verification import all_checks


@click.command()
@click.argument("names", nargs=-1)
@click.option("--quick", is_flag=True, help="Run only the small slice that CI runs.")
def main(names: tuple[str, ...], quick: bool) -> None:
    """Run the checks NAMES, or 'all'. With no name, list them."""
    checks = all_checks()
    if not names:
        for name, function in checks.items():
            click.echo(f"{name:32}{inspect.getdoc(function) or ''}")
    if unknown := set(names) - {*checks, "all"}:
        raise click.UsageError(f"No such check: {', '.join(sorted(unknown))}.")
    failures = 0
    for name in checks if "all" in names else names:
        click.echo(f"## {name}")
        for found in checks[name](quick):
            verdict = ""
            if math.isfinite(found.low) or math.isfinite(found.high):
                verdict = f"[{found.low:.4g}, {found.high:.4g}] {'ok' if found.passed else 'FAIL'}"
            failures += not found.passed
            click.echo(f"{found.label:64} {found.value:10.4g}  {verdict}  {found.note}".rstrip())
    raise SystemExit(1 if failures else 0)


main()
