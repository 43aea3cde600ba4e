"""How each published method is shown: a package for each, named as in ``hubtail.methods``.

Its ``view`` is all that is required. ``words`` holds the sentences that a result's ``reason``
returns, ``plots`` its pictures, and ``section.html.j2`` its part of a report.
"""
