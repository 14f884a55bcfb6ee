"""Times the browser app in Chromium: its start, its changes of page, and its verdicts.

python benchmarks/web_speed.py [FOLDER OF THE PEERS' ENVIRONMENTS]

A time inside the page runs from the key or the click until the frame that shows the outcome has
been drawn. Verdicts are on the bank's full suites, and are compared as in regrade.py with a cold
check of ten cases by the faster of pytest and check50. Set CHROMIUM if it is not on the path.
Exits with 1 if a target is missed. Needs POSIX.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from check_speed import report
from marking_class import graded_class
from peers import environments
from playwright.sync_api import Browser, Page, sync_playwright
from regrade import MOST_OF_THE_FASTEST, PAUSE_SECONDS, races

from grader.bank import Bank, Exercise
from grader.model.results import Result
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace

Steps = list[tuple[str, str, Callable[[], object]]]  # a label, what appears, and what brings it
EXERCISES, STUDENTS = 400, 1000
ROUNDS = 7
MOST_SECONDS_TO_START, MOST_SECONDS_FOR_A_PAGE = 3, 0.2
ROWS, EDITOR = "#rows [data-row]", ".cm-content"
# Resolves when an element that was not there before fits the selector, and its frame is drawn.
STOPWATCH = """selector => {
  const old = document.querySelector(selector);
  let began;
  for (const name of ["keydown", "pointerup"]) {
    addEventListener(name, (event) => (began = event.timeStamp), { capture: true });
  }
  window.timed = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if ([old, null].includes(document.querySelector(selector))) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - began) / 1000)));
    }).observe(document.body, { childList: true, subtree: true });
  });
}"""


def seconds_until(page: Page, selector: str, act: Callable[[], object]) -> float:
    page.evaluate(STOPWATCH, selector)
    act()
    return float(page.evaluate("timed"))


@contextmanager
def opened(browser: Browser, folder: Path) -> Iterator[tuple[Page, float]]:
    """The first page in a new profile, and the seconds from the command until it answers a key."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page, began = context.new_page(), time.perf_counter()
        command = [sys.executable, "-m", "grader", "web", "--no-browser", "--port", "0"]
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                assert server.stdout
                page.goto(server.stdout.readline().split()[-1])
                page.keyboard.press("?")
                page.locator("#keys[open]").wait_for()
                seconds = time.perf_counter() - began
                page.keyboard.press("Escape")
                yield page, seconds
            finally:
                server.terminate()


def large_workspace(folder: Path) -> Workspace:
    """The bank's topics are copied until it is large enough. Half of it has been solved."""
    bundled, root = Bank(), folder / "bank"
    for part in "exercises", "solutions", "sql", "tests/hidden", "data":
        shutil.copytree(bundled.root / part, root / part)
    topics = [path.name for path in sorted((root / "exercises").iterdir()) if path.is_dir()]
    for number, topic in enumerate(topics * 9):
        if len(Bank(root).exercises) < EXERCISES:
            copy_topic(root, topic, f"_{number}")
    bank = Bank(root)
    workspace, _ = Workspace.create(folder / "large", bank)
    for exercise in bank.exercises[::2]:
        workspace.path(exercise).write_text(exercise.solution, encoding="utf-8")
        result = Result(id=exercise.id, status="passed", score=1.0, seed=0)
        Progress(workspace).record_attempt(result, exercise.solution.encode("utf-8"))
    return workspace


def copy_topic(root: Path, topic: str, ending: str) -> None:
    catalogue = (root / "exercises" / topic / "topic.toml").read_text(encoding="utf-8")
    for exercise in Bank(root).select(topic):
        catalogue = catalogue.replace(f'"{exercise.name}"', f'"{exercise.name}{ending}"', 1)
        for path in exercise.paths.values():
            copy = path.parent.with_name(topic + ending) / f"{path.stem}{ending}{path.suffix}"
            copy.parent.mkdir(exist_ok=True)
            shutil.copy(path, copy)
    (root / "exercises" / (topic + ending) / "topic.toml").write_text(catalogue, encoding="utf-8")


def practising(page: Page, number: int) -> Steps:
    return [
        ("the list", ROWS, page.locator("nav [href='/exercises']").click),
        ("an exercise", EDITOR, page.locator(ROWS).nth(53 * number).click),
        ("the next exercise", EDITOR, page.get_by_label("Next in the list").click),
        ("the home page", "main", page.locator(".brand").click),
        ("the list", ROWS, page.locator("nav [href='/exercises']").click),
        ("a search", ROWS, partial(page.get_by_role("searchbox").press, "e")),
    ]


def marking(page: Page, _: int) -> Steps:
    """Each round marks one more answer."""
    press, answer = page.keyboard.press, "#answer"

    def section(name: str) -> tuple[str, str, Callable[[], object]]:
        return name.lower(), "main", page.locator(".sections nav").get_by_text(name).click

    return [
        ("an answer to mark", answer, partial(press, "n")),
        ("a rubric item, until it is saved", "#mark-status", partial(press, "1")),
        ("the next answer to mark", answer, partial(press, "n")),
        ("its whole notebook", answer, partial(press, "w")),
        section("Groups"),
        ("a group's code and verdict", answer, page.locator("[data-row]").first.click),
        ("the next answer in the group", answer, partial(press, "j")),
        section("Students"),
        ("a search", "#rows", partial(page.get_by_role("searchbox").press, "e")),
        ("one student", "mark-form", page.locator("[data-row]").first.click),
        section("Similar pairs"),
        ("one pair", ".evidence", page.locator("[data-row]").first.click),
        section("Export"),
        section("Questions"),
    ]


def verdicts(page: Page, exercise: Exercise, answers: list[bytes]) -> Iterator[float]:
    page.goto(f"{page.evaluate('origin')}/exercises/{exercise.id}")
    time.sleep(3)  # as if to read the statement
    for number, data in enumerate(answers):
        page.locator(EDITOR).press("ControlOrMeta+a")
        page.keyboard.insert_text(data.decode("utf-8"))
        shortcut = partial(page.keyboard.press, "Control+Shift+Enter")
        yield seconds_until(page, "#outcome [data-status]", shortcut)
        status = page.locator("#outcome [data-status]").get_attribute("data-status")
        assert status == ("failed" if number % 2 else "passed")
        time.sleep(PAUSE_SECONDS)


def time_pages(
    browser: Browser, folder: Path, steps: Callable[[Page, int], Steps]
) -> Iterator[bool]:
    starts: list[float] = []
    changes: dict[str, list[float]] = {}
    for number in range(ROUNDS):  # each in a new server and profile, so nothing is cached
        with opened(browser, folder) as (page, seconds):
            starts.append(seconds)
            for label, selector, act in steps(page, number):
                time.sleep(PAUSE_SECONDS)
                changes.setdefault(label, []).append(seconds_until(page, selector, act))
    for label, times in {"from the command to a usable page": starts, **changes}.items():
        most = MOST_SECONDS_TO_START if times is starts else MOST_SECONDS_FOR_A_PAGE
        median = statistics.median(times)
        yield report(f"  {label}", f"{median:.3f} s (≤ {max(times):.3f})", median, most)


def time_verdicts(browser: Browser, folder: Path, root: Path) -> Iterator[bool]:
    workspace, _ = Workspace.create(folder / "workspace", Bank())
    with opened(browser, workspace.root) as (page, _):
        for exercise, theirs, answers in races(folder, root):
            seconds, base = list(verdicts(page, exercise, answers)), min(theirs.values())
            right, wrong = statistics.median(seconds[::2]), statistics.median(seconds[1::2])
            print(f"{exercise.name}: right {right:.3f} s, wrong {wrong:.3f} s, peer {base:.3f} s")
            figure = f"{right / base:.2f}x (wrong {wrong / base:.2f}x)"
            yield report("  against the faster peer", figure, right / base, MOST_OF_THE_FASTEST)


def main(folder: Path, root: Path) -> bool:
    with sync_playwright() as playwright:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=program)
        workspace = large_workspace(folder)
        print(f"With {len(workspace.open_bank().exercises)} exercises:")
        pages = list(time_pages(browser, workspace.root, practising))
        print(f"Marking {STUDENTS:,} students, with 5 questions each:")
        pages += time_pages(browser, graded_class(folder / "course", STUDENTS), marking)
        return all([*pages, *time_verdicts(browser, folder, root)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        where = Path(sys.argv[1]) if sys.argv[1:] else environments.DEFAULT_ROOT
        sys.exit(0 if main(Path(scratch), where) else 1)
