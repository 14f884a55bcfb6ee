"""Holds each known mistake's score to the band that it states."""

from collections.abc import Iterator

from grader.judge.declarations import Mistake
from grader.judge.loaded_suite import LoadedSuite
from grader.judge.scoring import score
from grader.model.message import tr

BANDS = {"slip": (0.6, 0.95), "slow": (0.0, 0.6), "wrong": (0.0, 0.4)}
_ROUNDING = 1e-9


def band_problems(suite: LoadedSuite, mistake: Mistake) -> Iterator[str]:
    if mistake.band is None:
        return
    if mistake.band not in BANDS:
        yield tr("The band of {name} must be slip, slow or wrong.", name=mistake.name)
        return
    (least, most), share = BANDS[mistake.band], share_of_its_part(suite, mistake)
    if not least - _ROUNDING <= share <= most + _ROUNDING:
        yield tr(
            "The mistake {name} scores {share:.0%}, outside its band: "
            "{band} is {least:.0%} to {most:.0%}.",
            name=mistake.name,
            share=share,
            band=mistake.band,
            least=least,
            most=most,
        )


def share_of_its_part(suite: LoadedSuite, mistake: Mistake) -> float:
    """Its score on the tests that call the function which it replaces, or that it fails."""
    runs, name = suite.run_all(mistake), mistake.replaces or suite.exercise.to_write[0]
    calling = {run.test for run in suite.run_all(None) if name in run.called}
    if not calling or not score(suite, runs):
        return score(suite, runs)
    part = [run for run in runs if run.test in calling or not run.passed]
    earned = sum(run.test.points for run in part if run.passed)
    return earned / (sum(run.test.points for run in part) or 1)
