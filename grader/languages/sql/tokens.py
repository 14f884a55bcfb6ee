"""Reads SQL, valid or not, into tokens that survive new aliases, layout and letter case."""

import re

from grader.languages.tokens import MOST_TOKENS, NAME, Tokens

# Every closing mark is optional, so that an unterminated string is scanned only once.
TOKEN = re.compile(
    r"""[ \t]*(
        \w+ | --[^\n]*(?:\n--[^\n]*)* | /\*.*?(?:\*/|\Z) | '[^']*'? | "[^"\n]*"?
      | <> | [<>!]= | :: | \|\| | . | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)
# Not `day`, `rank`, `first` and the like, which are aliases as often as not.
KEYWORDS = frozenset(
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
_OPTIONAL = frozenset(["as", "asc", "inner", "outer", *"(),.;", ""])


def schema_names(definition: str) -> frozenset[str]:
    """The tables and columns, among the other words of the statements that create them."""
    return frozenset(token.lower() for token in TOKEN.findall(definition) if token.isidentifier())


def read_sql(source: str, schema: frozenset[str]) -> Tokens:
    tokens = Tokens([], {}, [])
    code, names, prose = tokens
    previous = ""
    tokens.add_break()
    for token in TOKEN.findall(source)[:MOST_TOKENS]:
        if token == "\n":
            continue
        word = token.lower().strip('"')
        if word in _OPTIONAL:
            if word == "(" and code[-1] == NAME and previous in names:
                code[-1] = previous  # a function
                del names[previous]
        elif word.isidentifier():
            if word not in KEYWORDS and word not in schema:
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
