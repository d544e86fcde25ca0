"""Extractors by name."""

from pathlib import Path

from tourkg.core.errors import UsageError
from tourkg.extractors.viewpoints.analysis import Extractor
from tourkg.extractors.viewpoints.default import SHIPPED, DefaultExtractor

PAPER = ("tagger", "hanlp", "word2vec", "snownlp")
STAGES = (*PAPER, "svm")
OWN_MODEL = "trained"  # also its folder among the workspace's models


def load_extractor(spec: str, models: Path, lexicon: Path | None = None) -> Extractor:
    """`default`, `trained`, `paper`, or stages joined by `+`, which each replace a part of the default."""
    names = [stage for name in spec.lower().split("+") for stage in (PAPER if name == "paper" else (name,))]
    if unknown := [name for name in names if name not in ("default", OWN_MODEL, *STAGES)]:
        raise UsageError(
            f"There is no extractor {unknown[0]!r}. Use default, {OWN_MODEL}, paper, or some of {'+'.join(STAGES)}."
        )
    if OWN_MODEL in names and not any((models / OWN_MODEL).glob("*.npz")):
        raise UsageError("This workspace has no model of your own. Make one with `tourkg train extractor`.")
    if lexicon and not lexicon.is_file():
        raise UsageError(f"The lexicon {lexicon} does not exist. Name another, or none with --lexicon ''.")
    base = DefaultExtractor(models / OWN_MODEL if OWN_MODEL in names else SHIPPED, lexicon)
    if not (stages := [name for name in names if name in STAGES]):
        return base
    from tourkg.extractors.paper.stack import stack

    return stack(base, stages, models)
