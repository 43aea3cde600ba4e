import hubtail as ht
from tests.present import results


def test_an_analysis_shows_its_conclusion_and_a_part_its_numbers(tmp_path, open_page):
    analysis, sample = results.network(), results.continuous()
    main = analysis.main
    expected = [
        (analysis, analysis.answer),
        (sample, f"{sample.fit.alpha:.2f}"),
        (results.truncated(), "no far tail"),
        (main, f"{main.mean:.6g}"),
        (main.fit, f"{main.fit.alpha:.6g}"),
        (main.fit.scan(), f"{main.fit.scan().xmin.size} values"),
        (main.fit.law, f"alpha: {main.fit.alpha:.6g}"),
        (main.goodness_of_fit, f"{main.goodness_of_fit.pvalue:.6g}"),
        (main.comparisons["cutoff"], f"{main.comparisons['cutoff'].ratio:.6g}"),
        (sample.intervals, f"{sample.intervals.alpha[1]:.6g}"),
        (main.price, main.price.reason),
        (main.tail_index, main.tail_index.reason),
        (main.judgement, main.reason),
        (analysis.taxonomy, analysis.taxonomy.reason),
        (analysis.input, "6000"),
        *((each, each.name) for each in results.layered(3).sequences),
    ]
    cells = "".join(f"<section>{result._repr_html_()}</section>" for result, _ in expected)
    (tmp_path / "cells.html").write_text(f'<meta charset="utf-8">{cells}', encoding="utf-8")
    page = open_page(tmp_path / "cells.html")
    for shown, (_, text) in zip(page.locator("section").all_inner_texts(), expected, strict=True):
        assert text in shown
    assert results.MARKUP in page.inner_text("body")
    assert page.locator("script, style, img").count() == 0


def test_showing_a_test_does_not_draw_its_replicates_again(monkeypatch):
    test = ht.fit([1, 1, 1, 2, 2, 5]).goodness_of_fit(20, rng=1, workers=1)
    monkeypatch.delattr(type(test), "null_distribution")
    assert "pvalue" in test._repr_html_()
