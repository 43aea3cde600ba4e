"""From a path or an open file to bytes and text: archives, decompression, decoding and limits."""

from hubtail.formats.source.stream import HEAD, Source

__all__ = ["HEAD", "Source"]
