"""The limits that Linux puts on this process's container."""

from contextlib import suppress
from pathlib import Path

_ROOT = Path("/sys/fs/cgroup")
_MEMORY_LIMITS = ("memory.max", "memory.limit_in_bytes")
_CPU_LIMITS = ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
_NO_LIMIT = 2**60


def limit_files() -> list[Path]:
    """Those that exist, which is none on other systems."""
    groups = {Path()}
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text(encoding="utf-8").splitlines():
            own = Path(line.split(":", 2)[2].lstrip("/"))
            groups |= {own, *own.parents}
    folders = (_ROOT / kind / group for kind in ("", "cpu", "memory") for group in sorted(groups))
    files = (folder / name for folder in folders for name in _MEMORY_LIMITS + _CPU_LIMITS)
    return [path for path in files if path.is_file()]


def memory_limit() -> int | None:
    """In bytes."""
    files = (path for path in limit_files() if path.name in _MEMORY_LIMITS)
    texts = (path.read_text(encoding="utf-8").strip() for path in files)
    return min((int(t) for t in texts if t.isdigit() and int(t) < _NO_LIMIT), default=None)
