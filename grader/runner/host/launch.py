"""Chooses how runners start. Light to import, so that they can do so while pytest loads."""

import os
from collections.abc import Collection
from pathlib import Path

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.runner import system
from grader.runner.host.forking import Forking
from grader.runner.host.launcher import Launcher
from grader.runner.host.spawning import Spawning


def open_launcher(
    method: str | None = None, sandbox_hiding: Collection[Path] | None = None
) -> Launcher:
    """With `sandbox_hiding`, runners are sandboxed, and those paths are kept from them."""
    available: dict[str, type[Launcher]] = {"fork": Forking} if system.CAN_FORK else {}
    available["spawn"] = Spawning
    method = method or os.environ.get("DSDRILL_START_METHOD") or next(iter(available))
    if method not in available:
        raise DsdrillError(
            tr(
                "DSDRILL_START_METHOD must be {ways}, not {way}.",
                ways=tr(" or ").join(available),
                way=method,
            )
        )
    return available[method](sandbox_hiding)
