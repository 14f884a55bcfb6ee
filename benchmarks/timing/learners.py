"""A learner's workspace: its history, and answers of any length."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

from check_speed import Command, run

from grader.bank import Bank
from grader.services.practice.progress import Progress
from grader.services.practice.schedule import after_pass
from grader.services.practice.workspace import Workspace

_DAY = 24 * 3600
_FAILURES_A_DAY = 40  # the screen records each save


def workspace_after(folder: Path, days: int) -> Workspace:
    """Each day solves an exercise, and has a lesson, ten quiz answers and an open question."""
    bank, chance = Bank(), Random(days)
    workspace, _ = Workspace.create(folder, bank)
    Progress(workspace).record(bank.exercises[0].id, "hint")  # which makes the tables
    events: list[tuple[float, str, str, float | None, str | None]] = []
    cards: list[tuple[str, str, float, str]] = []
    solved = chance.sample(bank.exercises, min(days, len(bank.exercises) * 3 // 4))
    for day, question in enumerate(chance.sample([*bank.cases, *bank.follow_ups], days)):
        at, exercise = time.time() - (days - day) * _DAY, solved[day % len(solved)]
        for _ in range(_FAILURES_A_DAY):
            events.append((at, exercise.id, "failed", 0.4, f"Mistake {chance.randrange(4)}."))
        events += [(at, exercise.id, kind, 1, None) for kind in ("hint", "passed")]
        events += [(at, one.id, "quiz", day % 2, None) for one in chance.sample(bank.questions, 10)]
        events.append((at, chance.choice(bank.lessons).id, "lesson", None, None))
        events.append((at, question.id, "self_marked", chance.random(), None))
        cards += [(id, *after_pass(None, {}, at)) for id in (exercise.id, question.id)]
        workspace.path(exercise).write_text(exercise.solution, encoding="utf-8")
    # In one transaction, as a year's events would take minutes.
    with closing(sqlite3.connect(workspace.state / "progress.sqlite3")) as store, store:
        columns = "at, exercise, kind, score, diagnosis"
        store.executemany(f"INSERT INTO events ({columns}) VALUES (?, ?, ?, ?, ?)", events)
        store.executemany("REPLACE INTO cards VALUES (?, ?, ?, ?)", cards)
        store.execute(
            "INSERT INTO answers SELECT id, ? FROM events WHERE kind IN ('passed', 'failed')",
            [wrong_variance(10).encode("utf-8")],
        )
    return workspace


def solve_interview(folder: Path) -> Any:
    """Puts the reference in each file of the interview that is under way, and gives its status."""
    status = json.loads(run(Command(["dsdrill", "mock", "status", "--json"]), folder)[1])
    for question in status["questions"]:
        solution = Bank().find(question["id"]).solution
        (folder / question["path"]).write_text(solution, encoding="utf-8")
    return status


def wrong_layer_norm(steps: int) -> str:
    """In PyTorch. Its variance divides by d - 1."""
    idle = "    x = x * torch.ones_like(x)\n" * steps
    return (
        f"import torch\ndef layer_norm(x, gamma, beta, eps=1e-5):\n{idle}"
        "    spread = torch.sqrt(x.var(-1, keepdim=True) + eps)\n"
        "    return gamma * (x - x.mean(-1, keepdim=True)) / spread + beta\n"
        "def rms_norm(x, gamma, eps=1e-5):\n"
        "    return gamma * x / torch.sqrt((x**2).mean(-1, keepdim=True) + eps)\n"
    )


def wrong_variance(helpers: int) -> str:
    """It divides by n, and has helper functions and scratch lines above it."""
    scratch = "".join(
        f"def step{n}(values):\n    return [value + {n} for value in values]\n\n\n"
        f"tried{n} = step{n}([1, 2, 3])\n"
        for n in range(helpers)
    )
    return (
        f"{scratch}def sample_variance(values):\n    mean = sum(values) / len(values)\n"
        "    return sum((value - mean) ** 2 for value in values) / len(values)\n"
    )


def wrong_query(steps: int, dialect: str = "") -> str:
    """For top_earners, through a chain of CTEs. It keeps only one of those who are tied."""
    chain = "".join(
        f"s{n + 1} AS (SELECT id, name, department_id, salary FROM s{n} WHERE id <> -{n + 1}),\n"
        for n in range(steps)
    )
    return (f"-- dialect: {dialect}\n" if dialect else "") + (
        f"WITH s0 AS (SELECT * FROM employees WHERE salary IS NOT NULL),\n{chain}"
        "ranked AS (SELECT name, department_id, salary, row_number() OVER\n"
        f"  (PARTITION BY department_id ORDER BY salary DESC, id) AS place FROM s{steps})\n"
        "SELECT d.name AS department, r.name AS employee, r.salary\n"
        "FROM ranked r JOIN departments d ON d.id = r.department_id\n"
        "WHERE place = 1 ORDER BY r.salary DESC;\n"
    )
