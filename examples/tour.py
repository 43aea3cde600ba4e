"""A tour of hubtail, on generated data. It writes three figures and a report to this folder.

Run it with: python examples/tour.py
"""

import numpy as np
from matplotlib.figure import Figure

import hubtail as ht
from hubtail.present.plots import save_figure
from hubtail.present.style import DOUBLE_COLUMN, journal_style

# A citation network grown by de Solla Price's model. Its in-degrees have exponent 2 + w/m = 2.5.
# For your own network, pass the name of its file instead.
network = ht.generate.price_network(10_000, w=1.5, m=3, rng=1)
analysis = ht.analyze(network, rng=1)
print(analysis)

# Every number is an attribute. `main` is the degree sequence on which the conclusion rests.
main = analysis.main
print(f"\n{main.name}: alpha = {main.fit.alpha:.2f}, p = {main.goodness_of_fit.pvalue:.2f}")

# One figure for a paper, and one page for a colleague.
save_figure(analysis, "tour-degrees.pdf")
analysis.write_report("tour-report.html")

# Any picture can go on axes of your own.
with journal_style():
    figure = Figure(figsize=(DOUBLE_COLUMN, 5.2), layout="constrained")
    kinds = "conclusion", "null", "residuals", "tail-index"
    for ax, letter, kind in zip(figure.subplots(2, 2).flat, "abcd", kinds, strict=True):
        analysis.plot(ax, kind=kind).set_title(letter, fontweight="bold")
    figure.savefig("tour-panels.pdf")

# Other samples are fitted in the same way. These log-normal sizes only look like a power law.
sizes = np.random.default_rng(1).lognormal(mean=0, sigma=2, size=5000)
fit = ht.fit(sizes, xmin=1)
rival = fit.compare("lognormal")
print(f"sizes: alpha = {fit.alpha:.2f}, but the likelihood ratio favours: {rival.favours}")
save_figure(fit, "tour-sizes.svg", alternatives=["lognormal"])
