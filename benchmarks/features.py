"""Times each feature through its interfaces, on a small and on a large input.

python benchmarks/features.py [GROUP]...

It prints a Markdown table of CPU time, that of all processes together, as a ratio to plain pytest
on ten cases. Grading the bank's own exercises is timed by check_speed.py and student_cost.py.
Needs Linux, and torch for the group pytorch.
"""

import html
import json
import re
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from check_speed import PLAIN_SUITE, Command, run
from marking_class import graded_class
from timing import downloads, homework
from timing.clients import kernel, screen, web_app
from timing.cpu import CpuTimer, wait_until_quiet
from timing.learners import (
    solve_interview,
    workspace_after,
    wrong_layer_norm,
    wrong_query,
    wrong_variance,
)

from grader.bank import Bank
from grader.services.classroom.answer_store import AnswerStore
from grader.services.classroom.assignment import Assignment, of_exercises
from grader.services.classroom.batches import RunSettings
from grader.services.classroom.enrolment import enrol_class, record_students
from grader.services.classroom.intake import Download
from grader.services.classroom.sheets import GradeEntry, Roster
from grader.services.classroom.student_record import StudentRecord

VARIANCE, QUERY = "/exercises/statistics/sample_variance", "/exercises/sql/top_earners"
KEYS = {"find": b"/", "a letter in it": b"e", "back": b"\x1b", "next": b"n"}
FURTHER_STUDENTS = 3


class Trial(NamedTuple):
    """One group of features on one size of input, in a folder of its own."""

    folder: Path
    size: int
    timer: CpuTimer

    def command(self, line: str, label: str = "", *more: str, status: int = 0) -> None:
        with self.timer(label or f"`{line}`"):
            run(Command(["dsdrill", *line.split(), *more], status=status), self.folder)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")


def study(trial: Trial) -> None:
    workspace_after(trial.folder, trial.size)
    trial.command("next", "`next`, with no plan")
    until = date.today() + timedelta(max(trial.size, 14))
    trial.command(f"plan --track data-scientist --until {until}", "`plan --track T --until DAY`")
    for line in (
        *("plan --all", "next", "progress", "review --list", "list", "list tree", "list 回归"),
        *("show pca", "learn", "learn neural_nets", "learn sql", "quiz -n 1"),
        *("discuss --list", "discuss -n 1"),
    ):
        trial.command(line)
    with ExitStack() as stack:
        with trial.timer("Screen: start"):
            press = stack.enter_context(screen(trial.folder, "watch", "pca"))
            press(b"", b"Quit")
        for label, keys in KEYS.items():
            with trial.timer(f"Screen: {label}"):
                press(keys, b"\x1b[")
    with ExitStack() as stack:
        with trial.timer("Browser: start, and the home page"):
            web = stack.enter_context(web_app(trial.folder))
            web.get("/")
            wait_until_quiet()
        for path in (
            *("/", "/plan", "/exercises", "/exercises?q=tree", VARIANCE, f"{VARIANCE}/next"),
            *(QUERY, f"{QUERY}/tables", "/lessons", "/lessons/neural_nets", "/lessons/sql"),
            *("/discuss", "/discuss/next", "/quiz", "/interviews"),
        ):
            with trial.timer(f"Browser: `{path}`"):
                web.get(path)
        with trial.timer("Browser: start a quiz"):
            web.post("/quiz")
        with trial.timer("Browser: answer in it"):
            web.post(web.path, gives_up="1")


def interviews(trial: Trial) -> None:
    """The first is taken by commands and on the screen, and the second in the browser."""
    workspace_after(trial.folder, trial.size)
    terms = f"--minutes {trial.size} --seed 1"
    trial.command(f"mock sheet {terms}", "`mock sheet`")
    trial.command(f"mock start {terms} --no-screen", "`mock start`")
    wait_until_quiet()
    with trial.timer("Its recorder, for 5 s"):
        time.sleep(5)
    trial.command("mock status")
    notes = solve_interview(trial.folder)["open_questions"][0]["number"]
    trial.command(f"mock answer {notes}", "`mock answer`", "First I would check the data.")
    for line in "mock hint 1", "mock examples 1", "mock submit 1":
        trial.command(line)
    with ExitStack() as stack:
        with trial.timer("Screen: start"):
            press = stack.enter_context(screen(trial.folder, "mock", "resume"))
            press(b"", b"Submit")
        with trial.timer("Screen: submit"):
            press(b"s", b" cases")
    for line in "mock finish", "mock scorecard":
        trial.command(line)
    with web_app(trial.folder) as web:
        web.get("/interviews")
        wait_until_quiet()
        with trial.timer("Browser: start"):
            web.post("/interviews", track="data-scientist", level="mid", minutes=str(trial.size))
        root = web.path.removesuffix("/1")
        solve_interview(trial.folder)
        wait_until_quiet()
        with trial.timer("Browser: a question"):
            web.get(f"{root}/2")
        with trial.timer("Browser: finish"):
            web.post(f"{root}/end")
            web.post(f"{root}/grade")
        with trial.timer("Browser: the scorecard"):
            assert "80%" in web.get(root)


def pytorch(trial: Trial) -> None:
    workspace_after(trial.folder, 1)
    code = wrong_layer_norm(trial.size)
    trial.write("exercises/neural_nets/layer_norm.py", code)
    with trial.timer("`import torch`, for comparison"):
        run(Command(["python", "-c", "import torch"]), trial.folder)
    trial.command("run layer_norm")
    trial.command("check layer_norm", status=1)
    with web_app(trial.folder) as web:
        for number in range(3):
            with trial.timer("Browser: submit again" if number else "Browser: submit"):
                web.post("/exercises/neural_nets/layer_norm/submit", text=code + " " * number)
                wait_until_quiet()


def debugging(trial: Trial) -> None:
    workspace_after(trial.folder, 1)
    code, query = wrong_variance(3 * trial.size), wrong_query(trial.size)
    call = f"sample_variance(list(range({1000 * trial.size})))"
    trial.write("exercises/statistics/sample_variance.py", code)
    trial.command("run sample_variance")
    trial.command("run sample_variance", "`run sample_variance CALL`", call)
    trial.command("debug sample_variance")
    trial.command("debug sample_variance --code")
    for dialect in "mysql", "postgres", "sqlite", "":
        trial.write("sql/top_earners.sql", wrong_query(trial.size, dialect))
        trial.command("run top_earners", f"`run top_earners`, in {dialect or 'duckdb'}")
    trial.command("sql top_earners --failing -c", "`sql top_earners --failing`", "SELECT 1")
    trial.command("sql -f sql/top_earners.sql", "`sql`, on every schema")
    trial.write("top_earners.py", Bank().find("top_earners.py").solution)
    trial.command("run top_earners.py", "`run top_earners.py`, in pandas")
    with screen(trial.folder, "watch", "sample_variance") as press:
        press(b"", b", score ")
        press(b"t", b"Type a call")
        with trial.timer("Screen: try"):
            press(b"\r", b"Your run")
    with web_app(trial.folder) as web:
        for page, text in (VARIANCE, code), (QUERY, query):
            web.post(f"{page}/run", text=text)
            wait_until_quiet()
            with trial.timer(f"Browser: run `{Path(page).name}`"):
                web.post(f"{page}/run", text=text)
        with trial.timer("Browser: the failing database"):
            web.post(f"{QUERY}/failing", text=query)
    with kernel(trial.folder) as run_cell:
        with trial.timer("Notebook: `%load_ext grader`"):
            run_cell("%load_ext grader")
            wait_until_quiet()
        for n in range(10 * trial.size):
            run_cell(f"def tried{n}(x):\n    return x + {n}")
        with trial.timer("Notebook: `%%dsdrill`"):
            assert "failing_input" in run_cell(f"%%dsdrill sample_variance\n{code}")
        with trial.timer("Notebook: `%dsdrill_run`"):
            assert "They differ" in run_cell(f"%dsdrill_run {call}")


def importing(trial: Trial) -> None:
    (trial.folder / "hw").mkdir()
    homework.write_pytest(trial.folder / "hw", trial.size)
    homework.write_otter(trial.folder / "otter" / "sums.ipynb", trial.size)
    homework.write_nbgrader(trial.folder / "nbgrader" / "times.ipynb", trial.size)
    trial.command("author import hw/shifts.py hw/test_shifts.py --bank a", "Import from pytest")
    trial.command("author import otter/sums.ipynb --bank b", "Import from otter-grader")
    trial.command("author import nbgrader/times.ipynb --bank c", "Import from nbgrader")
    trial.command("release -a a/shifts.toml --out shifts.zip", "`release` of the first, as a zip")
    trial.command(
        "release -a b/sums.toml --out sums.ipynb", "`release` of the second, as a notebook"
    )
    notebook = homework.answered(trial.folder / "sums.ipynb")
    trial.write("sums.ipynb", notebook)
    cells = json.loads(notebook)["cells"]
    with kernel(trial.folder, "sums.ipynb") as run_cell:
        with trial.timer("Its set-up cell"):
            assert "ready" in run_cell(next(c["source"] for c in cells if "packed" in c["source"]))
        for label in "Its first check", "A later check":
            with trial.timer(label):
                assert "✓" in run_cell(f'dsdrill_check("sums_q{trial.size}")')
    shifts = (trial.folder / "hw" / "shifts.py").read_text(encoding="utf-8")
    grade_class(trial, "a/shifts.toml", "the first", {"shifts.py": f"{shifts}# {downloads.LOGIN}"})
    grade_class(trial, "b/sums.toml", "the second", {"sums.ipynb": notebook})


def grade_class(trial: Trial, assignment: str, name: str, files: dict[str, str]) -> None:
    """A student's cost is the difference between two sizes of class."""
    first, further = f"`grade` of {name}: one student", f"`grade` of {name}: each further one"
    for label, count in (first, 1), (further, 1 + FURTHER_STUDENTS):
        download = trial.folder / "class.zip"
        downloads.write_download(download, downloads.SYSTEMS["Canvas"], count, files)
        trial.command(f"grade class.zip -a {assignment} --jobs 1 --out {assignment}{count}", label)
    seconds = trial.timer.seconds
    seconds[further] = (seconds[further] - seconds[first]) / FURTHER_STUDENTS


def databases(trial: Trial) -> None:
    homework.write_shop(trial.folder, trial.size)
    trial.command("author new spenders --database shop --bank a", "Import CSV files")
    trial.command("author new spenders --database shop.db --bank b", "Import a SQLite file")
    trial.write("b/solutions/sql/spenders.sql", homework.BIG_SPENDERS)
    trial.write("b/sql/spenders.sql", "-- Big spenders\n--\n-- Find them.\n")
    trial.command("sql spenders --bank b -f b/solutions/sql/spenders.sql", "`sql`, on all of it")
    trial.command("release --bank b --exercises spenders --out hw.zip", "`release`")
    homework.write_otter(trial.folder / "shop" / "sums.ipynb", 8, "orders.csv")
    trial.command("author import shop/sums.ipynb --bank c", "Import 8 questions that read them")
    notebook = homework.answered(trial.folder / "c" / "sums.ipynb")
    grade_class(trial, "c/sums.toml", "those", {"sums.ipynb": notebook})


def marking(trial: Trial) -> None:
    with ExitStack() as stack:
        web = stack.enter_context(web_app(graded_class(trial.folder, trial.size)))
        web.get("/marking/folders")
        wait_until_quiet()
        with trial.timer("The questions"):
            web.get("/marking")
        root = web.path
        for path in "students", "students?q=ana", "groups", "pairs", "answers/merge_sort":
            with trial.timer(f"`{path}`"):
                web.get(f"{root}/{path}")
        with trial.timer("An answer to mark"):
            page = web.get(answers := f"{root}/answers/residuals")
        found = re.findall(r'name="(to|version|seen)" value="([^"]*)"', page)
        fields = {name: html.unescape(value) for name, value in found}
        with trial.timer("Save a mark"):
            assert "saved" in web.post(answers, **fields, rubric="axes")
        with trial.timer("Export"):
            web.post(f"{root}/export")


def read_download(path: Path, assignment: Assignment) -> list[StudentRecord]:
    exercises, settings = assignment.exercises, RunSettings(0, assignment.limits, True, "")
    store = AnswerStore(exercises, settings, installation="")
    with Download(path, exercises) as download, closing(store):
        return record_students(download, store)


def reading(trial: Trial) -> None:
    """These steps of `grade` are called directly, since grading would hide their time."""
    assignment = of_exercises(["merge_sort", "sample_variance", "top_earners"], None)
    files = {e.filename: e.solution for e in assignment.exercises}
    suffixes = ".csv", ".xlsx", ".xls", ".ods"
    for (name, lms), suffix in zip(downloads.SYSTEMS.items(), suffixes, strict=True):
        archive, sheet = trial.folder / f"{name}.zip", trial.folder / f"{name}{suffix}"
        downloads.write_download(archive, lms, trial.size, files)
        downloads.write_sheet(sheet, lms, trial.size)
        with trial.timer(f"{name}'s download", is_in_process=True):
            records = read_download(archive, assignment)
        with trial.timer(f"{name}'s sheet as {suffix}: read and match", is_in_process=True):
            roster = Roster(sheet)
            records, _ = enrol_class(records, name.lower(), roster, assignment)
        assert len(records) == trial.size and roster.kind == name.lower()
        marks = {student.id: GradeEntry(0.7, 7, "") for student in roster.students}
        with trial.timer(f"{name}'s sheet as {suffix}: fill in", is_in_process=True):
            roster.filled_as_it_came(marks, roster.column(None, downloads.TITLE) or "", 10, {})


class Group(NamedTuple):
    """Features that share their inputs."""

    measure: Callable[[Trial], None]
    unit: str
    sizes: tuple[int, int]


GROUPS = {
    "study": Group(study, "days of history", (2, 365)),
    "interviews": Group(interviews, "minutes, and days of history", (30, 240)),
    "pytorch": Group(pytorch, "steps that change nothing", (1, 100)),
    "debugging": Group(debugging, "CTEs, with 3 helpers and 10 earlier cells for each", (1, 30)),
    "importing": Group(importing, "questions", (3, 40)),
    "databases": Group(databases, "orders", (1000, 200_000)),
    "marking": Group(marking, "students", (10, 100)),
    "reading": Group(reading, "students", (30, 1000)),
}


def baseline(folder: Path) -> float:
    trial = Trial(folder, 0, CpuTimer())
    trial.write("test_plain.py", PLAIN_SUITE)
    trial.write("merge_sort.py", Bank().find("merge_sort").solution)
    for _ in range(5):
        with trial.timer("pytest"):
            run(Command(["pytest", "-q", "test_plain.py"]), folder)
    return trial.timer.seconds["pytest"]


def main(names: list[str], scratch: Path) -> None:
    base = baseline(scratch)
    print(f"Plain pytest takes {base:.2f} s of CPU.\n\n| Feature | Small | Large |\n|---|--:|--:|")
    for name in names:
        measure, unit, sizes = GROUPS[name]
        trials = [Trial(scratch / f"{name}{size}", size, CpuTimer()) for size in sizes]
        for trial in trials:
            trial.folder.mkdir()
            measure(trial)
        print(f"| **{name.title()}**, by {unit} | **{sizes[0]:,}** | **{sizes[1]:,}** |")
        for label in trials[0].timer.seconds:
            small, large = (trial.timer.seconds[label] / base for trial in trials)
            print(f"| {label} | {small:.2f} | {large:.2f} |", flush=True)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - GROUPS.keys():
        sys.exit(f"There is no group {min(unknown)}. The groups are {', '.join(GROUPS)}.")
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1:] or list(GROUPS), Path(temporary))
