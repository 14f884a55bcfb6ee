"""Reads DOT: nodes, edges, attributes and comments, but not subgraphs, ports or HTML labels."""

import re
from collections import deque
from itertools import pairwise

_ID = r'"(?:[^"\\]|\\.)*"|[^\W\d]\w*|-?(?:\d+\.?\d*|\.\d+)(?![\w.])'
_TOKEN = re.compile(rf"\s+|//[^\n]*|#[^\n]*|/\*.*?\*/|({_ID}|->|[{{}}\[\]=;,])", re.DOTALL)
_KEYWORDS = ("graph", "node", "edge")


def _tokens(text):
    at = 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        assert match, (
            f"This is not valid DOT from {text[at : at + 20]!r} on. Check the quotes: text other "
            "than a plain word or number needs them, and one inside it needs a backslash."
        )
        at = match.end()
        if match[1]:
            yield match[1]


def _take_id(tokens):
    token = tokens.popleft()
    assert re.fullmatch(_ID, token, re.DOTALL), (
        f"This is not valid DOT: {token!r} stands where an id or a value should be."
    )
    return token[1:-1].replace('\\"', '"') if token.startswith('"') else token


def _skip(tokens, *wanted):
    found = tokens[0].lower() in wanted
    if found:
        tokens.popleft()
    return found


def _take_label(tokens):
    attributes = {}
    while _skip(tokens, "["):
        while not _skip(tokens, "]"):
            key = _take_id(tokens)
            assert _skip(tokens, "="), (
                f"This is not valid DOT: {key!r} is in an attribute list with no '=' after it. "
                "A double quote inside a label needs a backslash."
            )
            attributes[key] = _take_id(tokens)
            _skip(tokens, ",", ";")
    return attributes.get("label")


def read(text):
    """Each node's label by id, and each edge as (parent, child, label)."""
    assert isinstance(text, str), "The answer should be one string of DOT."
    tokens = deque([*_tokens(text), "the end"])
    _skip(tokens, "strict")
    assert _skip(tokens, "digraph"), "The text should start with the word digraph."
    if not _skip(tokens, "{"):
        _take_id(tokens)
        assert _skip(tokens, "{"), "The graph's statements should be inside { and }."
    labels, edges = {}, []
    while not _skip(tokens, "}"):
        assert len(tokens) > 1, "The graph's closing } is missing."
        if _skip(tokens, *_KEYWORDS):
            _take_label(tokens)
        elif tokens[1] == "=":
            _take_id(tokens), tokens.popleft(), _take_id(tokens)
        else:
            chain = [_take_id(tokens)]
            while _skip(tokens, "->"):
                chain.append(_take_id(tokens))
            label = _take_label(tokens)
            for node in chain:
                labels.setdefault(node, node)
            if len(chain) == 1 and label is not None:
                labels[chain[0]] = label
            edges += [(parent, child, label) for parent, child in pairwise(chain)]
        _skip(tokens, ";")
    assert len(tokens) == 1, "There is more text after the graph's closing }."
    return labels, edges
