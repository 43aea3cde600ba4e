"""What ``print(fit)`` shows."""

import textwrap

from hubtail.powerlaw import Fit

_WIDTH = 88


def summary(fit: Fit) -> str:
    if fit.at_bound:
        alpha = f"steeper than {fit.alpha:g}, the bound"
    else:
        alpha = f"{fit.alpha:.3f} (standard error {fit.alpha_stderr:.2g}, if xmin were known)"
    rows = [
        ("alpha", alpha),
        ("xmin", f"{fit.xmin:,.7g} ({'fixed' if fit.xmin_fixed else 'searched'})"),
    ]
    if fit.xmax is not None:
        rows.append(("xmax", f"{fit.xmax:,.7g} ({fit.n_above_xmax:,} above it left out)"))
    rows += [
        ("n_tail", f"{fit.n_tail:,} of {fit.n:,} values ({100 * fit.n_tail / fit.n:.3g}%)"),
        ("ks", f"{fit.ks:.3g}"),
    ]
    kind = "Discrete" if fit.discrete else "Continuous"
    notes = [f"Caution: {caution}" for caution in fit.cautions]
    notes.append("A fit does not show that the law holds: see .goodness_of_fit() and .compare().")
    return "\n".join(
        [
            f"{kind} power law, fitted to the tail{' in bins' if fit.binned else ''}",
            *(f"  {label:<8}{text}" for label, text in rows),
            *(textwrap.fill(note, _WIDTH) for note in notes),
        ]
    )
