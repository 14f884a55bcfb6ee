"""Reads SQL, valid or not, in ways that survive new aliases, layout and letter case."""

import re

from grader.languages.analysis import MOST_TOKENS, NAME, Clause, Tokens

# Every closing mark is optional, so that an unterminated string is scanned only once.
_TOKEN = re.compile(
    r"""[ \t]*(
        \w+ | --[^\n]*(?:\n--[^\n]*)* | /\*.*?(?:\*/|\Z) | '[^']*'? | "[^"\n]*"?
      | <> | [<>!]= | :: | \|\| | . | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)
# Not `day`, `rank`, `first` and the like, which are aliases as often as not.
_KEYWORDS = frozenset(
    re.findall(
        r"\w+",
        """
        all and anti any asof between bigint boolean by case cast cross date decimal delete desc
        distinct double else end escape except exists false filter float following from full group
        having ilike in insert int integer intersect interval into is join lateral left like limit
        natural not null nulls numeric offset on or order over partition pivot preceding qualify
        range recursive right row rows select semi set table then timestamp true unbounded union
        unpivot update using values varchar when where window with within
        """,
    )
)
_CLAUSES = re.compile(
    "select|from|where|group|having|qualify|order|limit|union|except|intersect|set|"
    "join|left|right|full|cross"
)
_MEANINGLESS = ("as", "asc", "inner", "outer", ";", "")
_OPTIONAL = frozenset([*_MEANINGLESS, *"(),."])
# These may stand where an alias does, and yet have a meaning of their own.
_TERMS = re.compile(
    "(year|quarter|month|week|day|hour|minute|second)s?|text|real|time|char|bool|"
    "(tiny|small|huge)int|signed|unsigned|first|last"
)


def schema_names(definition: str) -> frozenset[str]:
    """The tables and columns, among the other words of the statements that create them."""
    return frozenset(token.lower() for token in _TOKEN.findall(definition) if token.isidentifier())


def read_sql(source: str, schema: frozenset[str]) -> Tokens:
    tokens = Tokens([], {}, [])
    code, names, prose = tokens
    previous = ""
    tokens.add_break()
    for token in _TOKEN.findall(source)[:MOST_TOKENS]:
        if token == "\n":
            continue
        word = token.lower().strip('"')
        if word in _OPTIONAL:
            if word == "(" and code[-1] == NAME and previous in names:
                code[-1] = previous  # a function
                del names[previous]
        elif word.isidentifier():
            if word not in _KEYWORDS and word not in schema:
                names[word] = None
            code.append(NAME if word in names else word)
        elif token.startswith(("--", "/*")):
            prose.append(token)
            continue
        elif not token.isspace():
            code.append("!=" if word == "<>" else word)
        previous = word
    tokens.add_break()
    return tokens


def read_clauses(source: str, schema: frozenset[str]) -> list[Clause]:
    words, line = [], 1
    for token in _TOKEN.findall(source):
        if token.strip() and not token.startswith(("--", "/*")):
            word = token if token.startswith("'") else token.lower().strip('"')
            words.append(("!=" if word == "<>" else word, line, line + token.count("\n")))
        line += token.count("\n")
    aliases = _aliases([word for word, *_ in words], schema)
    clauses: list[list[tuple[str, int, int]]] = []
    for found in (found for found in words if found[0] not in _MEANINGLESS):
        # In LEFT JOIN, the first word has begun the clause.
        if not clauses or (_CLAUSES.fullmatch(found[0]) and len(clauses[-1]) > 1):
            clauses.append([])
        clauses[-1].append(found)
    return [
        Clause(
            tuple(NAME if word in aliases else word for word, *_ in clause),
            tuple(word for word, *_ in clause if word in aliases),
            range(clause[0][1], clause[-1][2] + 1),
            any(word in ("from", "join") for word, *_ in clause[:2]),
        )
        for clause in clauses
    ]


def _aliases(words: list[str], schema: frozenset[str]) -> set[str]:
    neighbours = list(zip(["", *words], words, [*words[1:], ""], strict=False))
    functions = {word for _, word, after in neighbours if after == "("}
    declared = {
        word
        for before, word, after in neighbours
        if before in ("as", "with", ")") or after == "." or (before, after) == (",", "as")
    } | {word for before, word, _ in neighbours if before in schema and before not in _KEYWORDS}
    reserved = {*functions, *_KEYWORDS, *schema, *_MEANINGLESS}
    return {w for w in declared - reserved if w.isidentifier() and not _TERMS.fullmatch(w)}
