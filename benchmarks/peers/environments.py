"""A virtual environment for each peer, made once. Nothing else here needs the network."""

import hashlib
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

import platformdirs

from peers.commands import Command

DEFAULT_ROOT = platformdirs.user_cache_path("dsdrill-benchmarks", appauthor=False) / "peers"
SHARED_LIBRARIES = ("numpy", "pandas", "duckdb")


def install(name: str, requirement: str, root: Path) -> Path:
    """The scripts folder of an environment with this peer, and the libraries that dsdrill has."""
    requirements = [requirement, *(f"{each}=={version(each)}" for each in SHARED_LIBRARIES)]
    recipe = "\n".join([sys.version, sys.base_prefix, *requirements])
    folder = root.resolve() / f"{name}-{hashlib.sha256(recipe.encode()).hexdigest()[:8]}"
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(folder)}))
    finished = folder / "recipe.txt"
    if not finished.exists():
        print(f"Installing {requirement} in {folder}", file=sys.stderr)
        root.mkdir(parents=True, exist_ok=True)
        Command([sys.executable, "-m", "venv", "--clear", str(folder)], root).run()
        Command([str(scripts / "python"), "-m", "pip", "install", *requirements], root).run()
        finished.write_text(recipe, encoding="utf-8")
    return scripts
