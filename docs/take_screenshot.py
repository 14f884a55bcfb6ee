"""Writes practice.png from the real screen. Needs the dev extra, and Chromium on the PATH."""

import asyncio
import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from grader.bank import Bank
from grader.services.practice.checking import Answer, grade
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace
from grader.services.workers import Worker
from grader.ui.tui.practice import PracticeApp

SOLVED = ["event_probability", "bayes_posterior", "discrete_moments", "binomial", "describe"]


async def capture(folder: Path) -> str:
    bank = Bank()
    workspace, _ = Workspace.create(folder, bank)
    answers = [Answer.of(one, one.solution.encode()) for one in map(bank.find, SOLVED)]
    for answer, result in zip(answers, grade(answers, seed=0), strict=True):
        Progress(workspace).record_attempt(result, answer.submission.data)
    exercise = bank.find("sample_variance")
    wrong = re.sub(r"\((n|len\(values\)) - 1\)", r"\1", exercise.solution)
    workspace.path(exercise).write_text(wrong, encoding="utf-8")
    with Worker() as worker:
        app = PracticeApp(bank, workspace, worker, exercise)
        async with app.run_test(size=(116, 33)) as pilot:
            while "Likely cause" not in app.verdict.text.plain:
                await pilot.pause(0.1)
            await pilot.pause(0.5)
            return app.export_screenshot()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        drawing = asyncio.run(capture(Path(scratch)))
    # Its web font would have to be fetched.
    drawing = re.sub(r"@font-face \{.*?\}", "", drawing, flags=re.DOTALL)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(drawing.replace("Fira Code", "DejaVu Sans Mono"))
        picture = Path(__file__).with_name("practice.png")
        page.locator("svg").screenshot(path=picture, omit_background=True)
