"""Faults in an exercise's files, named before they can surface as something obscure."""

from collections.abc import Iterator

from grader import languages
from grader.bank import Exercise
from grader.bank.copying import declared_data
from grader.model.errors import BankError


def lint(exercise: Exercise) -> list[str]:
    """Runs none of the exercise's Python."""
    try:
        declared_data(exercise)
        unreadable = list(_unreadable_files(exercise))
        return unreadable or list(languages.get(exercise.language).lint(exercise))
    except BankError as error:
        return [str(error)]


def _unreadable_files(exercise: Exercise) -> Iterator[str]:
    for part, path in exercise.paths.items():
        name = path.relative_to(exercise.root).as_posix()
        if not path.is_file():
            yield f"The {part}, {name}, is missing."
        elif path.suffix == ".py":
            try:
                compile(path.read_bytes(), name, "exec")
            except (SyntaxError, ValueError) as error:
                line = f", line {error.lineno}" if isinstance(error, SyntaxError) else ""
                yield f"The {part} does not load: {name}{line}: {error.args[0]}"
