import heapq
import math
from collections import Counter
from itertools import chain
from operator import itemgetter

import pytest

from grader.suite import Node, alternative, essential, mistake, side_check

# A loop takes at least a line to reach a node, so no scan fits, whatever measures the distances.
LARGE, BUDGET = 8191, 8000


def scattered(random, n, d, scale=1):
    """No two points share a coordinate."""
    columns = [[x / scale for x in random.sample(range(-99, 100), n)] for _ in range(d)]
    return list(zip(*columns, strict=True))


def crowded(random, n, d):
    """Equal coordinates, equal points and equal distances."""
    return [tuple(random.randrange(4) for _ in range(d)) for _ in range(n)]


def grow(points, depth=0, axis_at=lambda depth, d: depth % d, split=lambda n: (n - 1) // 2):
    """Takes the lower of two medians, where the reference takes the upper."""
    if not points:
        return None
    ordered = sorted(points, key=itemgetter(axis_at(depth, len(points[0]))))
    at = split(len(ordered))
    parts = ordered[:at], ordered[at + 1 :]
    return Node(ordered[at], *(grow(part, depth + 1, axis_at, split) for part in parts))


def points_of(node):
    return [*points_of(node.left), tuple(node.value), *points_of(node.right)] if node else []


def is_a_kd_tree_of(root, points):
    assert root is None or isinstance(root, Node), "build should return a Node, or None."
    held, given = Counter(points_of(root)), Counter(points)
    assert not given - held, f"The tree lacks a node for the point {min(given - held)}."
    assert not held - given, f"The tree has a node too many for the point {min(held - given)}."
    nodes = [(root, 0)] if root else []
    for node, depth in nodes:
        left, right, axis = points_of(node.left), points_of(node.right), depth % len(node.value)
        where = f"The node {node.value} at depth {depth}"
        for side, sign, others in ("left", 1, left), ("right", -1, right):
            strays = [point for point in others if sign * (point[axis] - node.value[axis]) > 0]
            assert not strays, f"{where} splits on axis {axis}, but has {strays[0]} on its {side}."
        assert abs(len(left) - len(right)) <= 1, (
            f"{where} is not balanced: its subtrees have sizes {len(left)} and {len(right)}."
        )
        nodes += [(child, depth + 1) for child in (node.left, node.right) if child]


def are_the_nearest(answer, root, query, k):
    points, found = points_of(root), [tuple(point) for point in answer]
    due = sorted(points, key=lambda point: math.dist(point, query))[:k]
    assert len(found) == len(due), f"The list should have length {len(due)}, not {len(found)}."
    extra = Counter(found) - Counter(points)
    assert not extra, f"{min(extra)} is in the list more often than it is in the tree."
    for place, (ours, theirs) in enumerate(zip(due, found, strict=True)):
        least, measured = math.dist(ours, query), math.dist(theirs, query)
        assert math.isclose(least, measured), (
            f"At [{place}] you have {theirs}, at distance {measured:.4g}. "
            f"That place belongs to {ours}, at distance {least:.4g}."
        )


def searches(random, sizes, ks):
    """Distances both above and below 1, since squaring moves them opposite ways."""
    for n in sizes:
        for scale in 1, 1000:
            query, *points = scattered(random, n + 1, random.choice([1, 2, 2, 3]), scale)
            yield grow(points), query, random.choice(ks)


def over_a_plane(random, n):
    return grow([tuple(round(random.uniform(0, 1000), 4) for _ in "xy") for _ in range(n)])


def search_for_a_leaf(root):
    """It ends at distance 0, so nothing across any split can matter."""
    leaf = root
    while leaf.left:
        leaf = leaf.left.right or leaf.left
    return root, leaf.value, 1


@pytest.mark.points(6)
def test_builds_a_balanced_tree_that_splits_on_each_axis_in_turn(holds, random):
    lists = (scattered(random, n, d) for n in (*range(1, 10), 16, 31) for d in (1, 2, 3))
    holds(is_a_kd_tree_of, ([points] for points in lists))


def test_builds_from_points_with_equal_coordinates(holds, random):
    lists = [[(1, 1)] * 3, *(crowded(random, n, 2) for n in range(2, 18))]
    holds(is_a_kd_tree_of, ([points] for points in lists))


@side_check
def test_builds_no_tree_from_no_points(holds):
    holds(is_a_kd_tree_of, [[[]]])


@pytest.mark.points(7)
def test_lists_the_k_nearest_points_in_order(holds, random):
    across = Node((4, 4), Node((3, 9)), Node((8, 2))), (5, 9), 1
    small = Node((0.4, 0.4), Node((0.1, 0.9)), Node((0.8, 0.2))), (0.5, 0.9), 1
    cases = [across, small, *searches(random, range(1, 30), [1])]
    cases += searches(random, range(8, 30), [2, 3, 5, 8])
    holds(are_the_nearest, cases, function="nearest")


def test_lists_the_nearest_among_equal_points_and_distances(holds, random):
    tied = ((grow(crowded(random, n, 2)), *crowded(random, 1, 2), 1 + n % 5) for n in range(5, 20))
    holds(are_the_nearest, tied, function="nearest")


def test_lists_every_point_of_a_tree_with_at_most_k(holds, random):
    tied = ((grow(crowded(random, n, 2)), *crowded(random, 1, 2), 1 + n) for n in range(5))
    holds(are_the_nearest, chain(searches(random, range(1, 8), [8]), tied), function="nearest")


@essential
def test_skips_most_of_a_large_tree(within, scales, random):
    def cases():
        root = over_a_plane(random, LARGE)
        for k, corner in (1, 100), (4, 700):
            yield root, (corner + random.randrange(200), corner + random.randrange(200)), k

    within(cases(), function="nearest", lines=BUDGET)
    # A scan by map or numpy runs few lines. A search for a leaf goes down 5 levels, and then 12.
    small, large = (search_for_a_leaf(over_a_plane(random, n)) for n in (31, 4095))
    scales(small, large, at_most=5, function="nearest")


def test_changes_neither_the_list_nor_the_tree(unchanged):
    points = [(5, 1), (2, 7), (9, 4), (1, 3)]
    unchanged([[points]])
    unchanged([[grow(points), (4, 4), 2]], function="nearest")


@alternative
def builds_on_the_lower_median(points):
    return grow(points[::-1])


@alternative(replaces="nearest", answers_only=True)
def by_a_scan(root, query, k):
    return heapq.nsmallest(k, points_of(root), key=lambda point: math.dist(point, query))


@alternative(replaces="nearest")
def best_first_with_one_queue(root, query, k):
    """Subtrees wait by a bound on their distance, and points by the distance itself."""
    found, queue = [], [(0, 0, root, 0)] if root else []
    serial = 0
    while queue and len(found) < k:
        bound, _, item, axis = heapq.heappop(queue)
        if axis is None:
            found.append(item)
            continue
        gap, following = query[axis] - item.value[axis], (axis + 1) % len(query)
        entries = [
            (math.dist(item.value, query), item.value, None),
            (max(bound, gap), item.left, following),
            (max(bound, -gap), item.right, following),
        ]
        for key, entry, its_axis in entries:
            if entry is not None:
                serial += 1
                heapq.heappush(queue, (key, serial, entry, its_axis))
    return found


def _search(root, query, k, crosses):
    best = []

    def visit(node, depth):
        if node:
            best[:] = sorted([*best, (math.dist(node.value, query), node.value)])[:k]
            gap = query[depth % len(query)] - node.value[depth % len(query)]
            near, far = (node.left, node.right) if gap < 0 else (node.right, node.left)
            visit(near, depth + 1)
            if crosses(abs(gap), best[-1][0] if len(best) == k else math.inf, best[0][0]):
                visit(far, depth + 1)

    visit(root, 0)
    return [point for _, point in best]


@mistake(
    "Every level of your tree splits on axis 0. Move to the next axis with each level.", "wrong"
)
def never_changes_axis(points):
    return grow(points, axis_at=lambda depth, d: 0, split=lambda n: n // 2)


@mistake(
    "Points that equal the median on its axis get lost, or unbalance the tree. "
    "Split the sorted list by position, not by comparing coordinates.",
    "slip",
    match="failures",
)
def splits_by_value(points, depth=0):
    if not points:
        return None
    key = itemgetter(depth % len(points[0]))
    ordered = sorted(points, key=key)
    at = list(map(key, ordered)).index(key(ordered[len(ordered) // 2]))
    parts = ordered[:at], ordered[at + 1 :]
    return Node(ordered[at], *(splits_by_value(part, depth + 1) for part in parts))


@mistake(
    "You look only on the query's side of each split. A nearer point may lie just across one.",
    "wrong",
    replaces="nearest",
)
def never_backtracks(root, query, k):
    return _search(root, query, k, lambda gap, kth, first: False)


@mistake(
    "You cross a split only if it is nearer than your best point. "
    "Cross if it is nearer than your kth best, or if you have fewer than k.",
    "wrong",
    replaces="nearest",
)
def prunes_by_the_best(root, query, k):
    return _search(root, query, k, lambda gap, kth, first: kth == math.inf or gap < first)


@mistake(
    "You compare the gap to a split with a squared distance. Square both, or neither.",
    "wrong",
    replaces="nearest",
)
def squares_only_the_distance(root, query, k):
    return _search(root, query, k, lambda gap, kth, first: gap < kth**2)


@mistake(
    "Your answers are right, but the search does too much work. Go down the query's side first, "
    "and skip the other side when the split is farther away than your kth best point.",
    "slow",
    replaces="nearest",
)
def visits_every_node(root, query, k):
    return _search(root, query, k, lambda gap, kth, first: True)
