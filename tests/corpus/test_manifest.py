import unicodedata

import pytest
import xlsxwriter

import hubtail as ht
from hubtail.corpus.manifest import read_manifest

CLEAN = "path,network,domain,directed\nin/a b.txt,007,Société,yes\nc.txt,007,,\nd.txt,,Web,no\n"
EXPECTED = [
    ("in/a b.txt", "007", "Société", {"directed": True}),
    ("c.txt", "007", "Société", {}),
    ("d.txt", "d.txt", "Web", {"directed": False}),
]


@pytest.fixture
def read(tmp_path):
    def read(content, **hints):
        path = tmp_path / "manifest.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_manifest(path, hints)

    return read


def described(listing):
    return [(entry.label, entry.network, entry.domain, entry.hints) for entry in listing.entries]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").replace("/", "\\"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        "Networks for the paper,,,\n,,,\n" + CLEAN + ",,,\n\n",
        "# Made by a script\n" + CLEAN,
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("path,network,domain,directed", "File name,Network,DOMAIN,Directed"),
        CLEAN.replace("yes", "TRUE").replace("no\n", "0\n"),
        CLEAN.replace("007,,", "007,NA,NA"),
        CLEAN.replace("007,,", "007"),
        CLEAN.replace("007,,", "007,société,"),
        "".join(f"{at or ''},{line}\n" for at, line in enumerate(CLEAN.splitlines())),
    ],
)
def test_a_manifest_is_read_as_people_save_it(read, content):
    listing = read(content)
    assert (described(listing), listing.notes) == (EXPECTED, [])


def test_a_workbook_is_a_manifest_too(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "manifest.xlsx") as book:
        sheet = book.add_worksheet()
        for at, line in enumerate(CLEAN.splitlines()):
            sheet.write_row(at, 0, [{"yes": True, "no": False}.get(c, c) for c in line.split(",")])
    assert described(read_manifest(tmp_path / "manifest.xlsx", {})) == EXPECTED


def test_paths_start_at_the_manifest(read, tmp_path):
    decomposed = tmp_path / unicodedata.normalize("NFD", "é.txt")
    decomposed.touch()
    entries = read(f"path\nmy first net.txt\nx\\xe1.txt\né.txt\n{tmp_path}/far.txt\n").entries
    expected = ["my first net.txt", "x/xe1.txt", decomposed, "far.txt"]
    assert [entry.path for entry in entries] == [tmp_path / name for name in expected]


def test_a_path_is_taken_as_written_before_any_look_alike(read, tmp_path):
    names = ["網１.txt", "網1.txt", "at 9\u202fAM.txt", "net2.txt"]
    for name in names:
        (tmp_path / name).touch()
    rows = "".join(f"{name},ｙｅｓ\n" for name in [*names[:3], "net２.txt"])
    entries = read(f"path,directed\n{rows}").entries
    assert [entry.path for entry in entries] == [tmp_path / name for name in names]
    assert all(entry.hints == {"directed": True} for entry in entries)


def test_cells_override_the_hints_for_all_files(read, tmp_path):
    listing = read("path,weight,nodes,notes\na,3.0,n.csv,x\nb,None,,\nc,,,\n", weight="w")
    assert [entry.hints for entry in listing.entries] == [
        {"nodes": str(tmp_path / "n.csv"), "weight": "3"},
        {"weight": "none"},
        {"weight": "w"},
    ]


def test_a_threshold_may_have_a_decimal_comma_or_wide_digits(read):
    entries = read("path;min_weight\na;1,5\nb;0,125\nc;１．５\nd;700\n").entries
    assert [entry.hints["min_weight"] for entry in entries] == [1.5, 0.125, 1.5, 700]
    with pytest.raises(ht.InputError, match=r"line 2: min_weight .*1,500"):
        read("path;min_weight\na;1,500\n")


def test_other_columns_are_carried_with_their_types_and_never_hide_ours(read):
    listing = read(
        "path,category,year,depth,plot,release,=site\n"
        "a,wet,1999,0.5,007,1.1,Zu\u0308rich\nb,NA,2004,12,8,1.10,Z\xfcrich\n"
    )
    assert listing.carried == {
        "manifest_category": str,
        "year": int,
        "depth": float,
        "plot": str,
        "release": str,
        "=site": str,
    }
    assert [list(entry.carried.values()) for entry in listing.entries] == [
        ["wet", 1999, 0.5, "007", "1.1", "Zürich"],
        [2004, 12.0, "8", "1.10", "Zürich"],
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "the file is empty"),
        ("path,network\n", "lists no files"),
        ("a.txt,one\nb.txt,two\n", "a column named 'path'"),
        ("path,network\na.txt,one\n,two\n", "line 3: this row has no path"),
        ("path,directed\na.txt,maybe\n", "line 2: the column 'directed' takes yes or no"),
        ("path,format\na.txt,docx\n", "line 2: .*format"),
        ("path,netwrok\na.txt,one\n", "Did you mean 'network'"),
        ("path,Path\na.txt,b.txt\n", "two columns are named 'path'"),
        ("path,network\na.txt,one\n./a.txt,one\n", "line 3: .* already on line 2"),
        ("path,sheet\na.xlsx,1\na.xlsx,2\n", "line 3: .* already on line 2"),
        ("path,network,domain\na,n,Web\nb,n,Food\n", "line 3: .* 'Food' here, but 'Web'"),
        ("path,network\na,Net 1\nb,net  1\n", "line 3: .*may be one or two"),
        ("path,network\na,NA\nb,NA\n", "line 2: .*may be a name or a missing value"),
        ("path,network\na.txt,one\nb,c.txt,two\nd.txt,x\n", "line 3: .*Correct the manifest"),
        (
            "path,network\na.txt,one\n#b.txt,two\n",
            "line 3: .*may be a comment.*Correct the manifest",
        ),
        (CLEAN.encode("cp1252"), "line 2: .*not in UTF-8"),
    ],
)
def test_a_faulty_manifest_names_its_fault(read, content, words):
    with pytest.raises(ht.InputError, match=words) as refusal:
        read(content)
    assert "command line" not in str(refusal.value)
