from matplotlib.figure import Figure

from hubtail.present import style


def embedded(size):
    with style.journal_style():
        figure = Figure(figsize=(3, 2), layout="constrained")
        ax = figure.add_subplot(xscale="log", xlim=(1, 1000))
        ax.set_xlabel(r"Degree $x$", fontsize=size)
        ax.set_title("The same words", fontsize=size)
    return style.embed(figure)


def test_sharing_typeset_text_among_figures_changes_none_of_them(monkeypatch):
    shared = [embedded(size) for size in (8, 14, 8)]
    monkeypatch.setattr(style._SharedText, "draw", lambda *_: None)
    assert shared == [embedded(size) for size in (8, 14, 8)]
    assert shared[0] != shared[1]
