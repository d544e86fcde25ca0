"""Which languages a model has learnt, so that it is not asked about others."""

from collections import Counter
from collections.abc import Iterable

from tourkg.core.text import HAN

LEAST_SHARE = 0.05  # a few stray texts do not teach a language


def languages_of(texts: Iterable[str]) -> list[str]:
    counts = Counter("zh" if HAN.search(text) else "en" for text in texts)
    return sorted(language for language, count in counts.items() if count >= LEAST_SHARE * counts.total())
