"""The sizes past which an input is refused, quickly and with a message."""

MAX_BYTES = 32 * 2**30
"""Of an input, after decompression."""

MAX_BYTES_AT_ONCE = 4 * 2**30
"""Of an input that cannot be read in pieces, such as JSON, a workbook or standard input."""

MAX_EXPANSION = 2_000
"""Decompressed bytes for each stored byte. Networks give 3 to 30, and sparse matrices hundreds."""

FREE_EXPANSION = 256 * 2**20
"""Up to this many decompressed bytes, any expansion is allowed."""

MAX_LINE = 64 * 2**20
"""Characters in one line of a table."""

MAX_PREAMBLE = 1_000_000
"""Lines of comment above a table."""

MAX_NODES = 200_000_000
"""That a header may declare. Each costs memory even if it has no edge."""

MAX_ISOLATES = 5_000_000
"""Declared nodes beyond the two that each edge can name. A tiny file must not cost gigabytes."""

MAX_LAYERS = 100_000
"""Each layer has degree sequences of its own."""

MAX_DEPTH = 200
"""Of nested lists or elements."""

MAX_CELLS = 100_000_000
"""In the rectangle that a sheet of a workbook spans."""

FREE_CELLS = 2_600_000
"""Up to this many, the rectangle may be as empty as it likes."""

MAX_EMPTINESS = 1_000
"""Cells in a larger rectangle for each that is filled. A matrix with blanks for 0 has hundreds."""
