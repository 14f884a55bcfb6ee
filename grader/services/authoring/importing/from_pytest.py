"""Makes an exercise of a solution and its plain pytest tests, which are kept as they are."""

import ast
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from grader.bank.copying import Files
from grader.bank.exercise import Entry
from grader.bank.homework import homework_folders
from grader.bank.layout import SQL_TOPIC, exercise_files
from grader.bank.requirements import install_command, package_of
from grader.bank.scaffold import check_name
from grader.judge.plain.declaration import POINTS_MARKS
from grader.judge.plain.session import SETTINGS
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.authoring.importing.draft import Draft, DraftExercise
from grader.services.authoring.importing.pytest_folder import HomeworkFolder, text_of
from grader.services.authoring.importing.pytest_probe import ProbeReport
from grader.services.authoring.importing.pytest_trial import Trial, try_draft
from grader.services.authoring.importing.stubs import make_stub

_KNOWN_MARKS = {"parametrize", "skip", "skipif", "xfail", "usefixtures", "filterwarnings"}
_KNOWN_MARKS |= {"seconds", "hypothesis", *POINTS_MARKS}
_SUITE = '''"""Runs the pytest files in the folder `homework`. Edit the tests there."""

from grader.suite import PytestFiles

FILES = PytestFiles(
{})
'''


def draft_from_pytest(
    solution: Path,
    tests: Sequence[Path],
    name: str | None = None,
    stub: Path | None = None,
    give: Sequence[Path] = (),
) -> Draft:
    """Tries each test under plain pytest, and then as a student's answer will meet it."""
    if solution.name.startswith("test_") and not name:
        why = tr("{path} is a file of tests. Name the solution first, and then its tests.")
        raise DsdrillError(why.format(path=solution))
    folder = HomeworkFolder(solution, tests)
    name = name or re.sub(r"[^a-z0-9]+", "_", PurePosixPath(folder.module).stem.lower()).strip("_")
    try:
        check_name(name)
        if name == SQL_TOPIC:
            raise DsdrillError(tr("The name sql is for SQL exercises."))
    except DsdrillError as error:
        raise DsdrillError(f"{error} {tr('Give one with --name.')}") from None
    report = folder.run_pytest()
    _require_a_pass(folder, report)
    homework = _Homework(name, folder, report, text_of(stub) if stub else None, give)
    homework.heed(try_draft(homework.draft()))
    return homework.draft()


def _require_a_pass(folder: HomeworkFolder, report: ProbeReport) -> None:
    failed = [f"{test.name}: {test.why}" for test in report.tests.values() if test.why]
    if problems := [*report.errors, *failed]:
        heading = tr(
            "Nothing was imported, because {solution} does not pass its tests under plain pytest, "
            "run in a copy of {root}:",
            solution=folder.solution,
            root=folder.root,
        )
        said = "\n  - ".join([heading, *problems[:20]])
        if modules := sorted(set(re.findall(r"No module named '(\w+)'", said))):
            advice = tr(
                "If that is a package, install it where dsdrill runs, and import again: {command}",
                command=install_command(map(package_of, modules)),
            )
            said += f"\n{advice}"
        raise DsdrillError(said)
    if not any(test.outcome == "passed" for test in report.tests.values()):
        why = tr("pytest runs no test in {files}. Name the solution first, and then its tests.")
        raise DsdrillError(why.format(files=", ".join(folder.tests)))
    if not report.is_solution_imported:
        why = tr("The tests never import {file}, so they would give every student the same grade.")
        raise DsdrillError(why.format(file=folder.solution))


class _Homework:
    def __init__(
        self,
        name: str,
        folder: HomeworkFolder,
        report: ProbeReport,
        starter: str | None,
        give: Sequence[Path],
    ) -> None:
        self._name, self._folder, self._report, self._starter = name, folder, report, starter
        self._seconds: dict[str, float] = {}
        self._earned_by_stub: list[str] = []
        self._left_out = {
            id: _obstacle(test.obstacle)
            for id, test in report.tests.items()
            if test.obstacle and test.outcome == "passed"
        }
        self._examples = _examples_in(folder.source) if starter is None else []
        self._sort_files({folder.name_of(path) for path in give})

    def _sort_files(self, give: set[str]) -> None:
        """Students get only what the solution cannot do without, and what cannot hold a secret."""
        folder, report = self._folder, self._report
        own = {folder.module}
        read = (report.read | set(folder.tests)) & folder.files.keys() - own
        modules = {name for name in read if name.endswith(".py")} - folder.helpers
        modules.discard(folder.solution)  # which the tests may compare an answer with
        self._tests_text = "\n".join(folder.text(name) for name in sorted(modules))
        code = "\n".join([folder.source, *map(folder.text, folder.helpers)])
        data = {name for name in folder.files if not name.endswith(".py")}
        # Not a namesake in a folder that the solution does not know, such as the tests' own.
        places = {*re.findall(r"[\w.-]+", code), *PurePosixPath(folder.module).parent.parts}
        named = {name for name in data if _is_named(name, code)}
        named = {name for name in named if places.issuperset(PurePosixPath(name).parent.parts)}
        public = f"{self._tests_text}\n{self._starter or ''}"
        shared = {name for name in folder.helpers if _is_imported(name, public)}
        self._given = (
            named | report.read_on_import & data | shared | give & folder.files.keys()
        ) - own
        self._given -= {folder.solution}
        self._withheld = folder.helpers - self._given
        self._inputs = report.read_by_solution & data - self._given
        others = {name for name in data if name in SETTINGS or _is_named(name, self._tests_text)}
        packages = {name for name in folder.files if name.endswith("__init__.py")}
        packages = {p for p in packages if any(n.startswith(p[:-11]) for n in read | own)}
        self._hidden = (read | others | packages) - self._given - self._withheld - own

    def heed(self, trial: Trial) -> None:
        for id, test in self._report.tests.items():
            if test.outcome == "passed" and id not in self._left_out and id not in trial.seconds:
                why = tr(
                    "It passes under pytest, but not from outside the student's process: {why}"
                )
                self._left_out[id] = why.format(why=trial.failures.get(id, tr("it was not found")))
        self._seconds = {id: math.ceil(5 * s) for id, s in trial.seconds.items() if s > 0.6}
        self._earned_by_stub = trial.passed_by_stub
        if not trial.examples_hold:
            self._examples = []
        if not self._points():
            heading = tr("Nothing was imported, because no test with points can be carried over:")
            raise DsdrillError("\n  - ".join([heading, *self._not_carried_over()]))

    def draft(self) -> Draft:
        name, folder = self._name, self._folder
        paths = {part: path.as_posix() for part, path in exercise_files(name, name).items()}
        stub, notes = self._stub()
        texts = {"stub": stub, "reference": _absolute(folder.source), "suite": self._suite()}
        files: Files = {paths[part]: text.encode("utf-8") for part, text in texts.items()}
        parts = {"given": self._given, "withheld": self._withheld, "hidden": self._hidden}
        for part, place in homework_folders(name).items():
            files |= {f"{place.as_posix()}/{n}": folder.files[n] for n in sorted(parts[part])}
        title = name.replace("_", " ").capitalize()
        exercise = DraftExercise(Entry(name, title, module=folder.module), self._points() or 1)
        notes += self._notes()
        return Draft(name, title, [exercise], files, {}, self._not_carried_over(), notes)

    def _counted(self) -> Iterable[list[object] | None]:
        tests = self._report.tests.items()
        return (t.points for id, t in tests if t.outcome == "passed" and id not in self._left_out)

    def _points(self) -> float:
        worth = ((points or [1])[0] for points in self._counted())
        return sum(points for points in worth if isinstance(points, int | float))

    def _stub(self) -> tuple[str, list[str]]:
        if self._starter is not None:
            return self._starter, []
        modules = {PurePosixPath(name).stem for name in self._given if name.endswith(".py")}
        stub = make_stub(self._folder.source, self._tests_text, modules)
        statement = ast.get_docstring(ast.parse(self._folder.source))
        statement = statement or tr("Write what is missing below.")
        if self._examples:
            statement += "\n\n" + "\n".join(self._examples)
        docstring = ast.Module([ast.Expr(ast.Constant(f"{statement}\n"))], [])
        path = exercise_files(self._name, self._name)["stub"].as_posix()
        notes = [
            tr(
                "Read the stub, {path}, before you hand it out. It has your solution's headings "
                "and docstrings, and none of its bodies or comments.",
                path=path,
            )
        ]
        if names := ", ".join(stub.blanked):
            why = tr("The stub asks for {names}. If a value is a given, put it back.", names=names)
            notes.append(why)
        if names := ", ".join(stub.dropped):
            notes.append(tr("The stub leaves out {names}, which no test names.", names=names))
        return f"{ast.unparse(docstring)}\n\n{stub.body}", notes

    def _suite(self) -> str:
        fields = {
            "tests": self._folder.tests,
            "inputs": sorted(self._inputs),
            "plugins": sorted(self._report.plugins),
            "left_out": list(self._left_out),
        }
        lines = []
        for field, names in fields.items():
            lines += [f"{field}=[", *(f"    {name!r}," for name in names), "],"] if names else []
        if self._seconds:
            lines += ["seconds={", *(f"    {i!r}: {n}," for i, n in self._seconds.items()), "},"]
        return _SUITE.format("".join(f"    {line}\n" for line in lines))

    def _notes(self) -> list[str]:
        folder, tests, notes = self._folder, self._report.tests, []
        if (stem := PurePosixPath(folder.module).stem) != self._name:
            why = tr("Students hand in {name}.py, which the tests import as {stem}.")
            notes.append(why.format(name=self._name, stem=stem))
        if self._given:
            notes.append(tr("Students are given {files}.", files=", ".join(sorted(self._given))))
        if self._withheld:
            why = tr(
                "Students are not given {files}, which may hold part of your solution. If they "
                "should be, import with --give FILE."
            )
            notes.append(why.format(files=", ".join(sorted(self._withheld))))
        if self._inputs:
            why = tr(
                "Students are not given {files}, which their answers read while they are graded. "
                "If they should be, import with --give FILE."
            )
            notes.append(why.format(files=", ".join(sorted(self._inputs))))
        counted = list(self._counted())
        if 0 < (unmarked := counted.count(None)) < len(counted):
            notes.append(tr("Tests with no mark for points are worth 1 each: {n}.", n=unmarked))
        if names := ", ".join(tests[id].name for id in self._earned_by_stub if id in tests):
            notes.append(tr("The stub already passes {names}.", names=names))
        return notes

    def _not_carried_over(self) -> list[str]:
        tests, report = self._report.tests, self._report
        found = [f"{tests[id].name}: {why}" for id, why in self._left_out.items()]
        skipped = [
            *report.skipped_files,
            *(t.name for t in tests.values() if t.outcome == "skipped"),
        ]
        why = tr("pytest skips it, or expects it to fail, so it counts for nobody.")
        found += [f"{name}: {why}" for name in skipped]
        marks = {mark for test in tests.values() for mark in test.marks} - _KNOWN_MARKS
        if "visible" in marks:
            found.append(tr("Visible tests are shown in feedback, but are not handed out."))
        for mark in sorted(marks - {"visible"}):
            found.append(tr("The mark {mark} has no effect. Its tests count as usual.", mark=mark))
        for path in sorted(report.read_outside):
            found.append(
                tr("{path} is outside the homework's folder, and is not copied.", path=path)
            )
        return found


def _obstacle(obstacle: str) -> str:
    if obstacle == "starts_process":
        return tr("It starts a process, which would run outside the sandbox.")
    if obstacle == "runs_data":
        return tr(
            "It unpickles or evaluates what an answer may have made, which would run a student's "
            "code outside the sandbox. Have the solution load it."
        )
    if obstacle == "compares_memory":
        return tr("It asks if two arrays share memory, but it would only see copies of them.")
    return tr(
        "It reads or runs the solution's file. Use inspect.getsource, or the catalogue's `banned`."
    )


def _is_named(file: str, code: str) -> bool:
    name = re.escape(PurePosixPath(file).name)
    return bool(re.search(rf"""["'/\\]{name}["']""", code))


def _is_imported(file: str, code: str) -> bool:
    path = PurePosixPath(file)
    name = re.escape(path.parent.name if path.stem == "__init__" else path.stem)
    return bool(re.search(rf"^\s*(from|import) [\w., ]*\b{name}\b", code, re.MULTILINE))


def _absolute(source: str) -> str:
    """The reference is in no package, and neither is a student's answer."""
    source = re.sub(r"(?m)^(\s*)from \. import ", r"\1import ", source)
    return re.sub(r"(?m)^(\s*from )\.(?=\w)", r"\1", source)


def _examples_in(source: str) -> list[str]:
    """Those of its functions and classes, since students' `check` runs the statement's."""
    import doctest

    nodes = (n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef | ast.ClassDef))
    found = []
    for node in (node for node in nodes if not node.name.startswith("_")):
        try:
            examples = doctest.DocTestParser().get_examples(ast.get_docstring(node) or "")
        except ValueError:
            continue
        for example in examples:
            typed = example.source.rstrip().replace("\n", "\n... ")
            found.append(f">>> {typed}\n{example.want}".rstrip())
    return found
