"""An assignment released as one notebook: run in a kernel, filled in, and handed back."""

import base64
import copy
import csv
import io
import json
import re
import runpy
import zipfile
import zlib
from pathlib import Path

import nbformat
import pytest
from homework import ANSWERS, READ, write_bank
from nbclient import NotebookClient
from support import SANDBOX
from test_layers import imports_of

from grader import languages
from grader.bank.copying import write_files
from grader.languages.notebooks import of_cells
from grader.model.errors import DsdrillError
from grader.services.classroom.assignment import read_assignment
from grader.services.classroom.release import save_bundle
from grader.services.homework import packing
from grader.services.homework.checking import Homework
from grader.services.homework.prompts import as_markdown
from grader.ui.homework.live_cells import CellRun, merged

pytestmark = pytest.mark.slow
# Stands for Colab, which hands a kernel the notebook as the browser has it.
COLAB = """
import json, sys, types
for name in ("google.colab", "google.colab._message"):
    sys.modules[name] = types.ModuleType(name)
sys.modules[name].blocking_request = lambda *_, **__: {"ipynb": json.load(open("shown.json"))}
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_bank(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def released(course, tmp_path_factory):
    out = tmp_path_factory.mktemp("released") / "hw1.ipynb"
    save_bundle(read_assignment(course / "hw1.toml", None), out)
    return nbformat.read(out, 4)


def filled(notebook, **answers):
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        mark = re.search(r"^(#|--) dsdrill: (\w+)", cell.source, re.M)
        if mark and mark[2] in answers:
            cell.source = f"{cell.source[: mark.end()]}\n{answers[mark[2]]}"
        elif cell.source.startswith("_Type your answer") and "why" in answers:
            cell.source = answers["why"]
    return notebook


def printed(notebook, folder):
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": str(folder)}}).execute()
    text = "".join(out.get("text", "") for c in notebook.cells for out in c.get("outputs", ()))
    return re.sub(r"\x1b\[\d+m", "", text)


def carried(notebook):
    (packed,) = re.findall(r'"([\w+/=]{1000,})"', "".join(c["source"] for c in notebook["cells"]))
    with zipfile.ZipFile(io.BytesIO(zlib.decompress(base64.b64decode(packed)))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_it_is_a_valid_notebook_that_leaks_nothing(released):
    nbformat.validate(released)
    bank = {name: data for name, data in carried(released).items() if name.startswith("bank/")}
    assert [name for name in bank if re.search("solutions|hidden", name)] == []
    assert b"SECRET" not in b"".join(bank.values()) and "SECRET" not in json.dumps(released)
    assert len([cell for cell in released.cells if cell.source.startswith("dsdrill_check")]) == 6


def test_it_carries_every_module_that_its_checks_import(released):
    files = {n[4:-3].replace("/", "."): d for n, d in carried(released).items() if n[:4] == "lib/"}
    del files["grader.__init__"]  # whose `%load_ext` no check uses
    imported = {name for module, code in files.items() for name in imports_of(module, code)}
    package = Path(packing.__file__).parents[3]
    needed = {
        module
        for name in imported
        for module in (name, name.rpartition(".")[0])
        if name.startswith("grader.") and (package / f"{module.replace('.', '/')}.py").is_file()
    }
    assert needed - files.keys() == set()


def test_the_checks_run_from_the_one_file_and_the_grade_agrees(
    released, course, bank, dsdrill, tmp_path
):
    right = ANSWERS | {"top_earners": bank.find("top_earners").solution, "why": "Few lack one."}
    notebook = filled(released, **right | {"double": "def double(x):\n    return x * x"})
    (folder := tmp_path / "class/ann").mkdir(parents=True)
    said = printed(notebook, folder)
    verdicts = re.findall(r"^([✓✗·]) (\w+)", said, re.M)
    assert [mark for mark, _ in verdicts] == list("✓✓✓✗·✓"), said
    assert "✗ positive numbers" in said and re.search(r"Sales +Dee +8000", said)
    nbformat.write(notebook, folder / "hw1.ipynb")
    nbformat.write(released, folder / "hw1 (2).ipynb")  # downloaded again, and not work
    (tmp_path / "class/bo").mkdir()
    nbformat.write(filled(released, double=ANSWERS["double"]), tmp_path / "class/bo/hw1.ipynb")
    (folder / "hw2.ipynb").write_bytes(of_cells(["result = 0"]))  # later, and another homework
    done = dsdrill("grade", "class", "-a", course / "hw1.toml", "--out", "out", *SANDBOX)
    ann, bo = csv.DictReader((tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines())
    names = ("size", "clean", "oldest", "double", "top_earners")
    assert [ann[name] for name in names] == ["4", "4", "2", "0", "5"], done.stderr
    assert [bo[name] for name in names] == ["0", "0", "0", "2", "0"]
    assert "No answer was found" not in (tmp_path / "out/feedback/bo.html").read_text("utf-8")
    assert "pets.csv." not in (tmp_path / "out/report.html").read_text("utf-8")  # a stray file


def test_in_colab_a_check_reads_the_notebook_and_not_the_kernel(released, tmp_path):
    shown = filled(released, size=f"{READ}\nresult = 'four'", why="Few lack one.")
    (tmp_path / "shown.json").write_text(json.dumps(shown), "utf-8")
    texts = [
        COLAB,
        released.cells[2].source,
        "result = 4",
        *map('dsdrill_check("{}")'.format, ("size", "why", "sise")),
    ]
    said = printed(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, texts))), tmp_path
    )
    assert "✗ size" in said and "Your answer was found" in said and "Did you mean size?" in said


def test_a_check_tells_a_written_answer_from_the_placeholder(released, tmp_path):
    write_files(tmp_path, carried(released))
    homework = Homework(tmp_path)
    notebooks = released, filled(released, why="Few lack one."), {"cells": []}
    found = [
        homework.is_written(homework.question("why"), json.dumps(n).encode()) for n in notebooks
    ]
    assert found == [False, True, None]


def test_a_query_counts_in_its_own_place_whatever_comment_was_copied_with_it(bank):
    exercise, mark = bank.find("top_earners"), "%%sql\n-- dsdrill: top_earners\n"
    check = 'dsdrill_check("top_earners")'
    for cells in ([f"{mark}SELECT 1", check, f"{mark}SELECT 2"], [mark, "%%sql\nSELECT 1", check]):
        source = languages.read(exercise, exercise.submission(of_cells(cells), "hw.ipynb"))
        assert source.text.endswith("SELECT 1")


class TestLiveCells:
    SAVED = (("a", "x = 1"), ("b", "# dsdrill: q\ny = ..."), ("c", 'dsdrill_check("q")'))

    def texts(self, *runs, saved=SAVED):
        cells = [{"cell_type": "code", "id": id, "source": text} for id, text in saved]
        return [cell["source"] for cell in merged(cells, 5, [CellRun(*run) for run in runs])]

    def test_an_unsaved_edit_counts_and_a_run_from_before_the_save_does_not(self):
        texts = self.texts(("x = 0", "a", 4), ("y = 1", "b", 6), ("y = 2", "b", 7))
        assert texts == ["x = 1", "y = 2", self.SAVED[2][1]]

    def test_a_new_cell_goes_above_the_next_one_run_and_a_deleted_one_is_gone(self):
        texts = self.texts(("y = 3", "new", 6), (self.SAVED[2][1], "c", 7, ("a",)))
        assert texts == [self.SAVED[1][1], "y = 3", self.SAVED[2][1]]

    def test_a_copy_of_an_answer_cell_does_not_replace_it(self):
        copied = "# dsdrill: q\nz = 1"
        texts = self.texts(("x = 1", "a", 6), (copied, "new", 7))
        assert texts == [*(text for _, text in self.SAVED), copied]

    def test_with_no_ids_an_answer_cell_replaces_its_earlier_self(self):
        runs = ["x = 1", "# dsdrill: q\ny = 1", "x = 1", "# dsdrill: q\ny = 2"]
        texts = self.texts(*((text, None, 6) for text in runs), saved=())
        assert texts == ["x = 1", "# dsdrill: q\ny = 2", "x = 1"]


@pytest.mark.parametrize(
    ("versions", "is_enough"), [("", True), (">=8,<10", True), (">=99", False), (">=1,<8", False)]
)
def test_only_a_package_that_will_not_do_is_fetched(versions, is_enough):
    kernel = runpy.run_module("grader.ui.homework.kernel")
    assert kernel["_is_installed"]("pytest", versions) is is_enough


class TestTemplate:
    CELLS = (
        READ,
        "result = ...",
        'grader.check("size")',
        "result = ...  # the second one",
        "def double(x):\n    raise NotImplementedError",
    )

    def release(self, course, folder, *texts, out="out.ipynb"):
        cells = [nbformat.v4.new_code_cell(text) for text in texts]
        cells[0].outputs = [nbformat.v4.new_output("stream", text="SECRET")]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "mine.ipynb")
        settings = {
            "bank": str(course),
            "notebook": "mine.ipynb",
            "exercises": ["size", "clean", "double", "why"],
        }
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
        (folder / "a.toml").write_text("".join(lines), "utf-8")
        return save_bundle(read_assignment(folder / "a.toml", None), folder / out)

    def test_each_question_gets_a_check_in_its_place(self, course, tmp_path, dsdrill):
        self.release(course, tmp_path, *self.CELLS, out="hw")
        notebook = nbformat.read(tmp_path / "hw/hw.ipynb", 4)
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"][1:]
        checks = [f'dsdrill_check("{name}")' for name in ("size", "clean", "double", "why")]
        assert code == [
            *self.CELLS[:2],
            checks[0],
            self.CELLS[3],
            checks[1],
            self.CELLS[4],
            *checks[2:],
        ]
        assert "SECRET" not in json.dumps(notebook)
        next(cell for cell in notebook.cells if cell.source == "result = ...").source = "result = 4"
        nbformat.write(notebook, tmp_path / "hw/hw.ipynb")
        assert "1 passed, 2 not started" in dsdrill("check", cwd=tmp_path / "hw").stdout

    @pytest.mark.parametrize(
        ("cell", "why"),
        [("### BEGIN SOLUTION", "your own copy"), ("result = len(df)", "right answer to size")],
    )
    def test_one_that_holds_answers_is_refused(self, course, tmp_path, cell, why):
        with pytest.raises(DsdrillError, match=why):
            self.release(course, tmp_path, READ, cell, *self.CELLS[2:])
        assert not (tmp_path / "out.ipynb").exists()

    def test_large_data_can_only_lie_beside_it(self, course, tmp_path, monkeypatch):
        monkeypatch.setattr(packing, "MOST_DATA_BYTES", -1)
        with pytest.raises(DsdrillError, match="--notebook"):
            self.release(course, tmp_path, *self.CELLS)
        assert "data/pets.csv" in self.release(course, tmp_path, *self.CELLS, out="hw").files
        assert "bank/data/pets.csv" not in carried(nbformat.read(tmp_path / "hw/hw.ipynb", 4))


def test_a_statement_stays_text_in_markdown():
    text = "Use `a*b`, n_rows and $x_1$: 2*3*4 <b> costs $5.\n\n* one\n\n    >>> f(1)\n    2"
    assert as_markdown(text) == (
        "Use `a*b`, n_rows and $x_1$: 2\\*3\\*4 &lt;b> costs <span>&#36;</span>5.\n\n* one\n\n"
        "```text\n>>> f(1)\n2\n```"
    )
