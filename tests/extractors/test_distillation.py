"""`train extractor` from end to end, with a tiny teacher."""

import json
import random

import pytest
from transformers import BertConfig, BertForMaskedLM, BertTokenizerFast

from tourkg import Analyzer, UsageError
from tourkg.extractors.viewpoints.analysis import Span, Viewpoint
from tourkg.extractors.viewpoints.examples import Example, text_hash
from tourkg.extractors.viewpoints.training import teacher
from tourkg.extractors.viewpoints.training.targets import UNKNOWN, targets

# Nonsense, so that only a model trained here can know it.
PHRASES = {"甲乙丙": ("price", "negative"), "丁戊己": ("wildlife", "positive")}
FILLER = "子丑寅卯"


def test_labels_become_token_classes():
    example = Example("So, very dear!", [Viewpoint(4, 13, "price", "negative")], [Span(4, 8, "degree")], "negative")
    (target,) = targets([example], "en")
    assert target.tokens == ["so", ",", "very", "dear", "!"]
    outside = [0, UNKNOWN, UNKNOWN, UNKNOWN]
    assert target.of_tokens.tolist() == [outside, outside, [1, 4, 0, 5], [2, 4, 0, 0], outside]
    assert target.of_text == (0, UNKNOWN)


def test_the_student_learns_what_the_labels_say(cli, shared_graph, tmp_path, monkeypatch):
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "，", *"".join(PHRASES), *FILLER]
    (tmp_path / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertForMaskedLM(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(tmp_path)
    BertTokenizerFast.from_pretrained(tmp_path).save_pretrained(tmp_path)
    monkeypatch.setattr(teacher, "RATE", 1e-2)  # it starts from nothing

    chance = random.Random(0)
    texts, labels = [], []
    for phrase, (theme, polarity) in list(PHRASES.items()) * 40:
        opening = "".join(chance.choices(FILLER, k=chance.randint(1, 4))) + "，"
        texts.append({"text": opening + phrase})
        viewpoint = {"start": len(opening), "end": len(opening) + 3, "theme": theme, "polarity": polarity}
        labels.append({"hash": text_hash(opening + phrase), "label": polarity, "viewpoints": [viewpoint]})
    for name, lines in (("texts", texts), ("labels", labels)):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")

    with pytest.raises(UsageError, match="train extractor"):
        Analyzer("trained", workspace=tmp_path)
    options = ("--teacher", tmp_path, "--teacher-epochs", 30, "--variations", 10, "--epochs", 120)
    result = cli("train", "extractor", tmp_path / "labels.jsonl", "--texts", tmp_path / "texts.jsonl", *options)
    assert result.exit_code == 0
    trained = Analyzer("trained", workspace=shared_graph.workspace.root)
    for phrase, (theme, polarity) in PHRASES.items():
        found = trained.analyze(f"卯寅，{phrase}")
        assert [(one["phrase"], one["theme"], one["polarity"]) for one in found["viewpoints"]] == [
            (phrase, theme, polarity)
        ]
        assert (found["sentiment"] > 0) == (polarity == "positive")
