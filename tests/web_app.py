"""Runs the real `dsdrill web`, with one server and one Chromium for each test module."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from grader.bank import Bank
from grader.services.practice.workspace import Workspace

# .ci/wine sets this, to have the server on Windows and the browser on Linux.
WINE_PYTHON = shlex.split(os.environ.get("WINE_PYTHON", ""))
PATIENCE_MS = 150_000 if WINE_PYTHON else 30_000


def chromium_path():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium: set CHROMIUM")
    return program


class Served:
    """The command, given in a folder, and the tabs that are open on it."""

    def __init__(self, folder, browser, *words):
        self.folder, self.port, self.surprises = folder, 0, []
        self._browser, self._words = browser, words
        self.start()

    def start(self):
        """After `kill`, it comes back on the same port."""
        words = ["web", "--no-browser", "--port", self.port, *self._words]
        self.process = subprocess.Popen(
            [*(WINE_PYTHON or [sys.executable]), "-m", "grader", *map(str, words)],
            cwd=self.folder,
            env=os.environ | {"DSDRILL_HOME": str(self.folder.parent / "home")},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        found = re.search(r"(http://\S+:(\d+))/\w*\?token=(\S+)", self.process.stdout.readline())
        self.origin, self.port, self.token = found[1], int(found[2]), found[3]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def new_context(self, **options):
        """A browser's profile, in which no page may fail or ask another host for anything."""

        def note(request):
            if not request.url.startswith((f"{self.origin}/", "data:", "blob:")):
                self.surprises.append(request.url)

        def note_refusal(message):
            if "Content Security Policy" in message.text:
                self.surprises.append(message.text)

        context = self._browser.new_context(
            base_url=self.origin, **{"viewport": {"width": 1280, "height": 800}} | options
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note)
        context.on("console", note_refusal)
        context.on("weberror", lambda error: self.surprises.append(error.error.stack))
        return context

    def new_tab(self, context, path="/"):
        tab = context.new_page()
        tab.goto(f"{path}{'&' if '?' in path else '?'}token={self.token}")
        return tab


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    program = chromium_path()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def served(tmp_path_factory, chromium):
    """The app in a new workspace, `served.folder`, which a module's tests share."""
    folder = tmp_path_factory.mktemp("web") / "my 练习 [1]"
    app = Served(Workspace.create(folder, Bank())[0].root, chromium)
    yield app
    app.kill()


@pytest.fixture
def page(served):
    """A tab that has been let in, in a new profile. `page.goto("/exercises")` works."""
    served.surprises.clear()
    with served.new_context() as context:
        yield served.new_tab(context)
    assert served.surprises == []


def open_exercise(page, name):
    exercise = Bank().find(name)
    page.goto(f"/exercises/{exercise.id}")
    page.locator(".cm-focused").wait_for()
    return exercise


def set_code(page, text):
    """As if pasted over all that is there."""
    page.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def editor_text(page):
    return page.locator("code-editor").evaluate("editor => editor.text")


def submit(page, status):
    page.keyboard.press("Control+Shift+Enter")
    page.locator(f"#outcome [data-status={status}]").wait_for()
