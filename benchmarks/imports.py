"""Do students get the same marks after `author import` as from otter-grader or nbgrader?

    python benchmarks/imports.py [--only WORD] [--wrong N] [--otter MASTER.ipynb]... [--work DIR]

nbgrader's sample assignments, and their students, come from its published sdist. Any in otter's
sdist would too, but that has no notebook. The outlines in importing/outlines/ cover both of
otter's styles of test, and what nbgrader's samples leave out. Each student is graded three times:
by the original tool, by dsdrill, and by dsdrill in the notebook that dsdrill releases.
"""

import argparse
import base64
import hashlib
import io
import json
import re
import shutil
import sys
import tempfile
import tomllib
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from importing.outline import OtherAnswer, write_master, write_notebook
from importing.students import filled_in, leaks, make_students, places_in
from importing.tools import Marks, NbgraderTool, Notebook, OtterTool, Tool, read_notebook
from peers.commands import Command
from peers.environments import DEFAULT_ROOT

OUTLINES = Path(__file__).parent / "importing" / "outlines"
GUIDE, FILES = "nbgrader/docs/source/user_guide", "nbgrader/tests/apps/files"
# Each source notebook, and the students that its project has for it.
NBGRADER_SAMPLES = {
    f"{GUIDE}/source/ps1/problem1": f"{GUIDE}/submitted/*/ps1/problem1",
    f"{GUIDE}/source/ps1_autotest/problem1": "",
    f"{FILES}/test": "",
    f"{FILES}/test-hidden-tests": "",
    f"{FILES}/submitted-changed": f"{FILES}/submitted-*",
    f"{FILES}/autotest-simple": f"{FILES}/autotest-simple-*",
    f"{FILES}/autotest-hashed": f"{FILES}/autotest-hashed-*",
    f"{FILES}/autotest-hidden": f"{FILES}/autotest-hidden-*",
    f"{FILES}/autotest-multi": f"{FILES}/autotest-multi-*",
}


class Sample(NamedTuple):
    name: str
    tool: Tool
    master: Path
    others: list[OtherAnswer]
    students: list[Path]  # its project's own


def samples(root: Path, work: Path, more: list[Path]) -> Iterator[Sample]:
    otter, nbgrader = OtterTool(root), NbgraderTool(root)
    package = nbgrader.source_package()
    for name, pattern in NBGRADER_SAMPLES.items():
        source = package / f"{name}.ipynb"
        label = name.removeprefix(f"{GUIDE}/source/").removeprefix(f"{FILES}/")
        folder = work / "masters" / label.replace("/", "-") / "source" / "hw"
        folder.mkdir(parents=True)
        for file in (source, *source.parent.glob("jupyter.png")):
            shutil.copy(file, folder)
        templates = package / (GUIDE if GUIDE in name else FILES) / "autotests.yml"
        shutil.copy(templates, folder.parents[1])
        own = sorted(package.glob(f"{pattern}.ipynb")) if pattern else []
        yield Sample(f"nbgrader's {label}", nbgrader, folder / source.name, [], own)
    for path in sorted(OUTLINES.glob("*.txt")):
        master = work / "masters" / path.stem / "source" / "hw" / "hw.ipynb"
        others = write_master(path.read_text(encoding="utf-8"), master)
        yield Sample(path.stem, otter if "otter" in path.stem else nbgrader, master, others, [])
    for path in [*sorted(otter.source_package().rglob("*.ipynb")), *more]:
        yield Sample(f"otter: {path.name}", otter, path.resolve(), [], [])


def dsdrill(*words: object, folder: Path) -> None:
    Command([sys.executable, "-m", "grader", *map(str, words)], folder).run()


def dsdrill_marks(students: Path, work: Path) -> Marks:
    out = work / f"{students.name}-results"
    dsdrill(
        "grade", students, "--assignment", "bank/hw.toml", "--out", out, "--jobs", 1, folder=work
    )
    results = json.loads((out / "results.json").read_text(encoding="utf-8"))
    points = tomllib.loads((work / "bank/hw.toml").read_text(encoding="utf-8"))["exercises"]
    return {
        student["student_id"]: {
            name: (each.get("score") or 0) * points[name]
            for each in student["exercises"]
            if (name := each["id"].rpartition("/")[2])
        }
        for student in results["students"]
    }


def original_marks(sample: Sample, students: Path, work: Path, root: Path) -> Marks:
    """They are slow to come by, so they are kept."""
    files = [sample.master, *sorted(students.glob("*/*"))]
    texts = [(p.parent.name, [c["source"] for c in read_notebook(p)["cells"]]) for p in files]
    digest = hashlib.sha256(json.dumps([sample.tool.requirement, texts]).encode()).hexdigest()
    if not (kept := root / f"marks-{digest[:16]}.json").exists():
        graded = sample.tool.grade(sample.master, students, work / "original")
        kept.write_text(json.dumps(graded), encoding="utf-8")
    marks: Marks = json.loads(kept.read_text(encoding="utf-8"))
    return marks


def marked_as(master: Notebook, work: Path) -> dict[str, list[str]]:
    """For each exercise with tests, the original tool's names for its marks."""
    catalogue = tomllib.loads((work / "bank/exercises/hw/topic.toml").read_text(encoding="utf-8"))
    tested = {e["cell_id"]: e["name"] for e in catalogue["exercise"] if not e.get("manual")}
    parts = {name: [first] for first, name in tested.items()}
    latest = ""
    for cell in master["cells"]:
        role = cell["metadata"].get("nbgrader", {})
        if cell["cell_type"] == "code" and role.get("grade") and not role.get("solution"):
            latest = tested.get(role["grade_id"], latest)
            parts[latest] += [] if role["grade_id"] in tested else [role["grade_id"]]
    return parts


def release(work: Path) -> tuple[Notebook, str]:
    """The notebook, and the text of all that students get."""
    dsdrill("release", "--assignment", "bank/hw.toml", "--out", "released.zip", folder=work)
    dsdrill("release", "--assignment", "bank/hw.toml", "--out", "released.ipynb", folder=work)
    with zipfile.ZipFile(work / "released.zip") as bundle:
        names = [name for name in bundle.namelist() if "hw" in name]
        texts = [bundle.read(name).decode("utf-8", "replace") for name in names]
    notebook = read_notebook(work / "released.ipynb")
    (packed,) = re.findall(r"[\w+/=]{5000,}", json.dumps(notebook))  # its set-up cell's files
    with zipfile.ZipFile(io.BytesIO(zlib.decompress(base64.b64decode(packed)))) as carried:
        names = [name for name in carried.namelist() if name.startswith("bank/")]
        texts += [carried.read(name).decode("utf-8", "replace") for name in names]
    return notebook, "\n".join([*texts, json.dumps(notebook)])


def compare(sample: Sample, work: Path, root: Path, wrong: int) -> list[int]:
    work.mkdir()
    given, solutions = sample.tool.hand_out(sample.master, work / "original")
    dsdrill("author", "import", sample.master, "--bank", "bank", "--name", "hw", folder=work)
    released, handed_out = release(work)
    places = places_in(released, given, list(solutions))
    made = make_students(solutions, sample.others, wrong, Random(sample.name))
    for name, student in made.items():
        moved = {places[at]: text for at, text in student.answers.items()}
        write_notebook(work / "old" / name / sample.master.name, filled_in(given, student.answers))
        write_notebook(work / "new" / name / "hw.ipynb", filled_in(released, moved))
    for number, path in enumerate(sample.students):
        write_notebook(work / "old" / f"own{number}" / sample.master.name, read_notebook(path))
    theirs, master = original_marks(sample, work / "old", work, root), read_notebook(sample.master)
    parts = marked_as(master, work)
    marks = same = on_purpose = below_full = 0
    for kind in ("old", "new"):
        ours = dsdrill_marks(work / kind, work)
        for name in sorted(path.name for path in (work / kind).iterdir()):
            for exercise, labels in parts.items():
                expected, best = (sum(theirs[who][x] for x in labels) for who in (name, "right"))
                marks, below_full = marks + 1, below_full + (expected < best)
                if abs((got := ours[name][exercise]) - expected) < 1e-3:
                    same += 1
                    continue
                why = made[name].why_it_differs if name in made else ""
                on_purpose += bool(why)
                where = f"{sample.name}, {kind} notebook, {name}, {exercise}"
                print(f"{where}: {got:g} for {expected:g} ({why or 'A FAULT'})", file=sys.stderr)
    for line in (leaked := leaks(master, given, handed_out)):
        print(f"{sample.name} leaks: {line}", file=sys.stderr)
    faults = marks - same - on_purpose
    return [
        len(theirs),
        len(sample.students),
        marks,
        below_full,
        same,
        on_purpose,
        faults,
        len(leaked),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", default="", help="a word of the samples' names")
    parser.add_argument("--wrong", type=int, default=6, help="students with one small change")
    parser.add_argument("--otter", type=Path, action="append", default=[], help="a master of yours")
    parser.add_argument("--work", type=Path, help="a new folder, which is kept")
    parser.add_argument("--environments", type=Path, default=DEFAULT_ROOT)
    options = parser.parse_args()
    root, rows = options.environments.resolve(), []
    print(
        "| Assignment | Students | Own | Marks | Below full | Same | On purpose | Faults | Leaks |"
    )
    print("|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as temporary:
        work = (options.work or Path(temporary)).resolve()
        for number, sample in enumerate(samples(root, work, options.otter)):
            if options.only in sample.name:
                rows.append(compare(sample, work / str(number), root, options.wrong))
                print("|", " | ".join(map(str, [sample.name, *rows[-1]])), "|", flush=True)
    totals = list(map(sum, zip(*rows, strict=True)))
    print("|", " | ".join(map(str, ["All", *totals])), "|")
    return int(any(totals[-2:]))


if __name__ == "__main__":
    sys.exit(main())
