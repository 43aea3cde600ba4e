import hashlib
import io
import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from xopen import xopen

import hubtail as ht
from hubtail.formats.source import limits, stream
from tests.formats.tables import degrees, read_text, refusal

TEXT = "from,to\nRené,Renè\nRenè,Zoë\n"
LONG = "".join(f"{at} {at // 2}\n" for at in range(1, 20_000)).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_keep_names_apart(encoding, end):
    network = read_text(TEXT.replace("\n", end).encode(encoding))
    assert (degrees(network), network.reading.columns["source"]) == ([1, 1, 2], "from")


def test_utf_16_without_a_mark_needs_the_option():
    assert "--encoding utf-16-le" in refusal(TEXT.encode("utf-16-le"))
    assert degrees(read_text(TEXT.encode("utf-16-le"), encoding="utf-16-le")) == [1, 1, 2]


@pytest.mark.parametrize("size", [7, 64, 1001])
def test_a_piece_may_end_anywhere(size, monkeypatch):
    rows = "".join(f'"é\r\n{at}",é{at // 2}\r\n' for at in range(100))
    monkeypatch.setattr(stream, "HEAD", 16)
    monkeypatch.setattr(stream, "_CHUNK", size)
    assert degrees(read_text("from,to\r\n" + rows)) == [1] * 100 + [2] * 50


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compression(suffix, tmp_path):
    path = tmp_path / f"edges.txt.{suffix}"
    with xopen(path, "wb", threads=0) as file:
        file.write(LONG)
    data = path.read_bytes()
    network = ht.read(path.rename(tmp_path / "misnamed.txt"))
    assert network.n_nodes == 20_000
    assert network.reading.sha256 == hashlib.sha256(data).hexdigest()
    for cut in (20, len(data) // 2, len(data) - 3):
        assert "cut short" in refusal(data[:cut])


def test_a_file_that_a_browser_unpacked_keeps_its_name(tmp_path):
    (tmp_path / "edges.gz").write_bytes(LONG)
    assert ht.read(tmp_path / "edges.gz").n_nodes == 20_000


def archive(kind, files):
    packed = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
            for name, data in files.items():
                zipped.writestr(name, data)
    else:
        with tarfile.open(fileobj=packed, mode=f"w:{kind}") as tar:
            for name, data in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(data)
                tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


@pytest.mark.parametrize("kind", ["zip", "", "gz", "bz2"])
def test_archives(kind):
    data = archive(kind, {"x/README.x": b"About", "x/citations.txt": LONG, "x/meta.x": b"name: x"})
    assert read_text(data).n_nodes == 20_000
    assert "cut short" in refusal(data[: len(data) // 2])
    assert "a.csv, b.csv" in refusal(archive(kind, {"a.csv": b"1 2", "b.csv": b"1 2"}))


@pytest.mark.parametrize("kind", ["zip", "gz"])
def test_the_limit_on_decompressed_size(kind, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 2**17)
    monkeypatch.setattr(limits, "MAX_EXPANSION", 10)
    assert "limit" in refusal(archive(kind, {"edges": b"1 2\n" * 2**16}))


def test_what_is_not_a_table(tmp_path):
    for path, says in [(tmp_path / "absent", "no such file"), (tmp_path, "folder")]:
        with pytest.raises(ht.InputError, match=says):
            ht.read(path)
    assert "empty" in refusal(" \n")
    assert "binary" in refusal(bytes(range(256)))
    assert "line 20000" in refusal(LONG + bytes(100))


@pytest.mark.skipif(not os.path.exists("/dev/fd"), reason="needs /dev/fd")  # noqa: PTH110
def test_standard_input_and_pipes(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LONG)))
    assert ht.read("-").n_nodes == 20_000
    out, into = os.pipe()
    os.write(into, b"1 2\n2 3\n")
    os.close(into)
    assert ht.read(f"/dev/fd/{out}").n_nodes == 3
    os.close(out)


def test_only_what_is_needed_is_imported():
    script = """
import io, sys, hubtail.formats
assert "numpy" not in sys.modules
hubtail.read(io.StringIO("degree,count\\n1,5\\n2,3"))
assert "polars" not in sys.modules
hubtail.read(io.StringIO("a,b\\nb,c"))
assert not {"pandas", "networkx", "igraph", "pyarrow"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
