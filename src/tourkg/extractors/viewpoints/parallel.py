"""Run an extractor over many texts, on all cores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from tourkg.extractors.viewpoints.analysis import Analysis, Extractor
from tourkg.extractors.viewpoints.default import DefaultExtractor

Result = TypeVar("Result")
CHUNK_TEXTS = 1_000
LEAST_FOR_WORKERS = 4_000  # texts; fewer are done before a process has started


def analyze_chunks(
    extractor: Extractor, chunks: Iterable[Sequence[str]], texts: int, finish: Callable[[str, Analysis], Result]
) -> Iterator[list[Result]]:
    """`finish` of each text of each chunk, in order. It runs in the worker, so it should return plain data.

    The papers' stages are not sent to workers: they are large, and torch already uses every core.
    """
    if texts < LEAST_FOR_WORKERS or not isinstance(extractor, DefaultExtractor):
        return (_analyze(extractor, chunk, finish) for chunk in chunks)
    from joblib import Parallel, delayed

    # joblib's workers need no `if __name__ == "__main__"` in the user's script, and get one BLAS thread each.
    results: Iterator[list[Result]] = Parallel(-1, return_as="generator", batch_size=1)(
        delayed(_analyze)(extractor, chunk, finish) for chunk in chunks
    )
    return results


def _analyze(extractor: Extractor, texts: Sequence[str], finish: Callable[[str, Analysis], Result]) -> list[Result]:
    return [finish(text, analysis) for text, analysis in zip(texts, extractor.analyze(texts), strict=True)]
