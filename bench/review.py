"""The review's comparisons and ALPS scores for Kalimati, against pandas and statsmodels."""

import io

import numpy as np
import pandas as pd
import statsmodels.api as sm

from harness import Bench

FIELDS = ["day_pct", "week_pct", "month_pct", "year_pct", "five_year_pct", "alps"]


def standing(prices: pd.Series) -> list[float]:
    """One series' figures at its last quote, in the order of FIELDS."""
    last, day = prices.index[-1], pd.Timedelta(days=1)
    months = prices.resample("MS").mean()
    back = np.concatenate([months.to_numpy()[::-1], np.full(61, np.nan)])
    week, before = (prices[end - 6 * day : end].mean() for end in (last, last - 7 * day))
    previous = prices.iloc[-2] if len(prices) > 1 else np.nan
    ratios = [prices.iloc[-1] / previous, week / before, *(back[0] / [back[1], back[12], back[12:61:12].mean()])]
    alps, known = np.nan, months.notna().to_numpy()
    if len(months) >= 36 and known.mean() >= 0.7:
        design = np.column_stack([np.arange(len(months)), np.eye(12)[months.index.month - 1]])[known]
        residuals = sm.OLS(months.to_numpy()[known], design[:, design.any(axis=0)]).fit().resid
        alps = residuals[-1] / residuals.std(ddof=1)
    return [*(100 * (np.array(ratios) - 1)), alps]


def run(bench: Bench) -> None:
    """Ours also reads the store, scores IFPA and finds the alerts; the peer starts from a table without the slips."""
    store = bench.kalimati()
    text = bench.cropdesk(store, "prices", "--format", "csv").output
    fields = ["series", "date", "price", "mark"]
    quotes = pd.read_csv(io.StringIO(text), usecols=fields, parse_dates=["date"], index_col="date", low_memory=False)
    quotes = quotes[quotes["mark"] != "suspect"]
    rows: dict[str, list[float]] = {}
    theirs = bench.cpu(lambda: rows.update({name: standing(own) for name, own in quotes.groupby("series")["price"]}))
    ours = bench.cropdesk(store, "today", "--prices-only", "--format", "csv", threads=1)
    bench.ratio("Daily review of Kalimati's prices", ours.cpu, "pandas and statsmodels", theirs)
    found = pd.read_csv(io.StringIO(ours.output), index_col="series")[FIELDS]
    gaps = (found - pd.DataFrame.from_dict(rows, orient="index", columns=FIELDS)).abs()
    bench.figure(f"Review: largest gap from the peers in {gaps.count().sum()} figures", f"{gaps.max().max():.1e}")
