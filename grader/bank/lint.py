"""Faults in an exercise's files, named before they can surface as something obscure."""

from collections.abc import Iterator

from grader.bank import Exercise
from grader.model.message import tr


def unreadable_files(exercise: Exercise) -> Iterator[str]:
    """Runs none of the exercise's Python."""
    parts = {
        "stub": tr("stub"),
        "reference": tr("reference"),
        "suite": tr("suite"),
        "schema": tr("schema"),
    }
    for key, path in exercise.paths.items():
        part, name = parts[key], path.relative_to(exercise.root).as_posix()
        if not path.is_file():
            yield tr("The {part}, {file}, is missing.", part=part, file=name)
        elif path.suffix == ".py":
            try:
                compile(path.read_bytes(), name, "exec")
            except (SyntaxError, ValueError) as error:
                if isinstance(error, SyntaxError):
                    name = tr("{file}, line {n}", file=name, n=error.lineno)
                why = tr("The {part} does not load: {where}: {why}")
                yield why.format(part=part, where=name, why=error.args[0])
