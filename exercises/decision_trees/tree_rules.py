"""A tree as rules and as a drawing

Explain a tree to someone who will not read nested dicts: as a list of rules,
and as text in Graphviz's DOT language. `names[j]` is the name of feature j.

A leaf is {"leaf": label}. A split is {"feature": j, "branches": {value: tree}}
or {"feature": j, "threshold": t, "left": tree, "right": tree}, which sends a
row left if row[j] <= t. Every leaf can be reached.

`tree_rules` returns one `(conditions, label)` for each leaf.

- The conditions are those on the way to the leaf, each a tuple
  `(name, "<=", t)`, `(name, ">", t)` or `(name, "==", value)`.
- Where a path bounds a feature more than once in the same direction, keep only
  the tightest bound. Rules, and a rule's conditions, may come in any order.

`to_dot` returns a `digraph { ... }` with a statement `id [label="..."]` for
each node, and `id -> id [label="..."]` for each edge from parent to child.

- Label a leaf with its label, a categorical split with its name, and a numeric
  one with f"{name} <= {t}". Label an edge with the branch's value, or with
  "yes" on the left and "no" on the right.
- The ids, the order, the spacing and any other attributes are up to you.
- Names, values and labels are strings that may hold spaces and double quotes.
  Inside a DOT string, a double quote needs a backslash before it.

Rules: use only the standard library, numpy, pandas, scipy, graphviz, pydot and
networkx.

    >>> tree = {"feature": 0, "threshold": 17.5,
    ...         "left": {"leaf": "child"}, "right": {"leaf": "adult"}}
    >>> sorted(tree_rules(tree, ["age"]))
    [([('age', '<=', 17.5)], 'child'), ([('age', '>', 17.5)], 'adult')]
    >>> print(to_dot(tree, ["age"]))  # one right answer  # doctest: +SKIP
    digraph {
      0 [label="age <= 17.5"]
      1 [label="child"]
      0 -> 1 [label="yes"]
      2 [label="adult"]
      0 -> 2 [label="no"]
    }
"""

from typing import Any

Tree = dict[str, Any]
Condition = tuple[str, str, Any]


def tree_rules(tree: Tree, names: list[str]) -> list[tuple[list[Condition], str]]:
    raise NotImplementedError


def to_dot(tree: Tree, names: list[str]) -> str:
    raise NotImplementedError
