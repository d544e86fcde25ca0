"""HanLP as the source of dependency trees."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any

from tourkg.core.errors import TourKGError
from tourkg.extractors.paper.phrases import Phrase
from tourkg.extractors.paper.rules import Token, compose
from tourkg.extractors.paper.storage import digest
from tourkg.extractors.tagging.tags import Offsets
from tourkg.extractors.viewpoints.analysis import Span

VARIABLE = "TOURKG_HANLP_MODEL"
SUGGESTED = "CLOSE_TOK_POS_NER_SRL_UDEP_SDP_CON_ELECTRA_SMALL_ZH"
LONGEST_SENTENCE = 120  # characters: parsing costs their square, and the encoder has a limit
_SENTENCE_END, _PAUSE = re.compile(r"[。！？!?；;\n]+"), re.compile(r"[，,、\s]")
# Tokenizers drop these or fail on them.
_UNREADABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b-\u200f\ud800-\uf8ff\ufe00-\ufe0f\ufeff\ufffd]")


class HanLPParser:
    """Any HanLP multi-task model that tokenises and parses into Universal Dependencies."""

    def __init__(self, folder: Path) -> None:
        """The model is the name or folder in TOURKG_HANLP_MODEL, or else in `folder`."""
        try:
            import hanlp
        except ImportError as error:
            raise TourKGError(f"The hanlp stage needs HanLP ({error}). Run: pip install 'tourkg[hanlp]'") from error
        source = os.environ.get(VARIABLE) or str(folder)
        path = Path(source).expanduser()
        is_folder = (path / "config.json").is_file()
        remedy = (
            f"Put a multi-task model in {folder}, or set {VARIABLE} to its folder or to the name of a pretrained one, "
            f"such as {SUGGESTED}. HanLP downloads those, and licenses them for non-commercial use only."
        )
        if not is_folder and source not in hanlp.pretrained.ALL:
            raise TourKGError(f"There is no HanLP model at {source}. {remedy}")
        with _calling_hanlp(f"HanLP could not load {source}", remedy):
            self._model = hanlp.load(str(path.resolve()) if is_folder else source, verbose=False)
        tasks = list(getattr(self._model, "tasks", ()))
        self._tokenise = next((task for task in sorted(tasks, reverse=True) if task.startswith("tok")), None)  # fine
        self._parse = next((task for task in ("ud", "dep") if task in tasks), None)
        if not (self._tokenise and self._parse):
            raise TourKGError(f"The HanLP model {source} lacks the task `tok`, or both `dep` and `ud`. {remedy}")
        self.fingerprint = f"{version('hanlp')}-{digest(path) if is_folder else source}"

    def phrases(self, texts: Sequence[str], words: Sequence[Sequence[Span]]) -> list[list[Phrase]]:
        """Only sentences that hold a characteristic word are parsed."""
        jobs = []
        for index, (text, own) in enumerate(zip(texts, words, strict=True)):
            for start, end in sentences(text, own):
                if inside := [word for word in own if start <= word.start < end]:
                    jobs.append((index, start, end, inside))
        trees = self.trees([(texts[index], start, end, inside) for index, start, end, inside in jobs])
        found: list[list[Phrase]] = [[] for _ in texts]
        for (index, _, _, inside), tree in zip(jobs, trees, strict=True):
            found[index] += compose(texts[index], inside, tree)
        return found

    def trees(self, jobs: Sequence[tuple[str, int, int, Sequence[Span]]]) -> list[list[Token]]:
        """For each (text, start, end, words), the tree of that sentence, with each word as one token.

        The paper gives HanLP the words as a dictionary. Cutting at their places does the same without letting one
        text's words change another's tokens.
        """
        if not jobs:
            return []
        readable = [_UNREADABLE.sub("·", text[start:end].replace("\n", " ")) for text, start, end, _ in jobs]
        with _calling_hanlp("HanLP failed", f"Upgrade it, or set {VARIABLE} to another model."):
            proposed = self._model(readable, tasks=self._tokenise)[self._tokenise]
            offsets = [
                token_offsets(sentence, tokens, [(word.start - start, word.end - start) for word in words])
                for sentence, tokens, (_, start, _, words) in zip(readable, proposed, jobs, strict=True)
            ]
            forms = [[one[a:b] for a, b in own] for one, own in zip(readable, offsets, strict=True)]
            parsed: Any = self._model(forms, tasks=self._parse, skip_tasks="tok*")["dep"]
        return [
            [
                Token(start + a, start + b, head - 1, relation)
                for (a, b), (head, relation) in zip(own, arcs, strict=True)
            ]
            for (_, start, _, _), own, arcs in zip(jobs, offsets, parsed, strict=True)
        ]


def sentences(text: str, words: Sequence[Span]) -> Iterator[Offsets]:
    """A long one is cut at its last pause. No cut falls inside a word."""
    word_end = {at: word.end for word in words for at in range(word.start + 1, word.end)}
    start = 0
    while start < len(text):
        end = min(start + LONGEST_SENTENCE, len(text))
        if stop := _SENTENCE_END.search(text, start, end):
            end = stop.end()
        elif end < len(text):
            end = max((pause.end() for pause in _PAUSE.finditer(text, start, end)), default=end)
        end = word_end.get(end, end)
        yield start, end
        start = end


def token_offsets(sentence: str, tokens: Sequence[str], words: Sequence[Offsets]) -> list[Offsets]:
    """Where the tokens lie, cut again so that each word is one."""
    cuts, at = {0, len(sentence)}, 0
    for token in tokens:
        if (start := sentence.find(token, at)) >= 0:  # a model may have normalised it
            at = start + len(token)
            cuts |= {start, at}
    for start, end in words:
        cuts = (cuts - set(range(start, end))) | {start, end}
    return [(start, end) for start, end in pairwise(sorted(cuts)) if sentence[start:end].strip()]


@contextmanager
def _calling_hanlp(failure: str, remedy: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # stdout is for results
            yield
    except Exception as error:  # it raises every kind
        raise TourKGError(f"{failure} ({type(error).__name__}: {error}). {remedy}") from error
