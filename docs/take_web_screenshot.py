"""Writes web.png from the real app. Needs the dev extra, and Chromium on the PATH."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from grader.bank import Bank
from grader.services.practice.workspace import Workspace

ANSWER = """\
SELECT d.name AS department, e.name AS employee, e.salary
FROM employees AS e
JOIN departments AS d ON d.id = e.department_id
WHERE e.salary IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY d.id ORDER BY e.salary DESC) = 1
ORDER BY e.salary DESC
"""

with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    workspace, _ = Workspace.create(Path(scratch), bank := Bank())
    workspace.path(exercise := bank.find("top_earners")).write_text(ANSWER, encoding="utf-8")
    command = [sys.executable, "-m", "grader", "web", "--no-browser"]
    with subprocess.Popen(command, cwd=scratch, stdout=subprocess.PIPE, encoding="utf-8") as app:
        try:
            assert app.stdout
            address = next(word for word in app.stdout.readline().split() if "://" in word)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 960})
            page.goto(address)
            page.goto(urljoin(address, f"/exercises/{exercise.id}"))
            page.locator(".cm-content").first.click()
            page.keyboard.press("Control+Shift+Enter")
            page.get_by_text("Likely cause").wait_for()
            page.screenshot(path=Path(__file__).with_name("web.png"), animations="disabled")
        finally:
            app.terminate()
