"""The names that people bring from the powerlaw package, so that an error can give ours."""

FAMILIES = {
    "power_law": "power-law",
    "truncated_power_law": "cutoff",
    "stretched_exponential": "weibull",
    "lognormal_positive": "lognormal",
    "log-normal": "lognormal",
}

_COMPARE = 'fit.compare("lognormal", against="power-law"), which has .ratio and .pvalue'

FIT_NAMES = {
    **{name: f'fit.model("{name}")' for name in ("lognormal", "exponential")},
    **{theirs: f'fit.model("{ours}")' for theirs, ours in FAMILIES.items()},
    "power_law": "fit.law, or simply fit.alpha",
    "sigma": "fit.alpha_stderr, or fit.bootstrap().alpha for an interval that allows for xmin",
    "standard_err": "fit.alpha_stderr",
    "D": "fit.ks",
    "distribution_compare": _COMPARE,
    "loglikelihood_ratio": _COMPARE,
    "nested_distribution_compare": _COMPARE,
    "supported_distributions": "hubtail.powerlaw.laws.LAWS",
    "find_xmin": "fit.xmin, which hubtail.fit has already searched for",
    "fixed_xmin": "fit.xmin_fixed",
    "xmins": "fit.scan().xmin",
    "alphas": "fit.scan().alpha",
    "Ds": "fit.scan().ks",
    "data": "fit.tail",
    "data_original": "fit.sample",
    "plot_ccdf": "fit.plot()",
    "plot_cdf": "fit.plot(), which draws P(X >= x)",
    "plot_pdf": 'fit.plot(kind="density")',
    **{
        name: f"fit.law.{name}(x) for the law, and fit.tail for the data" for name in ("pdf", "cdf")
    },
    "ccdf": "fit.law.sf(x) for the law, and fit.tail for the data",
}

LAW_NAMES = {
    "sigma": 'law.stderr["alpha"] for the standard error',
    "standard_err": "law.stderr",
    "D": "fit.ks",
    "KS": "fit.ks",
    "Lambda": "law.rate, or 1 / law.scale for the Weibull",
    "beta": "law.shape",
    "ccdf": "law.sf(x)",
    "generate_random": "law.rvs(size, rng=1)",
    "likelihoods": "law.pdf(x)",
    "loglikelihoods": "law.logpdf(x)",
    "plot_ccdf": "law.plot()",
    "plot_pdf": 'law.plot(kind="density")',
}


def no_attribute(owner: object, name: str, equivalents: dict[str, str]) -> AttributeError:
    message = f"{type(owner).__name__!r} object has no attribute {name!r}"
    if name in equivalents:
        return AttributeError(f"{message}. In hubtail, use {equivalents[name]}.", name=name)
    return AttributeError(message, name=name, obj=owner)
