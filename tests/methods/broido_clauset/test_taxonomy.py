import pytest

from hubtail.methods.broido_clauset.taxonomy import Vote, classify


def vote(**changes):
    return Vote.of(**{"pvalue": 0.5, "n_tail": 100, "alpha": 2.5, "beaten": False} | changes)


STRONG, BEATEN = vote(), vote(pvalue=0.01, beaten=True)


@pytest.mark.parametrize(
    ("votes", "category", "obstacle"),
    [
        ([STRONG], "strongest", "Every criterion"),
        ([vote(pvalue=0.1, n_tail=50)], "strongest", "Every criterion"),
        ([vote(alpha=3.0)], "weak", "alpha is not between"),
        ([vote(alpha=2.0)], "weak", "alpha is not between"),
        ([vote(beaten=True)], "weak", "another law fits better"),
        ([vote(n_tail=49)], "weakest", "under 50 nodes"),
        ([vote(pvalue=0.099)], "super-weak", "is rejected"),
        ([BEATEN], "not-scale-free", "another law fits better"),
        ([Vote()], "not-scale-free", "no power law can be fitted"),
        ([STRONG, BEATEN], "strong", "in 1 the power law is rejected"),
        ([STRONG, BEATEN, BEATEN], "not-scale-free", "in 2 another law"),
        ([STRONG] * 19 + [BEATEN], "strongest", "Every criterion"),
        ([STRONG] * 18 + [BEATEN] * 2, "strong", "95%"),
        ([STRONG] * 9 + [vote(alpha=4)], "strongest", "Every criterion"),
        ([], None, "No degree sequence has a vote"),
    ],
)
def test_category_and_what_held_it_back(votes, category, obstacle):
    taxonomy = classify(votes)
    assert taxonomy.category == category
    assert obstacle in taxonomy.reason


def test_super_weak_overlaps_the_other_flags():
    taxonomy = classify([vote(beaten=True)])
    assert (taxonomy.super_weak, taxonomy.weakest, taxonomy.weak) == (False, True, True)
