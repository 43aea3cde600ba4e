"""What the names of an edge table's columns say about direction."""

from hubtail.formats import vocabulary
from hubtail.formats.table import Table


def named_direction(table: Table, roles: dict[str, int]) -> bool | None:
    """True for ends such as citing and cited, False for molecules that bind, and else None."""
    if names := table.header:
        ends = names[roles["source"]], names[roles["target"]]
        if vocabulary.find_arrow(*ends):
            return True
        if vocabulary.are_partners(*ends):
            return False
    # IntAct's files often come without their header.
    is_mitab = table.preview and any(cell.startswith("psi-mi:") for cell in table.preview[0])
    return False if is_mitab else None
