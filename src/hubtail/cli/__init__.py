"""The ``hubtail`` command. Its modules import the numerics only once a command runs."""

import click

from hubtail.cli.analyze import analyze, fit
from hubtail.cli.compare import compare
from hubtail.cli.corpus import corpus
from hubtail.cli.degrees import degrees
from hubtail.cli.demo import demo
from hubtail.cli.generate import generate
from hubtail.cli.growth import growth
from hubtail.cli.running import Program
from hubtail.cli.sweep import sweep
from hubtail.version import __version__


@click.group(
    cls=Program,
    commands=[demo, analyze, degrees, sweep, fit, compare, growth, corpus, generate],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="hubtail")
def main() -> None:
    """Is this network scale-free? Three published methods, and one plain conclusion.

    Start with 'hubtail demo', or 'hubtail analyze FILE'. The exit status is 0 for any finished
    analysis, 1 for input that cannot be analysed, and 2 for wrong usage.
    """
