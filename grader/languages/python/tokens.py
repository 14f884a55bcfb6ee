"""Reads Python, valid or not, into tokens that survive renaming, reformatting and annotating."""

import builtins
import keyword
import re

from grader.languages.analysis import MOST_TOKENS, NAME, TEXT, Tokens

# Every closing quote is optional, so that an unterminated string is scanned only once.
_TOKEN = re.compile(
    r"""[ \t]*(
        [][(){},\n]
      | [rRbBfFuU]{0,2}(?:
            "{3}[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*(?:"{3})?
          | '{3}[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*(?:'{3})?
          | "[^"\\\n]*(?:\\.[^"\\\n]*)*"?
          | '[^'\\\n]*(?:\\.[^'\\\n]*)*'?
        )
      | \d[\w.]* | \w+ | \#[^\n]* | -> | [-+*/<>=!:]= | \*\* | // | \\\n | . | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)
_KEYWORDS = frozenset(keyword.kwlist)
_BUILTINS = frozenset(name for name in dir(builtins) if not name.startswith("_"))
_OPENING = frozenset("([{")
_CLOSING = frozenset(")]}")
_PUNCTUATION = frozenset([*"()[]{},.:;=\n", "->", "\\\n", ""])
# These cannot stand in brackets, so they show where a bracket that was never closed has ended.
_STATEMENTS = frozenset(["def", "class", "return", "while"])


def read_python(source: str) -> Tokens:
    """Leaves out imports, annotations, and the punctuation that formatters add and remove."""
    tokens = Tokens([], {}, [])
    code, names, prose = tokens
    imported = set()
    depth = 0
    first = ""  # the first token of the statement
    previous = ""
    new_name = ""  # the last name, if that was its first use
    in_lambda = False  # its colon starts no annotation
    ignored_depth = -1  # the depth at which an annotation began, while one lasts
    tokens.add_break()
    # One flat loop, since a call for each token would double the time of the whole search.
    for token in _TOKEN.findall(source)[:MOST_TOKENS]:
        kept = ""
        if token in _PUNCTUATION:
            if token in _OPENING:
                depth += 1
                if token != "(":
                    kept = token
                elif previous.isidentifier() and previous not in _KEYWORDS and ignored_depth < 0:
                    kept = token
                    if previous in _BUILTINS and first != "def" and code[-1] == NAME:
                        code[-1] = previous  # only when called: `sum` may be a variable too
            elif token in _CLOSING:
                if depth == ignored_depth:
                    ignored_depth = -1
                depth -= depth > 0
                kept = "]" if token == "]" else ""
            elif token == "\n" or token == ";":
                if not depth:
                    first, previous, ignored_depth = "", "", -1
                continue
            elif token == "," or token == "=":
                if depth == ignored_depth and (depth or token == "="):
                    ignored_depth = -1
                kept = "=" if token == "=" else ""
                if kept and depth and first != "def" and not in_lambda and previous == new_name:
                    names.pop(new_name, None)  # a keyword argument, which the callee named
            elif token == ":" and in_lambda:
                in_lambda = False
            elif token == ":":
                if not depth and first in _KEYWORDS:
                    first, previous, ignored_depth = "", "", -1
                    continue
                if ignored_depth < 0 and (not depth or (depth == 1 and first == "def")):
                    ignored_depth = depth
                kept = token
            elif token == "->":
                ignored_depth = depth
            elif token != ".":
                continue
        elif token in _KEYWORDS:
            if token in _STATEMENTS:
                first, depth, ignored_depth = token, 0, -1
                if token == "def" or token == "class":
                    tokens.add_break()
            in_lambda = token == "lambda"
            kept = token
        elif token.isidentifier():
            if first == "import" or first == "from":
                imported.add(token)
            elif previous == "." and code[-1] != "self":  # its own attributes can be renamed
                kept = token
            elif ignored_depth < 0:
                kept = "self" if token == "self" else NAME
                new_name = "" if token in names else token
                names[token] = None
        elif token[0] == "#":
            prose.append(token)
            continue
        elif '"' in token or "'" in token:
            text = token.lstrip("rRbBfFuU").strip("\"'")
            if not first or " " in text or "{" in text:
                prose.append(text)
                text = TEXT
            if first and ignored_depth < 0:
                code.append(f"'{text}")
            previous = '"'
            continue
        elif not token.isspace():
            kept = token
        first = first or token
        previous = token
        if kept and ignored_depth < 0 and first != "import" and first != "from":
            code.append(kept)
    tokens.add_break()
    special = {name for name in names if name.startswith("__") and name.endswith("__")}
    for name in names.keys() & imported | names.keys() & _BUILTINS | special:
        del names[name]
    return tokens
