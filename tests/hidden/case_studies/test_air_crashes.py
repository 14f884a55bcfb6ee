from datetime import datetime
from functools import cache
from math import nan
from statistics import fmean

import pandas as pd
import pytest

from grader.suite import alternative, mistake

from .modelling import held_out, invented_rows, one_hot, reaches_auc, solves
from .tables import samples, split, table

GROUPS = [["phase", "species"], ["mass", "birds_struck"]]
is_good_enough = reaches_auc("affected", real=0.65, invented=0.75)


def reported(**columns):
    plain = {
        "date": "9/30/1990 0:00:00",
        "phase": "Climb",
        "mass": 4.0,
        "species": "GULLS",
        "birds_struck": "1",
        "affected": 0,
    }
    return [pd.DataFrame(plain | columns)]


def crashed(dates, fatalities, cause="weather"):
    return [pd.DataFrame({"date": pd.to_datetime(dates), "cause": cause, "fatalities": fatalities})]


@cache
def all_crashes():
    return table("air_crashes").astype({"date": "datetime64[us]"})


def reports_to_clean(rng):
    yield reported(date=["3/4/1995 0:00:00", "12/1/1990 0:00:00"])
    yield reported(species=["UNKNOWN BIRD - LARGE", "RED-TAILED HAWK", "UNKNOWN BIRD"])
    yield reported(species=["SMALL-FOOTED BAT", "GULLS - MEDIUM"])
    yield reported(birds_struck=["0", "2-10", "11-100", "Over 100", None])
    yield from ([rows] for rows in samples(rng, table("bird_strikes"), [60]))


def test_cleans_reports(agree, rng):
    """step 1: cleans the dates, species and counts"""
    agree(reports_to_clean(rng), function="clean_reports")


def years_to_count(rng):
    yield crashed(["1999-12-31"], [7])
    yield crashed(["2002-01-01", "2000-12-31", "2000-12-31"], [5, 10, 10])
    yield from ([rows] for rows in samples(rng, all_crashes(), [60]))


def test_yearly_toll(agree, rng):
    """step 2: totals every year, with or without a crash"""
    agree(years_to_count(rng), function="yearly_toll")


def histories(rng):
    yield crashed(["2000-03-01"], [7])
    yield crashed(["2000-03-09", "2000-02-28", "2000-03-01"], [5, 10, 31])
    yield from ([rows] for rows in samples(rng, all_crashes().drop_duplicates("date"), [25]))


def test_history(agree, rng):
    """step 3: describes each crash by earlier ones only"""
    agree(histories(rng), function="crash_history")


def test_same_day(agree):
    """step 3: crashes on the same day do not see each other"""
    dates = ["2000-01-05", "2000-01-01", "2000-01-05", "2000-01-08", "2000-01-05"]
    causes = ["weather"] * 4 + ["criminal"]
    cases = [crashed(["2000-01-01"] * 2, [10, 30]), crashed(dates, [10, 40, 10, 5, 9], causes)]
    agree(cases, function="crash_history")


def tasks(rng):
    real = held_out(*(rows.drop(columns="date") for rows in split("bird_strikes")), "affected")
    return [real, *invented_rows(rng, real, "affected", GROUPS)]


@pytest.mark.seconds(8)
def test_model(holds, rng):
    """step 4: learns from train to rank the held-out reports"""
    solves(holds, is_good_enough, tasks(rng), "disruption_risk")


def test_leaves_the_frame_alone(unchanged):
    unchanged([reported(birds_struck=["2-10", None])], function="clean_reports")
    for step in ("yearly_toll", "crash_history"):
        unchanged([crashed(["2001-01-01", "2000-01-01"], [1, 2])], function=step)


def _clean(reports, dash=" - ", over=101, blank=nan):
    rows = []
    for date, name, struck in reports[["date", "species", "birds_struck"]].to_numpy():
        month, day, year = map(int, date.split()[0].split("/"))
        species, _, size = name.lower().partition(dash)
        if pd.isna(struck):
            fewest = blank
        else:
            fewest = over if struck == "Over 100" else int(struck.split("-")[0])
        rows.append((datetime(year, month, day), species.strip(), size.strip() or None, fewest))
    return pd.DataFrame(rows, index=reports.index, columns=["date", "species", "size", "fewest"])


@alternative
def cleans_row_by_row(reports):
    return _clean(reports)


@alternative(replaces="yearly_toll")
def by_resampling(crashes):
    years = crashes.resample("YS", on="date")["fatalities"]
    toll = pd.DataFrame({"crashes": years.count(), "fatalities": years.sum()})
    return toll.set_axis(toll.index.year)


def _history(crashes, is_known=lambda other, crash: other.date < crash.date):
    everything, rows = list(crashes.itertuples()), []
    for crash in everything:
        known = [other for other in everything if is_known(other, crash)]
        tolls = [other.fatalities for other in known if other.cause == crash.cause]
        quiet_days = (crash.date - max(other.date for other in known)).days if known else nan
        rows.append((quiet_days, fmean(tolls) if tolls else nan))
    return pd.DataFrame(rows, index=crashes.index, columns=["quiet_days", "usual_toll"])


@alternative(replaces="crash_history")
def by_comparing_every_pair(crashes):
    return _history(crashes)


@alternative(replaces="disruption_risk")
def by_logistic_regression(train, test):
    from sklearn.linear_model import LogisticRegression

    X, new = one_hot(train, test.drop(columns="species"))
    return LogisticRegression().fit(X, train["affected"]).predict_proba(new)[:, 1]


@mistake('You split at any hyphen, which cuts "RED-TAILED HAWK" in two. Split at " - ".')
def splits_at_any_hyphen(reports):
    return _clean(reports, dash="-")


@mistake('"Over 100" does not include 100. The fewest that it allows is 101.')
def reads_over_100_as_100(reports):
    return _clean(reports, over=100)


@mistake("A count that nobody recorded is not a count of 0. Leave it missing.")
def fills_counts_with_zero(reports):
    return _clean(reports, blank=0)


@mistake(
    "A year with no crash is absent from your table. Reindex over all the years, with zeros.",
    replaces="yearly_toll",
)
def skips_quiet_years(crashes):
    years = crashes.groupby(crashes["date"].dt.year)["fatalities"]
    return years.agg(crashes="size", fatalities="sum")


@mistake(
    "You take the row above for an earlier crash, but it may be from the same day. "
    "Compare the dates, or first make one row for each day.",
    replaces="crash_history",
)
def sees_the_same_day(crashes):
    return _history(crashes, lambda a, b: (a.date, a.Index) < (b.date, b.Index))


@mistake(
    "Each crash is part of its own history, which leaks its toll. Compare dates with <, not <=.",
    replaces="crash_history",
)
def sees_itself(crashes):
    return _history(crashes, lambda other, crash: other.date <= crash.date)
