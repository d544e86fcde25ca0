"""The default extractor: a small distilled model for each language, corrected by a lexicon."""

import hashlib
import zipfile
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from tourkg.core.errors import TourKGError
from tourkg.extractors.language import language_of
from tourkg.extractors.viewpoints.analysis import Analysis
from tourkg.extractors.viewpoints.decoding import decode_feeling, decode_viewpoints, text_probabilities
from tourkg.extractors.viewpoints.lexicon import Lexicon
from tourkg.extractors.viewpoints.network import EMOTION, Network
from tourkg.extractors.viewpoints.tokens import Piece, pieces

SHIPPED = Path(__file__).parent / "weights"
LANGUAGES = ("zh", "en")
_BATCH_TOKENS = 1_200  # small enough to stay in the processor's cache


class DefaultExtractor:
    def __init__(self, weights: Path = SHIPPED, lexicon: Path | None = None) -> None:
        """A language that `weights` has no model for uses the shipped one."""
        self._files = {
            language: own if (own := weights / f"{language}.npz").exists() else SHIPPED / own.name
            for language in LANGUAGES
        }
        self._lexicon = Lexicon(lexicon)

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(self._lexicon.fingerprint.encode())
        for path in self._files.values():
            digest.update(path.read_bytes())
        return digest.hexdigest()[:12]

    def analyze(self, texts: Sequence[str]) -> list[Analysis]:
        analyses = [Analysis(language_of(text)) for text in texts]
        for language, path in self._files.items():
            chosen = [at for at, analysis in enumerate(analyses) if analysis.language == language]
            if not chosen:
                continue
            model = _network(path, path.stat().st_mtime_ns)
            feelings = np.zeros((len(texts), EMOTION.stop))
            for owners, batch in _batches((at, piece) for at in chosen for piece in pieces(texts[at], language)):
                token_logits, text_logits = model.logits([piece.tokens for piece in batch])
                for at, viewpoints in zip(owners, decode_viewpoints(batch, token_logits), strict=True):
                    analyses[at].viewpoints += viewpoints
                # The pieces of a long text count by their length.
                shares = [(piece.ends[-1] - piece.starts[0]) for piece in batch]
                np.add.at(feelings, owners, text_probabilities(text_logits) * np.array(shares)[:, None])
            feelings = feelings[chosen]
            for at, chances in zip(chosen, (2 * feelings / feelings.sum(axis=1, keepdims=True)).tolist(), strict=True):
                analyses[at].sentiment, analyses[at].emotion = decode_feeling(chances)
                self._lexicon.apply(texts[at], analyses[at])
        return analyses


@lru_cache(maxsize=4)
def _network(path: Path, _modified: int) -> Network:
    try:
        return Network.load(path)
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise TourKGError(f"The model {path} cannot be read: {error}. Train it again, or upgrade tourkg.") from None


def _batches(numbered: Iterator[tuple[int, Piece]]) -> Iterator[tuple[list[int], list[Piece]]]:
    owners: list[int] = []
    batch: list[Piece] = []
    tokens = 0
    for owner, piece in numbered:
        owners.append(owner)
        batch.append(piece)
        tokens += len(piece.tokens) + 10
        if tokens >= _BATCH_TOKENS:
            yield owners, batch
            owners, batch, tokens = [], [], 0
    if batch:
        yield owners, batch
