"""The cell magic, in a real kernel."""

import os
import subprocess
from types import SimpleNamespace

import pytest
from click import unstyle
from jupyter_client.manager import start_new_kernel
from practising import log_of
from support import VARIANCE, variance_that_first

from grader.services.practice.workspace import Workspace

MAGIC = "%%dsdrill sample_variance\n"
PATIENCE = 120


@pytest.fixture(scope="module")
def kernel(tmp_path_factory, bank):
    home = tmp_path_factory.mktemp("jupyter")
    folder = Workspace.create(home / "practice", bank)[0].root
    manager, client = start_new_kernel(
        cwd=folder, env=os.environ | {"IPYTHONDIR": str(home)}, stderr=subprocess.DEVNULL
    )

    def run(code, on_output=lambda text: None):
        parts = []

        def collect(message):
            content = message["content"]
            parts.append(content.get("text", "") + content.get("ename", ""))
            on_output(parts[-1])

        reply = client.execute_interactive(code, output_hook=collect, timeout=PATIENCE)
        run.payload = reply["content"].get("payload")
        return unstyle("".join(parts))

    try:
        assert run("%load_ext grader") == ""
        yield SimpleNamespace(run=run, folder=folder, interrupt=manager.interrupt_kernel)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def test_a_right_cell_passes_is_recorded_and_can_be_called(kernel):
    assert kernel.run(MAGIC + VARIANCE).startswith("✓ statistics/sample_variance")
    assert kernel.run("print(sample_variance([1, 3]))") == "2.0\n"
    assert "statistics/sample_variance" in log_of(kernel.folder).cards()


def test_a_wrong_cell_gets_the_diagnosis(kernel):
    shown = kernel.run(MAGIC + VARIANCE.replace("(len(values) - 1)", "len(values)"))
    assert "Likely cause: You divided by n." in shown


def test_a_query_is_graded(kernel, bank):
    assert kernel.run("%%dsdrill top_earners\n" + bank.find("top_earners").solution)[0] == "✓"
    assert kernel.run("%%dsdrill top_earners\nSELECT 1")[0] == "✗"


def test_earlier_cells_give_imports_and_helpers(kernel):
    kernel.run("import math as m\n%pwd")
    kernel.run("def total(xs):\n    return m.fsum(xs)\n1 / 0")
    shown = kernel.run(MAGIC + VARIANCE.replace("sum(", "total("))
    assert (shown[0], shown.count("\n")) == ("✓", 1)


@pytest.mark.parametrize(
    ("cell", "told"),
    [(VARIANCE.replace("):", ")", 1), "SyntaxError: expected ':'"), ("x = 1", "does not define")],
)
def test_an_earlier_answer_never_stands_in(kernel, cell, told):
    kernel.run(VARIANCE)
    shown = kernel.run(MAGIC + cell)
    assert (shown[0], told in shown) == ("✗", True)


def test_the_kernels_own_state_is_untouched(kernel):
    kernel.run("import os, random\nstate = lambda: (random.getstate(), dict(os.environ))")
    kernel.run("before = state()")
    assert kernel.run(MAGIC + variance_that_first("random.random()"))[0] == "✓"
    assert kernel.run("print(before == state())") == "True\n"


def test_an_endless_loop_times_out(kernel):
    loop = variance_that_first("while len(values) < 2: pass")
    assert "timed out" in kernel.run(MAGIC + loop).lower()


def test_grading_goes_on_after_an_interrupt(kernel):
    call = ("dsdrill", "sample_variance", variance_that_first("while True: pass"))
    timer = "import threading\nthreading.Timer(0.3, print, ['busy']).start()"
    code = f"{timer}\nget_ipython().run_cell_magic{call}"
    shown = kernel.run(code, lambda text: "busy" in text and kernel.interrupt())
    assert "KeyboardInterrupt" in shown
    assert kernel.run(MAGIC + VARIANCE)[0] == "✓"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("mergesrot", "Did you mean merge_sort?"),
        ("", "Name the exercise"),
        ("x --bank no", "not a bank"),
    ],
)
def test_a_bad_name_gets_a_short_message(kernel, line, told):
    shown = kernel.run(f"%%dsdrill {line}\npass")
    assert (shown.startswith("UsageError"), told in shown) == (True, True)


def test_the_line_magic_offers_the_stub(kernel, bank):
    kernel.run("%dsdrill inorder")
    (offer,) = kernel.run.payload
    assert offer["text"] == "%%dsdrill inorder\n" + bank.find("inorder").stub
    assert "not started" in kernel.run(offer["text"])


def test_the_failing_input_becomes_a_variable_and_can_be_run(kernel):
    kernel.run(MAGIC + "def sample_variance(values):\n    return len(values) * 100")
    assert kernel.run("print(sample_variance(**failing_input) >= 200)") == "True\n"
    assert "reference  2.0" in kernel.run("%dsdrill_run sample_variance([1, 3])")
    kernel.run("%%dsdrill top_earners\nSELECT 'a', name, salary FROM employees")
    assert kernel.run("print(type(failing_input['employees']).__name__)") == "DataFrame\n"
