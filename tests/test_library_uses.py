"""What ordinary homework does with its libraries works, in the sandbox as outside it."""

import os
import sys
from pathlib import Path
from textwrap import dedent, indent

import pytest
from support import prose

from grader.judge import Judge
from grader.runner.host.launch import open_launcher
from grader.runner.sandbox import planning

USES = {
    "clustering": """
        from sklearn import cluster, mixture
        cluster.KMeans(2).fit(X), cluster.DBSCAN(n_jobs=-1).fit(X), mixture.GaussianMixture().fit(X)
    """,
    "models on all cores": """
        from sklearn import ensemble, neighbors
        neighbors.KNeighborsClassifier(n_jobs=-1).fit(X, y).predict(X)
        ensemble.RandomForestClassifier(5, n_jobs=-1).fit(X, y).predict(X)
        ensemble.HistGradientBoostingClassifier(max_iter=3).fit(X, y).predict(X)
    """,
    "a search on a bundled table": """
        from sklearn import datasets, model_selection, tree
        grid, table = {"max_depth": [1, 2]}, datasets.load_iris(return_X_y=True, as_frame=True)
        model_selection.GridSearchCV(tree.DecisionTreeClassifier(), grid, n_jobs=-1).fit(*table)
    """,
    "joblib": """
        import joblib
        for backend in ("loky", "multiprocessing", "threading"):
            pids = joblib.Parallel(2, backend=backend)(joblib.delayed(os.getpid)() for _ in "ab")
            assert pids == [os.getpid()] * 2
        joblib.dump(X, "x.gz"), joblib.load("x.gz"), joblib.Memory("kept").cache(np.sum)(X)
    """,
    "thread pools": """
        import concurrent.futures, multiprocessing.dummy, multiprocessing.pool
        for kind in (
            multiprocessing.pool.ThreadPool,
            multiprocessing.dummy.Pool,
            concurrent.futures.ThreadPoolExecutor,
        ):
            with kind(2) as pool:
                assert list(pool.map(abs, [-1, -2])) == [1, 2]
    """,
    "locks": """
        import multiprocessing
        lock, again = multiprocessing.Lock(), multiprocessing.RLock()
        event = multiprocessing.Event()
        with lock, again, again:
            assert not lock.acquire(False) and not event.wait(0.001)
        event.set()
        assert lock.acquire(False) and event.wait()
    """,
    "asyncio": """
        import asyncio
        asyncio.run(asyncio.sleep(0.001)), asyncio.run(asyncio.to_thread(int))
    """,
    "duckdb": """
        import duckdb, pandas
        frame = pandas.DataFrame({"a": [1]})
        assert duckdb.sql("FROM frame").fetchall() == [(1,)]
        with duckdb.connect("a.db") as database:
            database.sql("CREATE TABLE t AS SELECT 1; COPY t TO 'a.parquet'")
            assert database.sql("FROM 'a.parquet'").fetchall() == [(1,)]
    """,
    "sqlite and shelve": """
        import shelve, sqlite3
        sqlite3.connect("a.db").executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (a)")
        with shelve.open("shelf") as shelf:
            shelf["a"] = 1
    """,
    "files of its own": """
        import pathlib, shutil
        os.makedirs("a/b"), pathlib.Path("a/b/c").write_text("x"), pathlib.Path("a/b/c").touch()
        shutil.copy("a/b/c", "d"), shutil.copy2("d", "e"), shutil.move("e", "a/f")
        shutil.copytree("a", "g"), os.chmod("g", 0o700), os.link("d", "h")
        shutil.unpack_archive(shutil.make_archive("z", "zip", "g"), "i"), shutil.rmtree("a")
        assert pathlib.Path("i/f").read_text() == "x"
    """,
    "arrays and frames on disk": """
        import pandas
        np.save("a", X), np.load("a.npy", mmap_mode="r").sum(), X.tofile("b")
        pandas.DataFrame(X).to_csv("a.csv.gz"), print(pandas.read_csv("a.csv.gz"))
    """,
    "scipy and statsmodels": """
        import statsmodels.api as sm
        from scipy import optimize, spatial
        optimize.linprog([1], bounds=(0, 1)), spatial.KDTree(X).query(X, workers=-1)
        sm.OLS(y, X).fit().summary()
    """,
    "facts about the machine": """
        import getpass, logging, mimetypes, platform, uuid
        platform.platform(), getpass.getuser(), uuid.uuid4(), mimetypes.guess_type("a.csv")
        logging.basicConfig(filename="log"), logging.warning("x"), os.cpu_count()
    """,
}
IMPORTS = "import os, numpy as np\nX, y = np.random.rand(40, 3), np.arange(40) % 2\n"
WAYS = {
    "check": ("fork", None),
    "grade": ("fork", []),
    "jail": ("fork", []),
    "spawn": ("spawn", []),
}


@pytest.fixture(scope="module", params=WAYS if sys.platform == "linux" else [None])
def judge(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "jail":
            if os.geteuid():
                pytest.skip("the way without Landlock needs root")
            patch.setattr(planning, "_has_landlock", lambda: False)
        with open_launcher(*WAYS.get(request.param, ())) as launcher:
            yield Judge(launcher)


@pytest.fixture
def run(judge, write_exercise):
    stub, suite = "def f(): raise NotImplementedError", "def test_f(agree): agree([[]])"
    exercise = write_exercise("f", stub, "def f(): return 1", suite)

    def grade(body):
        source = f"{IMPORTS}def f():\n{indent(dedent(body), '    ')}\n    return 1\n"
        return judge.grade(exercise, exercise.submission(source.encode()))

    return grade


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_it_passes(run, use):
    result = run(use)
    assert result.status == "passed", prose(result)


@pytest.mark.parametrize("method", ["spawn", None])
def test_a_pool_of_processes_is_refused_alike_and_leaves_nothing(run, method):
    before = set(Path("/dev/shm").glob("sem.mp-*"))
    result = run(f"import multiprocessing\nmultiprocessing.get_context({method!r}).Pool(2)")
    assert "cannot start other processes" in prose(result)
    assert set(Path("/dev/shm").glob("sem.mp-*")) <= before


def test_a_test_and_an_answer_share_files_through_tmp_path(judge, write_exercise):
    suite = """
        def test_reads(agree, tmp_path):
            (tmp_path / "in").write_text("abc")
            agree([[tmp_path / "in", None]])
        def test_writes(learner, tmp_path):
            (tmp_path / "in").write_text("abc")
            learner.shout(tmp_path / "in", tmp_path / "out")
            assert (tmp_path / "out").read_text() == "ABC"
    """
    right = (
        "def shout(a, b):\n    t = a.read_text().upper()\n    return b.write_text(t) if b else t"
    )
    exercise = write_exercise("shout", "def shout(a, b): raise NotImplementedError", right, suite)
    emptying = "def shout(a, b): a.unlink(); a.touch(); return ''"
    results = [
        judge.grade(exercise, exercise.submission(s.encode())) for s in (right, emptying, right)
    ]
    assert [result.score for result in results] == [1, 0, 1]
