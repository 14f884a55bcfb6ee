"""Where a bank keeps its files."""

from functools import cache
from pathlib import Path

SQL_TOPIC = "sql"
PRIVATE_FOLDERS = ("solutions", "tests/hidden", "data")  # which no answer may read
PANDAS = "pandas"  # the second language of a query exercise
SUFFIXES = {"python": ".py", "sql": ".sql", PANDAS: ".py"}  # by language
MANUAL_SUFFIX = ".md"  # of the prompt and the model answer of a question marked by hand
VISIBLE_SUITES = Path("tests", "visible")  # only in the banks that students are given
THEMES = Path("exercises", "themes.toml")
TERMS = Path("exercises", "terms.toml")
LESSONS = Path("exercises", "lessons")
CASES = Path("exercises", "cases")
MODEL_ANSWERS = "answers*.toml"  # to the follow-ups, beside a topic's stubs
SCHEMAS = Path(SQL_TOPIC, "schemas")


def language_of(topic: str) -> str:
    """The language of a topic's stubs and references."""
    return "sql" if topic == SQL_TOPIC else "python"


@cache
def stub_folder(topic: str) -> Path:
    return Path(SQL_TOPIC) if topic == SQL_TOPIC else Path("exercises", topic)


def stub_file(topic: str, name: str, is_manual: bool = False) -> Path:
    suffix = MANUAL_SUFFIX if is_manual else SUFFIXES[language_of(topic)]
    return stub_folder(topic) / (name + suffix)


def exercise_files(topic: str, name: str, is_manual: bool = False) -> dict[str, Path]:
    """By what they are, and relative to the bank."""
    stub = stub_file(topic, name, is_manual)
    return {
        "stub": stub,
        "reference": Path("solutions", topic, stub.name),
        "suite": Path("tests", "hidden", topic, f"test_{name}.py"),
    }


def pandas_files(name: str) -> dict[str, Path]:
    """What a query exercise has besides, to be answered in pandas."""
    return {
        "reference": Path("solutions", SQL_TOPIC, name + SUFFIXES[PANDAS]),
        "suite": Path("tests", "hidden", SQL_TOPIC, "in_pandas", f"test_{name}.py"),
    }


def syntax_of(language: str) -> str:
    """The name that highlighters know it by."""
    return "python" if language == PANDAS else language


def database_file(schema: str) -> str:
    """Where a schema's real data lies, as a catalogue entry declares it."""
    return f"data/{schema}.duckdb"


def catalogue_paths(root: Path) -> dict[str, list[Path]]:
    """By topic. There are none if the folder is not a bank."""
    found = {path.parent.name: [path] for path in root.glob("exercises/*/topic.toml")}
    if of_schemas := sorted((root / SCHEMAS).glob("*.toml")):
        found[SQL_TOPIC] = of_schemas
    return found


def stub_paths(root: Path) -> list[Path]:
    """Whether or not a catalogue lists them."""
    return [*root.glob("exercises/*/*.py"), *root.glob("sql/*.sql")]


def schema_paths(root: Path) -> list[Path]:
    """The definitions of the databases, and their samples."""
    return list((root / SCHEMAS).glob("*.sql"))
