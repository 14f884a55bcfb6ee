"""What the two ways of starting a runner share. Each keeps one started ahead of need."""

import errno
import os
import site
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

import msgspec

from grader.model.errors import MachineError
from grader.model.message import tr
from grader.runner import system
from grader.runner.protocol import Preload

SINGLE_THREADED = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
) | {"JOBLIB_MULTIPROCESSING": "0", "LOKY_MAX_CPU_COUNT": "1"}
RUNNER_ENVIRONMENT = SINGLE_THREADED | {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",
    # DuckDB spends a quarter of a small query in malloc.
    "GLIBC_TUNABLES": "glibc.malloc.tcache_count=1000",
}
# Some installations of Python do not start without these.
KEPT_IN_SANDBOX = {"LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME"}
KEPT_IN_SANDBOX |= {"DSDRILL_LOCALE", "DSDRILL_LOCALE_DIR"}
# Settings that would make the same code behave differently for different people.
_UNSET = {"PYTHONWARNINGS", "PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTHONDEVMODE"}
_LIBRARY_SETS_KEPT = 4
_PROBE_BYTES = 16_384

Libraries = tuple[str, ...]


class Child(NamedTuple):
    """A runner that has been started and has been told nothing yet."""

    requests: IO[bytes]
    replies: IO[bytes]
    output: IO[bytes]
    scratch: Path
    # Given its pid, if known, and whether to wait: kills it and gives its exit code.
    end: Callable[[int | None, bool], int]

    def close_files(self) -> None:
        for file in (self.requests, self.replies, self.output):
            with suppress(OSError):
                file.close()


def python_command(module: str, *args: str) -> list[str]:
    """Runs the `main` of a module of this very dsdrill, whatever else is installed."""
    home = str(Path(__file__).parents[3])
    code = (
        f"import sys; sys.path.insert(0, {home!a}); import grader; del sys.path[0]; "
        f"from {module} import main; main()"
    )
    return [sys.executable, "-P", "-c", code, *args]


class Launcher(ABC):
    """Starts runners, and owns the temporary folder in which they work."""

    def __init__(self, sandbox_hiding: Collection[Path] | None) -> None:
        try:
            self.folder = Path(tempfile.mkdtemp(prefix="dsdrill-")).resolve()
        except OSError as error:
            raise MachineError(
                tr("no temporary folder could be made ({why}).", why=error)
            ) from None
        self._scratch_root = self.folder
        self._policy_file = ""
        self._names = map(str, count())
        self._spares: dict[Libraries, Child | None] = {}  # the last used comes last
        self._has_started_one = False
        self._environment = {k: v for k, v in os.environ.items() if k not in _UNSET}
        if sandbox_hiding is not None:
            try:
                self._plan_sandbox(sandbox_hiding)
            except BaseException:
                system.remove_folder(self.folder)
                raise

    def prepare(self, libraries: Iterable[str]) -> None:
        """Begin to get a runner ready that has these libraries imported. Does not wait."""
        key = tuple(libraries)
        self._spares[key] = self._spares.pop(key, None) or self._new(key)
        if len(self._spares) > _LIBRARY_SETS_KEPT:
            self._forget(next(iter(self._spares)))

    def start(self, libraries: Iterable[str]) -> Child:
        key = tuple(libraries)
        self.prepare(key)
        child, self._spares[key] = self._spares[key], None
        assert child
        if self._has_started_one:  # most checks need one runner; a second suggests a third
            self.prepare(key)
        self._has_started_one = True
        return child

    def keep(self, libraries: Libraries, child: Child, pid: int) -> bool:
        """Offers a used runner for the next `start`. If it is taken, the caller must reset it."""
        return False

    def require_disk_space(self) -> None:
        """Raises MachineError if the disk on which runners print and write has no room."""
        try:
            with output_file() as file:
                if file.write(bytes(_PROBE_BYTES)) < _PROBE_BYTES:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        except OSError as error:
            why = tr("{folder} cannot be written ({why}).", folder=self.folder.parent, why=error)
            raise MachineError(why) from None

    def discard_spares(self) -> None:
        for key in list(self._spares):
            self._discard_spare(key)
            self._spares[key] = None

    @abstractmethod
    def preload(self, libraries: Iterable[str], work: Preload) -> None:
        """Have this done once for all later runners with these libraries, if they share any."""

    def left_to_each(self, libraries: Iterable[str]) -> Callable[[], None] | None:
        """The part of `preload` that a runner with these libraries has to do for itself."""
        return None

    @abstractmethod
    def adopt(self, pid: int) -> None:
        """See that the runner with this pid does not outlive this process."""

    def close(self) -> None:
        self.discard_spares()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _new(self, libraries: Libraries) -> Child: ...

    def _forget(self, libraries: Libraries) -> None:
        self._discard_spare(libraries)

    def _discard_spare(self, libraries: Libraries) -> None:
        if spare := self._spares.pop(libraries, None):
            spare.end(None, False)
            spare.close_files()

    def _plan_sandbox(self, hidden: Collection[Path]) -> None:
        from grader.runner.sandbox.planning import import_path, plan

        policy = plan(hidden, self.folder)
        self._scratch_root = Path(policy.jail or self.folder, "tmp", "scratch")
        self._scratch_root.mkdir(parents=True)
        self._scratch_root.chmod(0o711)
        self._policy_file = str(self.folder / "policy.json")
        Path(self._policy_file).write_bytes(msgspec.json.encode(policy))
        self._environment = {k: v for k, v in os.environ.items() if k in KEPT_IN_SANDBOX}
        unusual = (entry for entry in import_path() if entry not in site.getsitepackages())
        self._environment["PYTHONPATH"] = os.pathsep.join(unusual)

    def _python(self, module: str, *args: str, **streams: Any) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            python_command(f"grader.runner.{module}", *args),
            cwd=self.folder.parent,  # Windows cannot remove a folder that a process stands in
            env=self._environment | RUNNER_ENVIRONMENT,
            **system.DETACHED,
            **streams,
        )


def output_file() -> IO[bytes]:
    # A file, not a pipe: prints survive a crash, and nobody has to keep draining them.
    return tempfile.TemporaryFile("a+b", buffering=0)
