"""An extractor in which the papers' stages replace parts of another."""

from collections.abc import Collection, Sequence
from importlib.metadata import version
from pathlib import Path

from tourkg.core.errors import TourKGError, UsageError
from tourkg.extractors.paper.phrases import Phrase, compose_by_clause
from tourkg.extractors.paper.storage import digest
from tourkg.extractors.viewpoints.analysis import WORD_TYPES, Analysis, Extractor, Viewpoint

STAGES = ("tagger", "hanlp", "word2vec", "svm", "snownlp")  # in the order in which they run
VERSION = 1  # raise it when a rule changes, so that graphs are analysed again
NEUTRAL = 0.2  # sentiments this near 0; SnowNLP's probabilities from 0.4 to 0.6
_TRAINED_BY = {"tagger": "tagger", "word2vec": "themes", "svm": "svm"}

Item = tuple[str, Analysis]


def stack(base: Extractor, stages: Sequence[str], models: Path) -> Extractor:
    """Each stage reads its model from `models / stage`, and leaves to `base` the languages that it has not learnt."""
    for stage in stages:
        if stage not in STAGES:
            raise UsageError(f"There is no stage {stage!r}. Join any of {', '.join(STAGES)} with +.")
    missing = [stage for stage in _TRAINED_BY if stage in stages and not (models / stage).is_dir()]
    if missing:
        commands = " and ".join(f"`tourkg train {_TRAINED_BY[stage]} FILE`" for stage in missing)
        raise TourKGError(f"{models} has no model for {' or '.join(missing)}. Run {commands}.")
    return Stack(base, stages, models) if stages else base


def polarity_of(sentiment: float) -> str:
    return "positive" if sentiment > NEUTRAL else "negative" if sentiment < -NEUTRAL else "neutral"


class Stack:
    def __init__(self, base: Extractor, stages: Collection[str], models: Path) -> None:
        self._base, self._stages = base, stages
        marks = {stage: digest(models / stage) for stage in _TRAINED_BY if stage in stages}
        # Each stage's libraries take seconds to import, so only the chosen ones do.
        if "hanlp" in stages:
            from tourkg.extractors.paper.parser import HanLPParser

            self._parser = HanLPParser(models / "hanlp")
            marks["hanlp"] = self._parser.fingerprint
        if "tagger" in stages:
            from tourkg.extractors.tagging.tagger import Tagger

            self._tagger = Tagger.load(models / "tagger")
            if not set(self._tagger.labels) & set(WORD_TYPES):
                raise TourKGError(
                    f"The tagger in {models} marks {', '.join(self._tagger.labels)}, not characteristic words. "
                    f"Run `tourkg train tagger FILE` on spans labelled {', '.join(WORD_TYPES)}."
                )
        if "word2vec" in stages:
            from tourkg.extractors.paper.themes import ThemeClassifier

            self._themes = ThemeClassifier.load(models / "word2vec")
        if "svm" in stages:
            from tourkg.extractors.paper.svm import SentimentSVM

            self._svm = SentimentSVM.load(models / "svm")
        if "snownlp" in stages:
            marks["snownlp"] = version("snownlp")
        self._marks = "+".join(f"{stage}:{marks[stage]}" for stage in STAGES if stage in marks)

    @property
    def fingerprint(self) -> str:
        return f"{self._base.fingerprint}+stack:{VERSION}+{self._marks}"

    def analyze(self, texts: Sequence[str]) -> list[Analysis]:
        analyses = self._base.analyze(texts)
        items = [(text, one) for text, one in zip(texts, analyses, strict=True) if any(map(str.isalpha, text))]
        self._replace_phrases(items)
        if "word2vec" in self._stages:
            viewpoints, phrases = _viewpoints(_written_in(self._themes.languages, items))
            for viewpoint, theme in zip(viewpoints, self._themes.classify(phrases), strict=True):
                viewpoint.theme = theme
        if "svm" in self._stages:
            self._apply_svm(_written_in(self._svm.languages, items))
        if "snownlp" in self._stages:
            _apply_snownlp(_written_in(["zh"], items))
        return analyses

    def _replace_phrases(self, items: Sequence[Item]) -> None:
        tagged = _written_in(self._tagger.languages, items) if "tagger" in self._stages else []
        parsed = _written_in(["zh"], items) if "hanlp" in self._stages else []
        words = {text: [word for one in analysis.viewpoints for word in one.words] for text, analysis in parsed}
        phrases: dict[str, list[Phrase]] = {}
        if tagged:
            texts = [text for text, _ in tagged]
            for text, spans in zip(texts, self._tagger.tag(texts), strict=True):
                words[text] = [span for span in spans if span.label in WORD_TYPES]
                phrases[text] = compose_by_clause(text, words[text])
        if parsed:
            texts = [text for text, _ in parsed]
            phrases.update(zip(texts, self._parser.phrases(texts, [words[text] for text in texts]), strict=True))

        changed = [(text, analysis) for text, analysis in items if text in phrases]
        wordings = [text[one[0].start : one[-1].end] for text, _ in changed for one in phrases[text]]
        alone = iter(self._base.analyze(wordings) if wordings else [])
        for text, analysis in changed:
            analysis.viewpoints = [_viewpoint(phrase, next(alone), analysis) for phrase in phrases[text]]

    def _apply_svm(self, items: Sequence[Item]) -> None:
        if not items:
            return
        for (_, analysis), verdict in zip(items, self._svm.verdicts([text for text, _ in items]), strict=True):
            analysis.sentiment, analysis.emotion = verdict.sentiment, verdict.emotion or analysis.emotion
        viewpoints, phrases = _viewpoints(items)
        for viewpoint, polarity in zip(viewpoints, self._svm.polarities(phrases), strict=True):
            viewpoint.polarity = polarity


def _apply_snownlp(items: Sequence[Item]) -> None:
    from tourkg.extractors.paper.snow import snow_sentiment

    for text, analysis in items:
        analysis.sentiment = round(snow_sentiment(text), 3)
    for viewpoint, phrase in zip(*_viewpoints(items), strict=True):
        viewpoint.polarity = polarity_of(snow_sentiment(phrase))


def _viewpoint(phrase: Phrase, alone: Analysis, in_context: Analysis) -> Viewpoint:
    """With the theme and polarity that the base gives the phrase alone, or failing that, where it stands."""
    start, end = phrase[0].start, phrase[-1].end
    candidates = alone.viewpoints or [one for one in in_context.viewpoints if one.start < end and start < one.end]
    if not candidates:
        return Viewpoint(start, end, None, polarity_of(alone.sentiment), list(phrase))
    longest = max(candidates, key=lambda one: one.end - one.start)
    return Viewpoint(start, end, longest.theme, longest.polarity, list(phrase))


def _written_in(languages: Collection[str], items: Sequence[Item]) -> list[Item]:
    return [(text, analysis) for text, analysis in items if analysis.language in languages]


def _viewpoints(items: Sequence[Item]) -> tuple[list[Viewpoint], list[str]]:
    """Every viewpoint, and its phrase."""
    pairs = [(one, text[one.start : one.end]) for text, analysis in items for one in analysis.viewpoints]
    return [one for one, _ in pairs], [phrase for _, phrase in pairs]
