"""Polarity from SnowNLP's pretrained model, which knows only simplified Chinese."""

import re

from snownlp.sentiment import classify

from tourkg.core.text import fold

_LONG_RUN = re.compile("[\u4e00-\u9fa5]{100}")  # its segmenter's time grows with the square of a run's length


def snow_sentiment(text: str) -> float:
    """Its probability of being positive, stretched to run from -1 to 1."""
    return 2 * float(classify(_LONG_RUN.sub(r"\g<0> ", fold(text)))) - 1
