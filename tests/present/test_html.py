import matplotlib
import pytest

from hubtail.files import write_atomically
from hubtail.present import style


def small_figure():
    with style.journal_style():
        figure = style.new_figure()
        figure.add_subplot().set_title(style.literal(r"net$_$a \alpha"))
    return figure


@pytest.mark.parametrize("file_format", style.FORMATS)
def test_a_figure_has_the_same_bytes_whatever_the_callers_settings(file_format):
    first = style.figure_bytes(small_figure(), file_format, dpi=50)
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30, "savefig.bbox": "tight"}):
        before = matplotlib.rcParams.copy()
        assert style.figure_bytes(small_figure(), file_format, dpi=50) == first
        assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_a_failed_write_names_the_file_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    for path in tmp_path / "taken", tmp_path / "missing" / "report.html":
        with pytest.raises(OSError) as caught:
            write_atomically(path, b"text")
        assert caught.value.filename == str(path)
    assert [path.name for path in tmp_path.rglob("*")] == ["taken"]


def test_the_browser_notices_other_files_and_failing_scripts(tmp_path, open_page, page_faults):
    path = tmp_path / "faulty.html"
    write_atomically(path, b'<img src="other.png"><script>missing()</script>')
    open_page(path)
    assert {"request", "script"} <= {fault.split(":")[0] for fault in page_faults}
    page_faults.clear()
