"""The points and curves are the result's numbers, worked out here from their definitions."""

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats

import hubtail as ht
from hubtail.powerlaw.laws import Lognormal, Poisson, PowerLaw
from hubtail.present import style
from hubtail.present.plots import histogram, kinds_of, save_figure
from tests.present import results


def drawn(result, **options):
    ax = Figure().add_subplot()
    assert result.plot(ax, **options) is ax
    return ax


def line(ax, gid):
    (found,) = (line for line in ax.lines if line.get_gid() == gid)
    return np.asarray(found.get_xdata(), float), np.asarray(found.get_ydata(), float)


def joined(ax, *gids):
    x, y = np.hstack([line(ax, gid) for gid in gids])
    return x[x.argsort(kind="stable")], y[x.argsort(kind="stable")]


def labels(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_points_are_shares_of_the_whole_sample_with_its_zeros():
    analysis, data = results.network(), results.degrees().to_array()
    assert (data == 0).any()
    ax = drawn(analysis, kind="ccdf")
    x, y = joined(ax, "body", "tail")
    assert x.tolist() == sorted(set(data) - {0})
    assert_allclose(y, [np.mean(data >= value) for value in x])
    assert line(ax, "tail")[0][0] == line(ax, "xmin")[0][0] == analysis.main.fit.xmin
    assert ax.get_xscale() == ax.get_yscale() == "log"


def test_the_discrete_power_law_is_scaled_by_the_tails_share():
    fit = results.network().main.fit
    x, y = line(drawn(fit), "power-law")
    assert (x[0], x[-1]) == (fit.xmin, fit.sample.values[-1])
    expected = special.zeta(fit.alpha, x) / special.zeta(fit.alpha, fit.xmin)
    assert_allclose(y, expected * fit.n_tail / fit.n, rtol=1e-8)


def test_continuous_laws_are_scaled_alike():
    fit = results.continuous().fit
    ax, share = drawn(fit), fit.n_tail / fit.n
    x, y = line(ax, "power-law")
    assert_allclose(y, share * (x / fit.xmin) ** (1 - fit.alpha), rtol=1e-8)
    x, y = line(ax, "exponential")
    assert_allclose(y, share * np.exp(-fit.model("exponential").rate * (x - fit.xmin)), rtol=1e-8)
    x, y = line(drawn(fit, kind="density"), "power-law")
    assert_allclose(y, share * stats.pareto.pdf(x, fit.alpha - 1, scale=fit.xmin), rtol=1e-8)


@pytest.mark.parametrize("name", ["exponential", "lognormal", "weibull", "cutoff"])
def test_each_alternative_is_the_law_that_was_compared(name):
    sequence = results.network().main
    fit, law = sequence.fit, sequence.comparisons[name].alternative
    x, y = line(drawn(sequence, kind="ccdf"), name)
    below = [law.pmf(np.arange(fit.xmin, value)).sum() for value in x]
    assert_allclose(y, (1 - np.array(below)) * fit.n_tail / fit.n, atol=1e-10)


def test_a_plunging_alternative_does_not_set_the_limits():
    ax = drawn(results.network(), kind="ccdf")
    assert line(ax, "exponential")[1].min() < 1e-8 < 1e-5 < ax.get_ylim()[0]


def test_a_truncated_law_stands_on_the_values_above_xmax():
    fit = results.truncated().fit
    ax = drawn(fit)
    x, y = line(ax, "power-law")
    support = np.arange(fit.xmin, 61.0)
    mass = support**-fit.alpha / np.sum(support**-fit.alpha)
    expected = [fit.n_tail * mass[support >= value].sum() + fit.n_above_xmax for value in x]
    assert fit.n_above_xmax > 0
    assert_allclose(y * fit.n, expected, rtol=1e-8)
    assert line(ax, "tail")[0].max() <= x[-1] == line(ax, "xmax")[0][0] == 60


@pytest.mark.parametrize("kind", ["ccdf", "conclusion"])
def test_the_conclusions_law_has_the_quoted_exponent_and_range(kind):
    sequence = results.network().main
    exponent = sequence.exponent
    moved = exponent.law.shift - 0.5
    x, y = line(drawn(sequence, kind=kind), "shifted")
    assert x[0] == exponent.xmin
    assert_allclose(y / y[0], ((x + moved) / (x[0] + moved)) ** (1 - exponent.value))
    assert y[0] == pytest.approx(exponent.n_tail / sequence.n, rel=0.02)


def test_the_local_exponent_is_the_slope_of_the_share_of_larger_values():
    judgement = results.network().main.judgement
    degrees, edges = judgement.sample.to_array(), judgement.bins.edges[[-3, -1]]
    above = [np.sum(degrees > edge) - len(judgement.outliers) for edge in edges]
    x, y = line(drawn(judgement, kind="local-exponent"), "data")
    assert x[-1] == pytest.approx(np.sqrt(edges.prod()))
    assert y[-1] == pytest.approx(1 + np.log(above[0] / above[1]) / np.log(edges[1] / edges[0]))


@pytest.mark.parametrize("make", [results.network, results.continuous])
def test_the_shifted_density_sums_to_its_ccdf(make):
    x, density = line(drawn(make(), kind="density"), "shifted")
    x_too, at_least = line(drawn(make()), "shifted")
    if make is results.network:
        assert_allclose(density[:3], -np.diff(at_least)[:3])
    else:
        area = np.trapezoid(density * x, np.log(x))
        assert area == pytest.approx(at_least[0] - np.interp(x[-1], x_too, at_least), rel=0.01)


@pytest.mark.parametrize("stop", [np.inf, 300, 5000])
def test_integer_bins_of_a_flat_histogram_are_flat(stop):
    sample = ht.Sample.from_counts(np.arange(2001), np.full(2001, 3))
    x, y = histogram.log_binned(sample, True, 7, stop)
    assert x[0] == 1
    assert_allclose(y[:-1], 1 / 2001)  # The last bin reaches past the data.


def test_continuous_bins_follow_a_known_density():
    values = stats.pareto.ppf((np.arange(200_000) + 0.5) / 200_000, 1.5)
    x, y = histogram.log_binned(ht.Sample(values), False, 2.0)
    assert_allclose(y[x < 100], stats.pareto.pdf(x[x < 100], 1.5), rtol=0.03)


def test_many_points_are_thinned_to_true_ones_that_keep_the_extremes():
    values = np.sort(np.random.default_rng(5).pareto(1.5, 200_000))
    x, y = histogram.ccdf(ht.Sample(values))
    assert x.size <= histogram.MOST_POINTS
    assert_allclose(y, 1 - values.searchsorted(x) / values.size)
    assert x[0] == values[0]
    assert_array_equal(x[-20:], values[-20:])


@pytest.mark.parametrize("kind", ["ks", "alpha"])
def test_the_scan_rings_the_fit(kind):
    fit = results.network().main.fit
    ax = drawn(fit, kind=kind)
    x, y = line(ax, "scan")
    assert_array_equal(x, fit.scan().xmin)
    assert y[3] == pytest.approx(getattr(ht.fit(fit.sample, xmin=x[3], max_alpha=6.5), kind))
    assert_allclose(np.ravel(line(ax, "chosen")), [fit.xmin, getattr(fit, kind)])


@pytest.mark.parametrize("tied", [False, True])
def test_the_dark_bars_are_what_the_pvalue_counts(tied):
    data = [1, 1, 1, 1, 2, 2, 3] if tied else results.degrees()
    test = ht.fit(data).goodness_of_fit(200, rng=1, workers=1)
    ax = drawn(test)
    better, worse = (patch.get_data().values.sum() for patch in ax.patches)
    assert better + worse == 200
    assert (worse + 1) / 201 == pytest.approx(test.pvalue)
    assert ax.lines[0].get_xdata()[0] == test.statistic


@pytest.mark.parametrize("make", [results.continuous, results.truncated])
@pytest.mark.parametrize("parameter", ["alpha", "xmin", "n_tail"])
def test_intervals_show_every_draw_and_both_ends(make, parameter):
    intervals = make().intervals
    ax = drawn(intervals, parameter=parameter)
    assert ax.patches[0].get_data().values.sum() == intervals.alpha_draws.size
    assert tuple(end.get_xdata()[0] for end in ax.lines) == getattr(intervals, parameter)


def test_the_price_law_lies_on_its_tail():
    test = results.network().main.price
    x, y = line(drawn(test), "price")
    rho = 1 + test.w / test.m
    expected = special.beta(x + test.w, rho) / special.beta(test.cutoff + test.w, rho)
    assert_allclose(y, expected * test.n_tail / test.sample.n)


@pytest.mark.parametrize("rejected", [False, True])
def test_a_residual_is_outside_the_band_just_when_the_test_rejects(rejected):
    test = results.network().main.price
    if rejected:
        test = ht.price_test([10, 11, 12] * 500 + [13], cutoff=10, rng=1, workers=1)
    ax = drawn(test, kind="residuals")
    assert_array_equal(joined(ax, "inside", "outside"), [test.residual_degrees, test.residuals])
    assert (line(ax, "outside")[0].size > 0) == (test.outcome == "rejected") == rejected
    band = [each.get_ydata()[0] for each in ax.lines if each.get_gid() == "band"]
    assert band == [test.critical_value, -test.critical_value]


def test_power_is_drawn_at_each_sensitivity():
    test = results.network().main.price
    assert dict(zip(*line(drawn(test, kind="power"), "power"), strict=True)) == test.power


def test_each_estimators_marker_is_its_estimate():
    index = results.network().main.tail_index
    ax = drawn(index)
    for estimate, curve in zip(index.estimates, ax.lines, strict=False):
        assert_array_equal(curve.get_data(), [estimate.curve_k, estimate.curve_xi])
        assert curve.get_xydata()[curve.get_markevery()].tolist() == [[estimate.k, estimate.xi]]
        assert ax.get_ylim()[0] < estimate.xi < ax.get_ylim()[1]


def test_the_judgement_shows_each_measurement_beside_its_threshold():
    stretched = np.ceil(4 * np.random.default_rng(1).weibull(0.5, 4000))
    judgement = ht.analyze_sample(stretched, replicates=0, seeds=0).judgement
    leads = judgement.deciding.leads.values()
    ax = drawn(judgement, kind="contests")
    assert line(ax, "beyond")[0].tolist() == [lead for lead in leads if lead > 1.5] != []
    assert line(ax, "within")[0].tolist() == [lead for lead in leads if lead <= 1.5]
    ax = drawn(judgement, kind="dispersions")
    assert joined(ax, "within", "beyond")[0].tolist() == sorted(
        spread.ratio for spread in judgement.dispersions
    )
    assert line(ax, "limits")[0].tolist() == [spread.limit for spread in judgement.dispersions]


def test_a_law_alone_matches_scipy():
    x, y = line(drawn(Lognormal(mu=1, sigma=0.8, xmin=2)), "lognormal")
    whole = stats.lognorm(0.8, scale=np.e)
    assert_allclose(y, whole.sf(x) / whole.sf(2), rtol=1e-8)


def test_every_part_of_a_result_draws_every_kind_that_it_offers():
    main, sample = results.network().main, results.continuous()
    parts = [
        sample,
        main.fit.scan(),
        main.tail_index.hill,
        main.judgement.contests[0],
        main.judgement.dispersions[0],
        main.comparisons["weibull"],
        PowerLaw(alpha=1.01, xmin=1, discrete=True),
        PowerLaw(alpha=-1, xmin=1, xmax=3, discrete=True),
        Poisson(mu=4, xmin=1, discrete=True),
    ]
    for part in parts:
        for kind in kinds_of(part):
            ax = drawn(part, kind=kind)
            assert ax.lines and ax.get_xlabel(), (part, kind)


@pytest.mark.parametrize("name", results.DEGENERATE)
def test_degenerate_data_give_a_picture_or_the_reason_for_none(name):
    analysis = ht.analyze(results.DEGENERATE[name], **results.QUICK)
    for kind in kinds_of(analysis):
        ax = drawn(analysis, kind=kind)
        assert ax.lines or ax.texts[0].get_text().endswith("."), kind
    words = drawn(analysis, kind="power").texts[0].get_text()
    assert words.split() == analysis.main.price.reason.split()


@pytest.mark.parametrize(
    "values",
    [np.geomspace(1e-150, 1e150, 200), 1000 + np.geomspace(1e-4, 1e-2, 200)],
    ids=["vast", "narrow"],
)
def test_any_range_gets_a_few_distinct_tick_labels(values):
    for kind in "ccdf", "density":
        ax = drawn(ht.fit(values), kind=kind, alternatives=False)
        ticks = [label.get_text() for label in ax.get_xticklabels()]
        assert 2 <= len(set(ticks)) == len(ticks) <= 8


def test_no_two_curves_differ_by_colour_alone():
    names = "exponential", "lognormal", "weibull", "cutoff", "poisson"
    ax = drawn(results.network(), alternatives=names)
    curves = [each for each in ax.lines if each.get_gid() in (*names, "power-law", "shifted")]
    assert len({str(curve._unscaled_dash_pattern) for curve in curves}) == len(curves) == 7


def test_two_fits_share_axes():
    ax = drawn(results.truncated().fit, alternatives=False, label="_first", color="red")
    results.network().main.fit.plot(ax, alternatives=False, label="second", color="blue")
    assert [label.strip() for label in labels(ax)[::2]] == ["_first", "second"]
    assert ax.get_xlim()[1] > results.truncated().fit.sample.values[-1]
    assert drawn(results.network(), legend=False).get_legend() is None


def test_a_sequence_is_chosen_by_name_or_position_and_its_name_stays_text(tmp_path):
    analysis = results.layered(3)
    position, sequence = next(
        (at, each) for at, each in enumerate(analysis.sequences) if results.MARKUP in each.name
    )
    for wanted in sequence.name, position:
        ax = drawn(analysis, sequence=wanted)
        assert_array_equal(joined(ax, "body", "tail")[0], sequence.sample.values)
    assert r"\$" in ax.get_title()
    save_figure(analysis, tmp_path / "one.svg", sequence=position)
    save_figure(analysis, tmp_path / "all.svg", kind="sequences")
    assert len(labels(drawn(analysis, kind="sequences"))) == len(analysis.sequences)


def test_a_name_in_any_script_is_drawn_without_missing_glyphs(tmp_path):
    sample = ht.Sample([1, 1, 1, 2, 2, 5], name="网络 größe $^$ \U00013000\n")
    save_figure(ht.fit(sample), tmp_path / "name.svg")  # A missing glyph would warn.
    assert "größe" in drawn(ht.fit(sample)).get_xlabel()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "pie"}, "no picture 'pie'. It has 'conclusion', 'ccdf'"),
        ({"kind": "price"}, "a method that was not run"),
        ({"kind": "ks", "color": "red"}, "no option 'color'"),
        ({"sequence": "day 2"}, "such as \"layer 'day 2'"),
        ({"alternatives": ["gamma"]}, "gamma"),
        ({"alternatives": 3}, "True, False or names"),
        ({"ax": "density"}, "pass kind='density'"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(ht.OptionError, match=message):
        results.layered(3).plot(**{"ax": Figure().add_subplot()} | options)


def test_a_result_with_no_picture_says_so():
    for part in results.network().input, results.network().taxonomy:
        with pytest.raises(ht.HubtailError, match="has no picture"):
            part.plot()


def test_without_axes_there_is_one_new_figure_and_no_setting_changes():
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    before = dict(matplotlib.rcParams)
    with pytest.raises(ht.OptionError):
        results.continuous().intervals.plot(parameter="beta")
    ax = results.network().plot()
    results.truncated().plot(ax)
    assert ax.get_legend().get_texts()[0].get_fontsize() == style.STYLE["legend.fontsize"]
    assert pyplot.get_fignums() == [ax.figure.number]
    pyplot.close(ax.figure)
    assert dict(matplotlib.rcParams) == before
    assert ax.figure.get_figwidth() == style.COLUMN
    assert {label.get_fontsize() for label in ax.get_xticklabels()} == {7}


def test_saved_files_are_what_their_names_say(tmp_path):
    fit = results.truncated().fit
    for name, start in {"a.pdf": b"%PDF", "a.PNG": b"\x89PNG", "a.svg": b"<?xml"}.items():
        save_figure(fit, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    with pytest.raises(ht.OptionError, match=r"\.pdf"):
        save_figure(fit, tmp_path / "a.jpg")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("unit", [10, 0.5])
def test_the_rival_that_is_drawn_is_the_one_that_was_judged(unit):
    counts = np.ceil(np.random.default_rng(1).lognormal(1, 1.5, 5000))
    plain, scaled = (ht.analyze_sample(counts * u, replicates=0, seeds=0) for u in (1, unit))
    rival = plain.judgement.deciding.rival
    x, y = line(drawn(plain, kind="conclusion"), rival)
    assert_allclose(line(drawn(scaled, kind="conclusion"), rival), [x * unit, y], rtol=1e-3)


def test_the_default_figure_shows_what_the_answer_rests_on():
    analysis = results.network()
    ax, exponent = drawn(analysis), analysis.exponent
    assert line(ax, "tail")[0][[0, -1]].tolist() == [exponent.xmin, exponent.xmax]
    assert line(ax, "shifted")[0][[0, -1]].tolist() == [exponent.xmin, exponent.xmax]
    assert "power-law" not in {each.get_gid() for each in ax.lines}


def test_a_thin_tail_gets_no_power_law_by_default():
    analysis = ht.analyze(np.random.default_rng(1).poisson(6, 2000), **results.QUICK)
    assert analysis.main.fit and analysis.conclusion == "thin-tailed"
    assert {each.get_gid() for each in drawn(analysis).lines} == {"body", "tail"}


def test_an_option_of_the_ccdf_still_chooses_it():
    ax = drawn(results.network(), alternatives=False)
    assert line(ax, "xmin")[0][0] == results.network().main.fit.xmin
