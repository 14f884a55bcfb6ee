"""Association rules

Idea: both sides of a rule are subsets of a frequent itemset, so their supports
are already known and the baskets are not needed again. Try each proper subset
as the antecedent, with the rest as the consequent.

Cost: 2^m - 2 rules to try for an itemset of m items. Moving an item to the
consequent never raises the confidence, so a large search can be pruned.

Trap: trying only consequents of one item, or one direction of each split. The
lift is the same both ways, but the confidence is not.
"""

from itertools import combinations

Itemset = frozenset[str]


def association_rules(
    supports: dict[Itemset, float], min_confidence: float
) -> dict[tuple[Itemset, Itemset], tuple[float, float]]:
    rules = {}
    for itemset, support in supports.items():
        for size in range(1, len(itemset)):
            for antecedent in map(frozenset, combinations(itemset, size)):
                consequent = itemset - antecedent
                confidence = support / supports[antecedent]
                if confidence >= min_confidence - 1e-9:
                    rules[antecedent, consequent] = confidence, confidence / supports[consequent]
    return rules
