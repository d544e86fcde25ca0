"""Reviews a second: the default extractor beside jieba's tagger with SnowNLP, both on all cores.

python benchmarks/extraction.py reviews.csv.gz
"""

import os
import random
from pathlib import Path

import typer
from joblib import Parallel, delayed
from timing import report, seconds

from tourkg import Analyzer
from tourkg.extractors.viewpoints.examples import read_texts

PEER_SAMPLE = 4_000


def peer(texts: list[str]) -> None:
    import jieba.posseg
    from snownlp import SnowNLP

    for text in texts:
        list(jieba.posseg.cut(text))
        SnowNLP(text).sentiments  # noqa: B018


def main(reviews: Path) -> None:
    texts = [one.text for one in read_texts([reviews])]
    report("tourkg, with its start-up", len(texts) / seconds(lambda: Analyzer().analyze_all(texts)), "reviews/s")
    sample, cores = random.Random(0).sample(texts, min(len(texts), PEER_SAMPLE)), os.cpu_count() or 1
    with Parallel(cores) as pool:
        pool(delayed(peer)(sample[:50]) for _ in range(2 * cores))  # its dictionaries load untimed
        taken = seconds(lambda: pool(delayed(peer)(sample[at::cores]) for at in range(cores)))
    report("jieba.posseg + SnowNLP, once loaded", len(sample) / taken, "reviews/s")


if __name__ == "__main__":
    typer.run(main)
