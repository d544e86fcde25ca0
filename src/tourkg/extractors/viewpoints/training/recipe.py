"""From labels and unlabelled reviews to a default model."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from tourkg.core.errors import TourKGError, UsageError
from tourkg.core.progress import note
from tourkg.extractors.language import language_of
from tourkg.extractors.viewpoints.examples import Example
from tourkg.extractors.viewpoints.network import TEXT_HEADS, TOKEN_HEADS, Network
from tourkg.extractors.viewpoints.tokens import pieces
from tourkg.extractors.viewpoints.training.student import distil, sure_logits
from tourkg.extractors.viewpoints.training.targets import targets
from tourkg.extractors.viewpoints.training.teacher import Teacher

NO_TEACHER = "none"  # the student learns from the labels alone, which a laptop can manage
TEACHERS = {"zh": "google-bert/bert-base-chinese", "en": "FacebookAI/roberta-base"}


@dataclass(frozen=True)
class Recipe:
    language: str
    teacher: str | None = None
    teacher_epochs: int = 4
    variations: int = 300_000  # varied texts that the student sees besides the real ones
    epochs: int = 12
    seed: int = 0

    def __post_init__(self) -> None:
        if self.language not in TEACHERS:
            raise UsageError(f"There is no model for the language {self.language!r}. Use {' or '.join(TEACHERS)}.")


def train_default_model(labelled: Sequence[Example], unlabelled: Sequence[Example], recipe: Recipe) -> Network:
    language = recipe.language
    labelled = [one for one in labelled if one.viewpoints is not None and language_of(one.text) == language]
    if not labelled:
        raise TourKGError(f"No text in the language {language} has `viewpoints`. Check --language and --texts.")
    known = {one.text for one in labelled}
    others = list(
        {one.text: one for one in unlabelled if one.text not in known and language_of(one.text) == language}.values()
    )
    device = "cuda" if torch.cuda.is_available() else "cpu"
    note(f"{len(labelled):,} labelled and {len(others):,} other texts, on {device}.")
    torch.manual_seed(recipe.seed)
    chance = random.Random(recipe.seed)
    lessons = list(targets(labelled, language))
    rated = list(targets(_balanced([one for one in others if one.polarity], chance), language))
    if recipe.teacher == NO_TEACHER:
        lessons += rated
        of_tokens = [sure_logits(torch.from_numpy(one.of_tokens), TOKEN_HEADS).half() for one in lessons]
        of_texts = sure_logits(torch.tensor([one.of_text for one in lessons]), TEXT_HEADS)
        return distil([one.tokens for one in lessons], of_tokens, of_texts, language, recipe.epochs, device)
    teacher = Teacher(recipe.teacher or TEACHERS[language], language, device)

    texts = [piece.tokens for one in (*labelled, *others) for piece in pieces(one.text, language)]
    # Labelled texts were chosen for their variety, so half of the variations start from them.
    seeds = chance.choices(texts[: len(labelled)], k=recipe.variations // 2) + chance.choices(
        texts, k=recipe.variations // 2
    )
    texts += teacher.vary(seeds)
    teacher.fit(lessons, rated, recipe.teacher_epochs, chance)
    return distil(texts, *teacher.label(texts), language, recipe.epochs, device)


def _balanced(rated: list[Example], chance: random.Random) -> list[Example]:
    """Most ratings are good ones; a model that learnt that would call a mild complaint praise."""
    others = [one for one in rated if one.polarity != "positive"]
    positive = [one for one in rated if one.polarity == "positive"]
    return others + chance.sample(positive, min(len(positive), len(others)))
