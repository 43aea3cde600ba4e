"""The tables and the report in an output folder. None replaces anything that differs from it."""

import os
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from pathlib import Path

from hubtail.corpus.store import JOURNAL, MARKER, parse_json
from hubtail.files import refuse_to_replace, write_atomically

SUMMARY, REPORT, EARLIER = "summary.json", "report.html", "earlier"
OUTPUTS = (
    "networks.parquet",
    "sequences.parquet",
    "networks.csv",
    "sequences.csv",
    "profiles.parquet",
    REPORT,
    SUMMARY,  # Moved last, since it says which run the others belong to.
)


def refuse_as_inputs(folder: Path, inputs: Collection[Path]) -> None:
    """No file that a run reads may be one that it writes."""
    refuse_to_replace(*(folder / name for name in (*OUTPUTS, JOURNAL, MARKER)), inputs=inputs)


def set_aside_other_run(folder: Path, fingerprint: str) -> Iterator[str]:
    """Move the outputs of a different run out of the way, and say where they went."""
    if (folder / SUMMARY).exists():
        found = str(parse_json((folder / SUMMARY).read_bytes()).get("fingerprint"))
        if found != fingerprint:
            names = [name for name in OUTPUTS if os.path.lexists(folder / name)]
            place = _keep(folder, names, found[:12] if found.isalnum() else "unknown")
            yield f"The tables of the earlier run are kept in {place}."


def publish(folder: Path, contents: Mapping[str, bytes]) -> Iterator[str]:
    """Write the outputs. One run always gives the same bytes, so any other file was edited."""
    due = [name for name, content in contents.items() if _content(folder / name) != content]
    if edited := [name for name in due if os.path.lexists(folder / name)]:
        place = _keep(folder, edited, "edited")
        yield f"Changed since the last run, and so kept in {place}: {', '.join(edited)}."
    for name in due:
        write_atomically(folder / name, contents[name])


def _keep(folder: Path, names: list[str], title: str) -> Path:
    """Move files to the first place of this title where they would replace nothing but copies."""
    places = (folder / EARLIER / (f"{title}-{n}" if n > 1 else title) for n in count(1))
    place = next(
        place
        for place in places
        if all(_content(place / name) in (None, _content(folder / name)) for name in names)
    )
    place.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).replace(place / name)
    return place


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
