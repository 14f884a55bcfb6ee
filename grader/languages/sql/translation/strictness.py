"""Refuses what a server would refuse, where sqlglot and DuckDB would both let it pass.

That keeps a query from passing as MySQL when MySQL cannot run it, and tells the dialects apart.
"""

import re
from collections.abc import Sequence

from sqlglot import exp
from sqlglot.tokenizer_core import Token, TokenType

from grader.languages.sql.text import Span
from grader.model.message import tr

_STANDARD = """abs avg cast ceil ceiling char_length character_length coalesce concat concat_ws
count cume_dist date dense_rank exp extract first_value floor greatest lag last_value lead least
left length ln log log10 lower lpad ltrim max md5 min mod now nth_value ntile nullif percent_rank pi
position pow power rank regexp_instr regexp_like regexp_replace regexp_substr repeat replace reverse
right round row_number rpad rtrim sign sqrt stddev stddev_pop stddev_samp substr substring sum trim
upper var_pop var_samp variance any_value ascii bit_and bit_or bit_xor grouping format octet_length
bit_length sin cos tan current_date current_timestamp row all any some """
_FUNCTIONS = {
    "mysql": _STANDARD
    + """adddate addtime char convert curdate date_add date_format date_sub datediff day dayname
    dayofmonth dayofweek dayofyear elt field find_in_set from_days from_unixtime group_concat hour
    if ifnull insert instr isnull json_arrayagg json_extract last_day lcase locate log2 makedate
    mid minute month monthname period_add period_diff quarter rand sec_to_time second space std
    str_to_date strcmp subdate substring_index subtime sysdate time time_to_sec timediff timestamp
    timestampadd timestampdiff to_days to_seconds truncate ucase unix_timestamp week weekday
    weekofyear year yearweek""",
    "postgres": _STANDARD
    + """age array array_agg array_append array_cat array_length array_position array_prepend
    array_remove array_to_string bool_and bool_or btrim cardinality chr corr covar_pop covar_samp
    date_add date_bin date_part date_subtract date_trunc div every float8 generate_series initcap
    int4 justify_days justify_hours justify_interval make_date make_interval make_timestamp mode
    num_nonnulls overlay percentile_cont percentile_disc random regexp_count regexp_match
    regexp_matches regexp_split_to_array split_part starts_with string_agg string_to_array strpos
    to_char to_date to_number to_timestamp translate trunc unnest width_bucket""",
}
# Matched against the tokens, in capitals, with one space between them and '' for each text.
_OF_NEITHER = (
    r"QUALIFY|GROUP BY ALL|ORDER BY ALL|\* (EXCLUDE|REPLACE) \(|, FROM|==|/ /|TRY_CAST|^FROM|"
    r"(ASOF|SEMI|ANTI) JOIN|(CROSS|OUTER) APPLY|(IGNORE|RESPECT) NULLS|MINUS|PIVOT \(|BY NAME"
)
_FOREIGN_SYNTAX = {
    "mysql": _OF_NEITHER
    + r"|::|ILIKE|FILTER \(|NULLS (FIRST|LAST)|FULL (OUTER )?JOIN|DISTINCT ON|DISTINCT FROM|"
    r"WITHIN GROUP|FETCH (FIRST|NEXT)|SIMILAR TO|~ \*?|\[|MATERIALIZED|RETURNING|GROUPS BETWEEN|"
    r"^DELETE \w+ WHERE|"
    r"INTERVAL ''(?! (MICROSECOND|SECOND|MINUTE|HOUR|DAY|WEEK|MONTH|QUARTER|YEAR)(?: |_|$))|"
    r"INTERVAL \S+ (SECOND|MINUTE|HOUR|DAY|WEEK|MONTH|YEAR)S|"
    r"AS (INT|INTEGER|BIGINT|TEXT|VARCHAR|NUMERIC|TIMESTAMP|BOOLEAN) [()]",
    "postgres": _OF_NEITHER
    + r"|INTERVAL [\d(]\S*|LIMIT \d+ ,|<=>|REGEXP|RLIKE|SEPARATOR|WITH ROLLUP|IF \(|"
    r"AS (UN)?SIGNED|AS DATETIME \)|(AS|::) DOUBLE(?! PRECISION)|^DELETE (?!FROM)\w+",
    "sqlite": r"QUALIFY|::|ILIKE|INTERVAL \S+|DISTINCT ON|GROUP BY ALL",
    "tsql": r"QUALIFY|::|ILIKE|LIMIT \d+|FILTER \(|NULLS (FIRST|LAST)|INTERVAL \S+|DISTINCT ON",
}
# sqlglot passes over a stray or missing comma, an empty clause, and clauses in the wrong order.
_CLAUSES = ["SELECT", "WHERE", "GROUP BY", "HAVING", "WINDOW", "ORDER BY", "LIMIT"]
_END_OF_LIST = r"(?:,|\)|FROM|WHERE|GROUP BY|HAVING|ORDER BY|LIMIT|UNION|SELECT|WITH|JOIN)"
_MALFORMED = (
    rf", {_END_OF_LIST}|(?:\(|SELECT) ,|(?:GROUP BY|ORDER BY|ON|AS) (?!SELECT){_END_OF_LIST}|"
    r"(?:,|GROUP BY|ORDER BY|ON|AS)$|\) (?!WINDOW)\w+ AS \( SELECT|NOT IN \w+|"
    r"\) WITH \w+ AS \(|WITH \w+ \( SELECT|BETWEEN \d+ \d+"
)
_RESERVED_IN_MYSQL = "rank dense_rank row_number lag lead groups rows row range first_value"
_NEED_AS_IN_POSTGRES = "day hour minute month second year"


class Untranslatable(Exception):
    """Why a statement cannot be run in a dialect, and where in its text."""

    def __init__(self, why: str, span: Span | None = None, is_syntax: bool = False) -> None:
        super().__init__(why)
        self.span = span
        self.is_syntax = is_syntax


class ForeignSyntax(Untranslatable):
    """The statement has a word of another dialect."""


def place_of(node: exp.Expr) -> Span | None:
    places = (part.meta for part in node.walk() if "start" in part.meta)
    return next(((place["start"], place["end"] + 1) for place in places), None)


def check_syntax(tree: exp.Expr, tokens: Sequence[Token], text: str, dialect: str) -> None:
    quoted = TokenType.STRING, TokenType.IDENTIFIER
    words = ["''" if token.token_type in quoted else token.text.upper() for token in tokens]
    line = " ".join(words)
    for pattern, error in ((_MALFORMED, syntax_error), (_FOREIGN_SYNTAX[dialect], _lacks)):
        if found := re.search(rf"(?<!\S)(?:{pattern})(?!\S)", line):
            owners = [token for token, word in zip(tokens, words, strict=True) for _ in f"{word} "]
            raise error(text, (owners[found.start()].start, owners[found.end() - 1].end + 1))
    if token := _misplaced_clause(tokens, words):
        raise syntax_error(text, (token.start, token.end + 1))
    after_as = {token.start for token, word in zip(tokens[1:], words, strict=False) if word == "AS"}
    known = _FUNCTIONS.get(dialect, "").split()
    for node in tree.walk():
        is_call = "start" in node.meta and not isinstance(node, exp.Identifier | exp.Literal)
        if known and is_call and (span := place_of(node)):
            name = text[slice(*span)].lower()
            if name.isidentifier() and name not in known:
                raise _lacks(text, span)
        if isinstance(node, exp.Alias) and (span := place_of(node.args["alias"])):
            name, has_as = text[slice(*span)].lower(), span[0] in after_as
            if dialect == "mysql" and name in _RESERVED_IN_MYSQL.split():
                raise _lacks(text, span)
            if dialect == "postgres" and name in _NEED_AS_IN_POSTGRES.split() and not has_as:
                raise Untranslatable(tr("The alias {name} needs AS.", name=name), span, True)
        if why := _refusal(node, dialect):
            raise Untranslatable(why, place_of(node))


def _misplaced_clause(tokens: Sequence[Token], words: Sequence[str]) -> Token | None:
    reached = [0]  # within each open bracket
    for token, word in zip(tokens, words, strict=True):
        if word == "(":
            reached.append(0)
        elif word == ")":
            reached = reached[:-1] or [0]
        elif word in _CLAUSES:
            if 0 < _CLAUSES.index(word) <= reached[-1]:
                return token
            reached[-1] = _CLAUSES.index(word)
        elif word in ("JOIN", "SET") and reached[-1]:
            return token
    return None


def syntax_error(text: str, span: Span) -> Untranslatable:
    why = tr('Syntax error at or near "{words}".', words=text[slice(*span)])
    return Untranslatable(why, span, is_syntax=True)


def _lacks(text: str, span: Span) -> Untranslatable:
    why = tr('"{words}" cannot be used here in this dialect.', words=text[slice(*span)])
    return ForeignSyntax(why, span, is_syntax=True)


def _refusal(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Parameter):
        return tr("Variables such as @n are not supported. Use a window function or a subquery.")
    if isinstance(node, exp.Window) and dialect != "sqlite" and node.this:
        if isinstance(node.this.this, exp.Distinct):
            return tr("A window function cannot have DISTINCT.")
        if isinstance(node.this, exp.WithinGroup) and dialect == "postgres":
            return tr("WITHIN GROUP cannot have OVER.")
    if isinstance(node, exp.Join) and dialect == "postgres":
        is_written_out = node.kind == "INNER" or node.side
        if is_written_out and not any(map(node.args.get, ("on", "using", "method"))):
            return tr("This JOIN needs an ON.")
    if dialect != "mysql":
        return None
    if isinstance(node, exp.Subquery):
        is_table = isinstance(node.parent, exp.From | exp.Join) and node.arg_key == "this"
        if is_table and not node.alias and isinstance(node.this, exp.Query):
            return tr("A subquery in FROM needs a name, as in (...) AS t.")
        if isinstance(node.parent, exp.In) and node.this.args.get("limit"):
            return tr("MySQL does not allow LIMIT in a subquery after IN.")
    if isinstance(node, exp.Update) and node.args.get("from_"):
        return tr("MySQL's UPDATE has no FROM. Write UPDATE a JOIN b ON ... SET ...")
    if isinstance(node, exp.DateDiff) and node.args.get("unit") and "start" in node.meta:
        return tr("MySQL's DATEDIFF takes two dates, the later one first.")
    return None


def check_names(resolved: exp.Expr, dialect: str) -> None:
    """DuckDB alone lets a query use its own aliases in any clause."""
    clauses = {"sqlite": [], "mysql": ["where"]}.get(dialect, ["where", "having"])
    for select in resolved.find_all(exp.Select):
        if dialect != "sqlite":
            _check_distinct_order(select)
        aliases = {item.alias for item in select.expressions if item.unalias().name != item.alias}
        parts = [*select.expressions, *filter(None, map(select.args.get, clauses))]
        for column in (column for part in parts for column in part.find_all(exp.Column)):
            if not column.table and column.name in aliases and column.parent_select is select:
                why = tr(
                    "The alias {name} cannot be used here. Repeat its expression, "
                    "or define it in a subquery.",
                    name=column.name,
                )
                raise Untranslatable(why, place_of(column))


def _check_distinct_order(select: exp.Select) -> None:
    distinct, order = select.args.get("distinct"), select.args.get("order")
    if not (distinct and order) or distinct.args.get("on") or select.is_star:
        return
    selected = [item.unalias() for item in select.expressions]
    for key in (key.this for key in order.expressions):
        if isinstance(key, exp.Column) and key.table and key not in selected:
            why = tr("With DISTINCT, a query can be ordered only by what it selects.")
            raise Untranslatable(why, place_of(key))
