"""A compiled pass over the plain XML that programs write, which stops at anything else.

Plain means whole elements with ASCII names, quoted attributes, text, comments and CDATA. Where it
stops, whether at a fault or at rarer XML, the real parser takes over. That is also its twin.
"""

import numpy as np
from numpy.typing import NDArray

from hubtail.compiled import allocating_kernel, inner_kernel

Bytes = NDArray[np.uint8]
Table = NDArray[np.int32]

OTHER, START, NO_NAME = 0, 1, -1
"""States in the tree of names: an unknown name, no letter yet, and a byte that ends the name."""
UNUSED, WANTED, REFUSED = -1, -2, -3
"""What a name means as an attribute. As an element, it has the depth at which it may stand."""

_LESS, _GREATER, _SLASH, _EQUALS, _BANG, _DASH, _BRACKET, _AMPERSAND = b"<>/=!-]&"
_QUOTE, _APOSTROPHE, _SPACE, _TAB, _LINE_END = b"\"' \t\n"
_CDATA = np.frombuffer(b"<![CDATA[", np.uint8)


@allocating_kernel
def scan(
    xml: Bytes, at: int, names: Table, meanings: Table, n_levels: int, deepest: int
) -> tuple[int, Table, Table, Bytes]:
    """Read elements that stand side by side from ``at``. ``xml`` must end in a zero byte.

    Return where the last whole one ends; for each element in the first ``n_levels``, its name, its
    outermost element, and the range of its text; for each of their wanted attributes, its element,
    name and range; and the text.
    """
    elements = np.empty(((xml.size - at) // 3, 4), np.int32)
    attributes = np.empty(((xml.size - at) // 5, 4), np.int32)
    text = np.empty(xml.size - at, np.uint8)
    name_starts, rows = np.empty(deepest, np.int64), np.empty(deepest, np.int64)
    depth = n_elements = n_attributes = n_text = 0
    whole = at, 0, 0
    while True:
        while xml[at] != _LESS and _is_allowed(xml[at]):
            if xml[at] == _GREATER and xml[at - 1] == _BRACKET:
                break
            text[n_text] = xml[at]
            n_text += depth > 1
            at += 1
        if xml[at] != _LESS:
            break
        if xml[at + 1] == _BANG:
            at, n_text = _skip_section(xml, at, text, n_text)
            if at < 0:
                break
            continue

        if xml[at + 1] == _SLASH:
            at = _end_tag(xml, at + 2, name_starts[depth - 1], names) if depth else -1
        else:
            start = at + 1
            at, name = _name(xml, start, names)
            is_kept = depth < n_levels
            if at < 0 or depth == deepest or (is_kept and meanings[name, 0] != depth):
                break
            name_starts[depth], rows[depth] = start, n_elements
            if is_kept:
                elements[n_elements, 0], elements[n_elements, 1] = name, rows[0]
                elements[n_elements, 2] = n_text
                n_elements += 1
            owner = rows[depth] if is_kept else -1
            at, n_attributes = _attributes(
                xml, at, names, meanings, owner, attributes, n_attributes
            )
            depth += 1
            if at >= 0 and xml[at] == _GREATER:
                at += 1
                continue
            at = at + 1 if at >= 0 and xml[at] == _SLASH else -1
        if at < 0 or xml[at] != _GREATER:
            break
        at, depth = at + 1, depth - 1
        if depth < n_levels:
            elements[rows[depth], 3] = n_text
        if depth == 0:
            whole = at, n_elements, n_attributes
    return whole[0], elements[: whole[1]], attributes[: whole[2]], text


@inner_kernel
def _is_allowed(byte: int) -> bool:
    return byte >= _SPACE or _TAB <= byte <= _LINE_END


@inner_kernel
def _name(xml: Bytes, at: int, names: Table) -> tuple[int, int]:
    """Where a name ends, or -1 if there is none, and its state."""
    state = names[START, xml[at]]
    if state == NO_NAME:
        return -1, state
    while names[state, xml[at + 1]] != NO_NAME:
        state, at = names[state, xml[at + 1]], at + 1
    return at + 1, state


@inner_kernel
def _after_space(xml: Bytes, at: int) -> int:
    while xml[at] == _SPACE or _TAB <= xml[at] <= _LINE_END:
        at += 1
    return at


@inner_kernel
def _end_tag(xml: Bytes, at: int, opening: int, names: Table) -> int:
    """The place after the name that is also at ``opening``, or -1."""
    while names[OTHER, xml[opening]] != NO_NAME:
        if xml[at] != xml[opening]:
            return -1
        at, opening = at + 1, opening + 1
    return _after_space(xml, at)


@inner_kernel
def _attributes(
    xml: Bytes, at: int, names: Table, meanings: Table, owner: int, found: Table, count: int
) -> tuple[int, int]:
    """The place after a tag's attributes, or -1, and the new count of those found."""
    while True:
        start = _after_space(xml, at)
        if start == at or names[START, xml[start]] == NO_NAME:
            return start, count
        at, name = _name(xml, start, names)
        if xml[at] != _EQUALS or (xml[at + 1] != _QUOTE and xml[at + 1] != _APOSTROPHE):
            return -1, count
        quote = xml[at + 1]
        start = at = at + 2
        while xml[at] != quote:
            if xml[at] == _LESS or not _is_allowed(xml[at]):
                return -1, count
            at += 1
        if owner >= 0 and meanings[name, 1] == REFUSED:
            return -1, count
        if owner >= 0 and meanings[name, 1] == WANTED:
            found[count, 0], found[count, 1] = owner, name
            found[count, 2], found[count, 3] = start, at
            count += 1
        at += 1


@inner_kernel
def _skip_section(xml: Bytes, at: int, text: Bytes, n_text: int) -> tuple[int, int]:
    """The place after a comment or a CDATA section, or -1, and the new length of the text."""
    is_comment = xml[at + 2] == _DASH and xml[at + 3] == _DASH
    for place in range(0 if is_comment else _CDATA.size):
        if xml[at + place] != _CDATA[place]:
            return -1, n_text
    at, mark = (at + 4, _DASH) if is_comment else (at + _CDATA.size, _BRACKET)
    while xml[at] != mark or xml[at + 1] != mark:
        # In the text, an ampersand would be taken for the start of a reference.
        if xml[at] == _AMPERSAND or not _is_allowed(xml[at]):
            return -1, n_text
        text[n_text] = xml[at]
        at, n_text = at + 1, n_text + (not is_comment)
    return (at + 3 if xml[at + 2] == _GREATER else -1), n_text


@allocating_kernel
def joined(data: Bytes, ranges: Table, is_attribute: bool) -> Bytes:
    """Some ranges of bytes, each followed by a zero. In an attribute, all spaces are alike."""
    size = 0
    for row in range(len(ranges)):
        size += ranges[row, 3] - ranges[row, 2] + 1
    result, size = np.empty(size, np.uint8), 0
    for row in range(len(ranges)):
        for at in range(ranges[row, 2], ranges[row, 3]):
            result[size] = max(data[at], _SPACE) if is_attribute else data[at]
            size += 1
        result[size] = 0
        size += 1
    return result
