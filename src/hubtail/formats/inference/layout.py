"""How a text table is laid out: its delimiter, what stands above it, and its header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from hubtail.formats import vocabulary
from hubtail.formats.hints import ROLES, Hints
from hubtail.formats.numerals import ERRORS, MISSING, are_numbers, is_number
from hubtail.formats.table import PREVIEW

MARKS = ("#", "%")
SPACE = " "
"""As a delimiter, any run of spaces and tabs."""

Row = tuple[int, list[str]]
_MAX_TITLES = 20
_SAMPLE = 50
_QUOTE_OR_SPACE = re.compile(r'["\s]')
_PLAIN_NAME = re.compile(r"[^\W\d_][\w .]{0,40}")
_ID_TRAITS = [
    re.compile(trait).search
    for trait in (r"\d", r"[@/:]", r"^[^a-z]*$", "^[^A-Z]*$", "^[A-Z]", " ")
]
"""A digit, the mark of an address, no small letter, no capital, a capital first, or a space."""
_ENOUGH_IDS = 10
"""That so many ids in each of two columns share a trait which the first lacks is no chance."""


@dataclass(frozen=True, kw_only=True)
class Layout:
    delimiter: str
    width: int
    names: list[str] | None
    start: int
    """How many lines come before the data."""
    n_titles: int
    sizes: list[int]
    """Numbers above the table, which should be counts of its nodes or rows."""
    is_ragged: bool = False
    """Whether so many rows do not fit that leaving them out would give another network."""
    preview: list[list[str]]


def split(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """Each record's first line, from 0, and its cells. A quoted cell may span lines."""
    if delimiter != SPACE and not _QUOTE_OR_SPACE.search("".join(lines).replace(delimiter, "")):
        return enumerate(csv.reader(lines, delimiter=delimiter))
    return _split_and_trim(lines, delimiter)


def _split_and_trim(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    if delimiter == SPACE:
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    start = 0
    for cells in reader:
        yield start, list(map(str.strip, cells))
        start = reader.line_num


def pad(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def ids_in(rows: list[list[str]]) -> set[str]:
    return {cell for row in rows if len(row) > 1 for cell in row[:2]}


def mend(cells: list[str], width: int, ids: set[str]) -> list[str]:
    """Split a row that was typed with another delimiter, if it holds numbers or known ``ids``."""
    if len(cells) >= width or cells[0] in ids:
        return cells
    pieces = [piece for cell in cells for piece in re.split(r"[\s,;]+", cell)]
    if len(pieces) != width or not all(pieces):
        return cells
    if all(map(is_number, ids)):  # Among numbers, "Table 1" is a title.
        return pieces if all(map(str.isdecimal, pieces[:2])) else cells
    is_known = any(piece in ids and not piece.isdecimal() for piece in pieces[:2])
    return pieces if is_known else cells


def _count_size_rows(rows: list[list[str]], width: int, hints: Hints) -> int:
    """How many rows at the top hold only whole numbers, and fewer cells than all the others."""
    n_cells = [sum(map(bool, row)) for row in rows[:3]]
    count = next(at for at, n in enumerate([*n_cells, width]) if n >= min(width, 3))
    are_counts = all(re.fullmatch("[0-9]{0,12}", cell) for row in rows[:count] for cell in row)
    # Not the header that pandas writes, nor an edge whose weight is blank.
    are_counts &= all(row[0] and (len(row) < width or not row[1]) for row in rows[:count])
    may_lack_weight = n_cells[0] == 2 and hints.ignores("weight")
    if not (0 < count < 3 and are_counts) or may_lack_weight:
        return 0
    return count if len({len(row) for row in rows[count:]}) == 1 else 0


def has_marks(lines: list[str]) -> bool:
    """Whether there can be a comment among them, which is far quicker to tell than where."""
    return any(map("".join(lines).__contains__, MARKS))


def is_comment(line: str, hints: Hints) -> bool:
    is_marked = line.lstrip(" ").startswith(MARKS)
    return is_marked and hints.comments is not False and not line.startswith(ERRORS)


def find_layout(lines: list[str], hints: Hints) -> Layout:
    """Work out the layout from the first lines of a file."""
    content = lines
    if has_marks(lines):
        content = ["" if is_comment(line, hints) else line for line in lines]
    delimiter = hints.delimiter or _find_delimiter(content, hints)
    rows = list(islice((row for row in split(content, delimiter) if any(row[1])), PREVIEW))
    if not rows:
        return Layout(
            delimiter=delimiter,
            width=0,
            names=None,
            start=len(lines),
            n_titles=0,
            sizes=[],
            preview=[],
        )
    width, share = _commonest([len(cells) for _, cells in rows])
    if share < 1:
        ids = ids_in([cells for _, cells in rows])
        rows = [(line, mend(cells, width, ids)) for line, cells in rows]
    n_sizes = _count_size_rows([cells for _, cells in rows], width, hints)
    sizes = [int(cell) for _, cells in rows[:n_sizes] for cell in cells if cell]
    rows = rows[n_sizes:]
    top, has_header = _find_top(rows, lines, hints)
    line, first = rows[top]
    body = [cells for _, cells in rows[top + has_header :]]
    names: list[str] | None
    if has_header:
        names = ["", *first] if _omits_corner(first, body, lines[line]) else first
        start = line + 1 + sum(cell.count("\n") for cell in first)
        width = len(names)
    else:
        names, start = _commented_header(lines[:line], delimiter, width, hints), line
    uneven = [cells for cells in body if len(cells) != width]
    n_misfits = sum(any(c[width:]) or (delimiter == SPACE and len(c) < width) for c in uneven)
    return Layout(
        delimiter=delimiter,
        width=width,
        names=names,
        start=start,
        n_titles=n_sizes + top,
        sizes=sizes,
        is_ragged=n_misfits > max(2, len(body) / 10),
        preview=[cells if len(cells) == width else pad(cells, width) for cells in body],
    )


def _commonest(widths: list[int]) -> tuple[int, float]:
    """The commonest width (of equals, the latest) and its share."""
    width, count = Counter(reversed(widths)).most_common(1)[0]
    return width, count / len(widths)


def _find_delimiter(content: list[str], hints: Hints) -> str:
    """The first of tab, semicolon, comma and bar that gives the most even rows; else spaces."""
    lines = list(islice((line for line in content if line.strip(" \t,;")), _SAMPLE))
    text = "\n".join(lines)
    if declared := re.match(r'"?sep=([\t;,|])', text):  # Excel's convention.
        return declared[1]
    unquoted = re.sub(r'(?m)(?:^|(?<= ))"[^"\n]*"(?= |$)', "", text)
    best, best_score = SPACE, (False, 0.0)
    for delimiter in "\t;,|":
        if delimiter not in unquoted or _is_incidental(delimiter, lines, hints):
            continue
        rows = [cells for _, cells in split(lines, delimiter)]
        width, share = _commonest([len(cells) for cells in rows])
        splits = 2 * sum(len(cells) - cells.count("") > 1 for cells in rows) >= len(rows)
        if width > 1 and (splits, share) > best_score:
            best, best_score = delimiter, (splits, share)
    if best != SPACE and best_score < (True, 0.8) and (SPACE in text or "\t" in text):
        width, share = _commonest([len(cells) for _, cells in split(lines, SPACE)])
        glued = any(cell.endswith(best) for cell in lines[-1].split()[:-1])
        if width > 1 and not glued and (True, share) > best_score:
            return SPACE
    return best


def _is_incidental(delimiter: str, lines: list[str], hints: Hints) -> bool:
    """Whether it does not split the rows, as in ``a b 0,5`` and ``1 2<tab>0.5``."""
    if delimiter == "," and hints.decimal == ",":
        return not any('"' in line for line in lines)
    if delimiter == "," and vocabulary.find("value", lines[:1]) == 0 and "," not in lines[0]:
        return all(is_number(line.strip()) for line in lines[1:])
    if delimiter not in ",\t" or SPACE not in lines[-1].strip():
        return False
    if delimiter == "," and re.fullmatch(r"[^\d\s]*,[^\d\s]+|,0", lines[0]):  # A header.
        return False
    rows = [line.split() for line in lines[1:] or lines]
    cells = (cell for row in rows for cell in row if delimiter == "\t" or "," in cell)
    return len({len(row) for row in rows}) == 1 and all(map(is_number, cells))


def _find_top(rows: list[Row], lines: list[str], hints: Hints) -> tuple[int, bool]:
    """The table's first row, below any titles, and whether it is a header."""
    cells = [row for _, row in rows[: _MAX_TITLES + _SAMPLE]]
    top = None
    for at, row in enumerate(cells[:_MAX_TITLES]):
        line, body = rows[at][0], cells[at + 1 :]
        # Below rows that could be data, familiar names need more to show that they are a header.
        if top is not None and any(map(is_number, row)):
            break
        stands_out = top is None or not lines[line - 1].strip(' \t,;"') or _heads_numbers(row, body)
        if stands_out and _names_roles(row, body, hints):
            return at, hints.header is not False
        before_gap = bool(body) and rows[at + 1][0] > line + 1
        if top is None and not _is_title(row, body, lines[line], before_gap):
            top = at
    top = top or 0
    if hints.header is not None:
        return top, hints.header
    row, body = cells[top], cells[top + 1 :]
    # An edge with a spoilt weight has text above numbers too, but its nodes recur.
    recurs = len(row) == 3 and any(row[0] in o[:2] or o[1:2] == row[1:2] for o in body)
    is_header = (_heads_numbers(row, body) and not recurs) or _heads_matrix(row, body)
    # Columns that have no names are numbered by pandas.
    is_header |= row[:2] == ["0", "1"] and vocabulary.are_serial(row) and _are_names(body)
    is_header |= _heads_ids(row, body)
    return top, is_header or _omits_corner(row, body, lines[rows[top][0]])


def _heads_ids(row: list[str], body: list[list[str]]) -> bool:
    """Whether a row's first two cells are plain words that are unlike the ids below them."""
    if len(row) < 2 or len(body) < 3 or not ids_in(body).isdisjoint(filter(None, row[:2])):
        return False
    if row[-1] == "0" and (vocabulary.find_ends(row[:-1], surely=True) or row[:-1] == ["", ""]):
        return True  # A stacked frame, whose values pandas names 0.
    if any(map(is_number, row)) or not all(_PLAIN_NAME.fullmatch(cell) for cell in row[:2]):
        return False
    if vocabulary.are_column_names(row[:2]) or vocabulary.find_arrow(*row[:2]):
        return True
    columns = [[other[at] for other in body if at < len(other)] for at in (0, 1)]
    return len(body) >= _ENOUGH_IDS and all(
        any(not trait(name) and all(map(trait, ids)) for trait in _ID_TRAITS)
        for name, ids in zip(row, columns, strict=False)
    )


def _are_names(body: list[list[str]]) -> bool:
    return bool(body) and not any(is_number(cell) for row in body for cell in row[:2])


def _is_title(row: list[str], body: list[list[str]], line: str, before_gap: bool) -> bool:
    filled = [cell for cell in row if cell]
    if not body or all(map(is_number, filled)) or _omits_corner(row, body, line):
        return False
    if filled[0] in ids_in(body):  # An edge that lacks an end.
        return False
    is_label = filled[0].endswith(":") and not body[-1][0].endswith(":")
    if is_label or (len(filled) == 1 < sum(map(bool, body[-1])) and row[0]):
        return True
    # Above rows of numbers, text is a title if it does not fit the columns, or if a gap and then
    # a header follow.
    last = [cell for cell in body[-1] if cell]
    if is_number(filled[0]) or not all(map(is_number, last)):
        return False
    return (bool(row[0]) and len(filled) not in (len(last), len(body[-1]))) or (
        before_gap and _heads_numbers(body[0], body[1:])
    )


def _names_roles(row: list[str], body: list[list[str]], hints: Hints) -> bool:
    """Whether a row holds names that the user gave or that we know, and is unlike those below."""
    if any(map(is_number, row)):
        return False
    given = [hints.named(role) for role in ROLES] + [hints.column]
    keys = [vocabulary.key(cell) for cell in row]
    if any(isinstance(n, str) and not n.isdigit() and vocabulary.key(n) in keys for n in given):
        return True
    if vocabulary.find_histogram(row):
        return _heads_numbers(row, body) or not body
    if _heads_numbers(row, body):
        names_values = len(row) == 1 and vocabulary.find("value", row) == 0
        return names_values or vocabulary.find_ends(row) is not None
    if not (ends := vocabulary.find_ends(row, surely=True)):
        return False
    if (keys[ends[0]], keys[ends[1]]) in (("source", "target"), ("from", "to")):
        return True
    # "u v" above "v w" is an edge, and so is "node1 node2" above "node3 node4".
    names = {_stem(row[end]) for end in ends}
    below = {_stem(other[end]) for other in body for end in ends if end < len(other)}
    return not names & below if body else all(len(key) > 1 and key.isalpha() for key in keys)


def _stem(name: str) -> str:
    return re.sub(r"(?<=.)([0-9]+|(?<![A-Z])[A-Z]|(?<![A-Za-z])[a-z])$", "", name[:200])


def _heads_matrix(row: list[str], body: list[list[str]]) -> bool:
    """Whether a row labels the columns of a matrix, though it may hold numbers."""
    if len(row) < 3 or not body:
        return row == ["", "0"]  # A series, as pandas writes it.
    corner, *labels = row
    for skip in range(2, min(len(row) - 3, 4) + 1):  # Below more corner cells, more labels.
        if all(row[skip:]) and not any(map(is_number, row[:skip])):
            below = [[other[at] for other in body if at < len(other)] for at in range(skip)]
            if not any(row[:skip]) or (len(body) > 2 and row[skip:][: len(body)] in below):
                return True
    if not is_number(corner):
        firsts = [other[0] for other in body]
        repeats_them = len(firsts) > 2 and firsts == labels[: len(firsts)]
        return all(labels) and all(firsts) and (not corner or repeats_them)
    counts_up = vocabulary.are_serial(row) and all(map(str.isdigit, row))
    are_ids = len(set(row)) == len(row) > 9 and all(map(str.isdigit, row))
    if are_ids and all(2 * len(set(other)) < len(row) == len(other) for other in body):
        return True  # Cells of a matrix would repeat, as they do below.
    is_binary = all(cell in ("0", "1") for other in body for cell in other[1:])
    return counts_up and (len(row) > 4 or (is_binary and len(body) == len(row)))


def _heads_numbers(row: list[str], body: list[list[str]]) -> bool:
    """Whether there are columns of numbers, and this row has text in each of them."""
    found = False
    for at, cell in enumerate(row[:_SAMPLE]):
        below = [other[at] for other in body[:10] if at < len(other)]
        if cell not in MISSING and are_numbers(below):
            if is_number(cell) or cell.lower() in ("inf", "-inf", "infinity"):
                return False
            found = True
    return found


def _omits_corner(row: list[str], body: list[list[str]], line: str) -> bool:
    """Whether this is a header as R writes it, with no cell above the names of the rows."""
    if not body or any(len(other) != len(row) + 1 for other in body):
        return False
    labels = [other[0] for other in body]
    # Words with spaces between them could as well be a title.
    are_names = vocabulary.find_ends(row) or (len(row) > 1 and SPACE.join(row) != line.strip())
    numbered = are_names and all(map(str.isdigit, labels)) and vocabulary.are_serial(labels)
    numbered = numbered and not any(map(is_number, row))
    quoted = line.startswith('"') and len(set(labels)) == len(labels)
    return bool(numbered) or quoted or (len(body) > 1 and labels == row[: len(body)])


def _commented_header(
    above: Sequence[str], delimiter: str, width: int, hints: Hints
) -> list[str] | None:
    """The names in the last comment above the data, if they fit the columns."""
    comments = [line for line in above if is_comment(line, hints)]
    if not comments or hints.header is False:
        return None
    text = comments[-1].lstrip("#% ")
    for names in (next(split([text], delimiter))[1], text.split()):
        known = _names_roles(names, [["0"] * width], hints) or vocabulary.are_two_kinds(names)
        is_tabbed = delimiter == "\t" and text.count("\t") == width - 1 > 0
        if len(names) == width and (known or (is_tabbed and not any(map(is_number, names)))):
            return names
    return None
