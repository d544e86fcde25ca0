"""Theme shares and sentiment weights: equations 4 to 6 of the sentiment-chain paper, and its ESI."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

# An attraction's counts are filled up with this many of its city's, so that a few viewpoints say little.
PRIOR_VOICES = 20
PRIOR_THEME_VOICES = 5


def theme_profiles(
    counts: Any, cities: Mapping[str, str], prior: float = PRIOR_VOICES, theme_prior: float = PRIOR_THEME_VOICES
) -> Any:
    """One row for each attraction and each theme of its city. With both priors 0, the paper's figures.

    `counts` is what `voices` gives by attraction and theme.
    """
    worth = counts.voices.unstack(fill_value=0.0)
    feeling = (counts.voices * counts.sentiment).unstack(fill_value=0.0)
    city = worth.index.map(cities)
    # Against itself, a city's only attraction would show nothing; it is set against all the others.
    is_alone = ~city.duplicated(keep=False)

    def city_total(table: Any) -> Any:
        totals = table.groupby(city).transform("sum")
        totals.loc[is_alone] = table.sum().to_numpy()
        return totals

    city_worth, city_feeling = city_total(worth), city_total(feeling)

    city_share = city_worth.div(city_worth.sum(axis=1), axis=0)
    own_share = (worth + prior * city_share).div(worth.sum(axis=1) + prior, axis=0)
    quotient = own_share / city_share
    share = quotient.div(quotient.sum(axis=1), axis=0)

    # The ESI is measured from the mean attraction. Each has a say by its support, up to a full one.
    say = worth / (worth + theme_prior)
    typical = city_total(say * feeling / worth) / city_total(say)
    esi = (feeling / worth - typical) * say

    columns = {"share": share, "esi": esi, "city_sentiment": city_feeling / city_worth}
    profile = pd.DataFrame({name: table.stack() for name, table in columns.items()}).dropna(subset="share").join(counts)
    return profile.fillna({"viewpoints": 0, "voices": 0}).astype({"viewpoints": int}).reset_index()


def voices(opinions: Any, by: list[str]) -> Any:
    """`viewpoints`, `voices` and mean `sentiment` of each group. A voice counts once, with its mean polarity.

    `opinions` has `review`, `voice` (the tourist, or the review where there is none), the review's `weight`,
    and `polarity` as -1, 0 or 1.
    """
    reviews = opinions.groupby([*by, "voice", "review"]).agg(
        weight=("weight", "first"), polarity=("polarity", "mean"), viewpoints=("polarity", "size")
    )
    reviews["polarity"] *= reviews.weight
    tourists = reviews.groupby([*by, "voice"]).sum()
    # A tourist's reviews share one vote, so their weights add up to what the tourist is worth.
    worth = tourists.weight.clip(upper=1)
    tourists = tourists.assign(voices=worth, feeling=tourists.polarity / tourists.weight * worth)
    totals = tourists.groupby(by)[["viewpoints", "voices", "feeling"]].sum()
    return totals.assign(sentiment=totals.feeling / totals.voices).drop(columns="feeling")
