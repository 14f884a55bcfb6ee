import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_carries_the_bank_and_works_outside_the_checkout(tmp_path, bank):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["grader"]

    script = (
        "from grader.bank import Bank; from grader.ui.cli import main; "
        "print(Bank().root, len(Bank().exercises)); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "verify", "merge_sort", "top_earners", "--jobs", "1"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stdout.startswith(f"{site.resolve() / 'grader' / '_bundled'} {len(bank.exercises)}")
    assert done.returncode == 0, done.stdout + done.stderr


def test_browsing_loads_no_heavy_library():
    script = (
        "import sys; from grader.ui.cli import dsdrill; dsdrill(['list'], standalone_mode=False); "
        "assert not {'pytest', 'numpy', 'pandas', 'duckdb', 'rich'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
