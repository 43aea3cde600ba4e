"""Every number in the rule. They were chosen on the design half of verification/zoo."""

# Are there hubs?
FEWEST_NODES = 50
"""To say anything, and in any tail that is judged."""
HUB_FACTOR = 5
"""No value under this many medians is a hub."""
SMALLEST_HUB = 20
"""Nor is a count under this, whatever the median."""
NODES_TO_RULE_OUT_HUBS = 500

# How far a real network may stray from any smooth law, as a share of the count in one bin.
RIPPLE = 0.05
"""In every fit. It also keeps the crowded bins of the body from outweighing the tail."""
RIPPLE_TO_SUPPORT = 0.15
RIPPLE_TO_REJECT = 0.3
MISFIT_BELOW = 0.01
"""The p-value under which a tail strays further than its ripple allows."""
SMOOTH_SCATTER = 2.0
"""The deviance for each degree of freedom under which a law is said to describe a tail."""

# Is the tail a power law?
LEAST_DECADES = 1.0
STEEP = 3.5
"""From here on, a log-normal tail cannot be told from a power law."""
STEEPEST = 5.0
"""Voitalov and colleagues' line between a power law and hardly one."""
SURELY_STEEP = 4.0
"""A tail past that line is rejected if its whole interval is past this one."""
NODES_TO_STAND = 300
"""A decade of this many nodes is too much to reject, though in a huge network it is a scrap."""
UPPER_TAIL = 0.1
"""The share of the nodes that counts as a tail however narrow it is, and as no retreat."""
LEAD_TO_SUPPORT = 0.6
LEAD_TO_REJECT = 1.5
"""In log-likelihood. Support needs the first on one tail, and rejection the second on them all."""
LEAD_TO_VETO = 3.0
"""A rival that leads by this on a higher part of the tail forbids support."""
WEIGHT_OF_THE_TOP = 2.0
"""A smaller lead there counts against support, this many times."""
MOST_SUSPICION = 2.0
"""If a rival describes a longer tail, support needs half of its lead there, but at most this."""
OVERWHELMING_LEAD = 10.0
LEAD_TO_CONFIRM = 0.75
"""What rejection needs, if a rival describes a long tail and leads there overwhelmingly."""
CLOSE = 0.5
"""A lead this near its line could fall on the other side in a like network."""
CLEAR = 2.0
"""One this far from its line seldom does."""

# The exponent
FEWEST_TO_FIT = 25
"""A tail too short to judge may be the only one that is clear of the body."""
USUAL_STRETCH = -0.15
STRETCH_SPREAD = 0.35
"""Without evidence, the mean and deviation of ln(1 + shift/start), over √(mean value/start)."""
WORTH_OF_A_BIN = 1.5
"""Among 10,000 values, a longer tail is preferred if each further bin costs less than this."""
WORTH_LOST = 0.25
"""For tenfold more, whose noise is less though the bias is not. Past that, ripple is the noise."""
STRAIGHT_GAIN = 2.0
"""A tail is straight if the shift adds less than this to the log-likelihood."""
LEVEL = 0.2
"""Local exponents this close together describe one straight stretch."""
