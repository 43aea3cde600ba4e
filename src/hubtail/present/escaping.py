"""Keep users' text as text."""


def printable(text: str) -> str:
    r"""Spell out control characters, so that a name from a file cannot steer a terminal.

    >>> print(printable("café\x1b[2J"))
    café\x1b[2J
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def printable_lines(text: str) -> str:
    """As ``printable``, but line breaks are kept."""
    return "\n".join(map(printable, text.split("\n")))
