"""The theme classifier, the SVM, SnowNLP, and how a stack puts them together."""

import shutil
from copy import deepcopy

import numpy as np
import pytest
from scipy import sparse

from tourkg.core.errors import TourKGError, UsageError
from tourkg.extractors.paper.lexicon import entries, entry_scores, presence, similar_entries, text_scores
from tourkg.extractors.paper.snow import snow_sentiment
from tourkg.extractors.paper.stack import stack
from tourkg.extractors.paper.storage import replacing
from tourkg.extractors.paper.svm import Machine, SentimentSVM
from tourkg.extractors.paper.themes import ThemeClassifier
from tourkg.extractors.viewpoints.analysis import Analysis, Span, Viewpoint
from tourkg.extractors.viewpoints.examples import Example


class Scripted:
    """A base extractor with set answers."""

    fingerprint = "scripted"

    def __init__(self, answers=()):
        self.answers = dict(answers)

    def analyze(self, texts):
        return [deepcopy(self.answers.get(text, Analysis("zh"))) for text in texts]


def test_entries_have_their_tag_and_negation_ends_with_the_clause():
    assert entries("風景不漂亮，门票") == ["风景/n", "不/d", "¬漂亮/a", "门票/n"]
    assert " ".join(entries("Isn’t worth the long trip")) == "isn't/ ¬worth/ ¬the/ ¬long/ trip/"


def test_lexicon_scores():
    present = presence([["good", "good"], ["good"], ["good", "bad"], ["bad", "new"]], {"good": 0, "bad": 1, "fine": 2})
    similar = sparse.csr_matrix(([1.0], ([2], [0])), shape=(3, 3))
    scores = entry_scores(present, np.array([1, 1, 1, 0]), 2, similar)
    # A text of class 1 weighs 2/3, and of class 0, 2. "good" has 2 of 2: (2 - 1) / (2 + 2). "bad" has 2/3 of 8/3:
    # (2/3 - 4/3) / (8/3 + 2). "fine" was never seen, so it takes the score of "good".
    assert scores == pytest.approx(np.array([[-1 / 4, 1 / 4], [1 / 7, -1 / 7], [-1 / 4, 1 / 4]]))
    assert text_scores(present, scores)[2] == pytest.approx(np.array([1 / 7, 1 / 4, -1 / 4, -1 / 7]) / 2**0.5)


def test_similar_entries_are_weighted_by_cosine():
    similar = similar_entries(np.array([[2.0, 0], [3, 4], [4, 3], [-1, 0]])).toarray()
    assert similar[0] == pytest.approx([0, 0.6 / 1.4, 0.8 / 1.4, 0])
    assert not similar[3].any()


@pytest.mark.parametrize("classes", ["ab", "abc"])
def test_each_class_is_set_against_the_rest(classes):
    index = {name: at for at, name in enumerate(classes)}
    labels = list(classes) * 20
    machine = Machine.fit(presence(labels, index), labels, sparse.csr_matrix((len(index), len(index))), 10, 0)
    for name, margins in zip(classes, machine.margins(presence(classes, index)), strict=True):
        assert margins == pytest.approx({one: 1 if one == name else -1 for one in classes}, abs=0.1)


def test_the_svm_learns_negation_from_review_labels_alone():
    texts = {
        "it is good": "positive",
        "it is not bad": "positive",
        "it is bad": "negative",
        "it is not good": "negative",
    }
    svm = SentimentSVM.fit([Example(text, polarity=label) for text, label in texts.items()] * 10, 1, 0)
    assert svm.polarities(["not good", "not bad"]) == ["negative", "positive"]
    (verdict,) = svm.verdicts(["good"])
    assert verdict.sentiment > 0
    assert verdict.emotion is None


def test_themes_of_unseen_and_unknown_phrases(paper_models):
    model = ThemeClassifier.load(paper_models / "word2vec")
    assert model.classify(["門票便宜", "😀", "这里交通方便"]) == ["price", None, "transport"]
    assert model.classify([]) == []


def test_snownlp_is_its_probability_stretched_and_reads_traditional_characters():
    from snownlp import SnowNLP

    assert snow_sentiment("風景很漂亮") == pytest.approx(2 * SnowNLP("风景很漂亮").sentiments - 1)


def test_a_new_phrase_takes_the_bases_labels_for_it_alone_or_else_in_its_text(paper_models):
    text = "风景很漂亮，门票很昂贵，服务很糟糕。"
    base = Scripted(
        {
            text: Analysis("zh", 0.25, "sad", [Viewpoint(0, 11, "family", "neutral")]),
            "风景很漂亮": Analysis("zh", viewpoints=[Viewpoint(0, 5, "culture", "positive")]),
            "服务很糟糕": Analysis("zh", -0.9),
        }
    )
    (analysis,) = stack(base, ["tagger"], paper_models).analyze([text])
    assert (analysis.sentiment, analysis.emotion) == (0.25, "sad")
    assert [(one.start, one.end, one.theme, one.polarity) for one in analysis.viewpoints] == [
        (0, 5, "culture", "positive"),
        (6, 11, "family", "neutral"),
        (12, 17, None, "negative"),
    ]
    assert analysis.viewpoints[1].words == [Span(6, 8, "object"), Span(8, 9, "degree"), Span(9, 11, "property")]


def test_a_stage_replaces_its_own_part_only(paper_models):
    text = "服务非常糟糕"
    base = Scripted({text: Analysis("zh", 0.5, "love", [Viewpoint(0, 6, "family", "positive")])})
    results = {stage: stack(base, [stage], paper_models).analyze([text])[0] for stage in ("word2vec", "svm", "snownlp")}
    assert results["word2vec"] == Analysis("zh", 0.5, "love", [Viewpoint(0, 6, "service", "positive")])
    for stage, emotion in (("svm", "angry"), ("snownlp", "love")):
        assert (results[stage].emotion, results[stage].viewpoints) == (emotion, [Viewpoint(0, 6, "family", "negative")])
        assert results[stage].sentiment < 0


def test_chinese_models_leave_english_to_the_base(paper_models):
    analysis = Analysis("en", 0.5, "love", [Viewpoint(0, 10, "landscape", "positive")])
    extractor = stack(Scripted({"Great view": analysis}), ["tagger", "word2vec", "svm", "snownlp"], paper_models)
    assert extractor.analyze(["Great view"]) == [analysis]


def test_the_fingerprint_follows_stages_and_weights(paper_models, tmp_path):
    def fingerprint(*stages):
        return stack(Scripted(), stages, tmp_path).fingerprint

    shutil.copytree(paper_models / "svm", tmp_path / "svm")
    before = fingerprint("svm")
    assert fingerprint("svm", "snownlp") == fingerprint("snownlp", "svm") != before
    svm = SentimentSVM.load(tmp_path / "svm")
    svm.machines["emotion"].biases += 1
    svm.save(tmp_path / "svm")
    assert fingerprint("svm") != before


@pytest.mark.parametrize(("stage", "command"), [("tagger", "tagger"), ("word2vec", "themes"), ("svm", "svm")])
def test_a_missing_or_damaged_model_names_its_command(paper_models, tmp_path, stage, command):
    with pytest.raises(TourKGError, match=f"tourkg train {command}"):
        stack(Scripted(), [stage], tmp_path)
    shutil.copytree(paper_models / stage, tmp_path / stage)
    (tmp_path / stage / "weights.safetensors").write_bytes(b"half")
    with pytest.raises(TourKGError, match=f"tourkg train {command}"):
        stack(Scripted(), [stage], tmp_path)


def test_an_unknown_stage(tmp_path):
    with pytest.raises(UsageError, match="word2vec"):
        stack(Scripted(), ["glove"], tmp_path)


def test_a_failed_save_keeps_the_old_model(tmp_path):
    with replacing(tmp_path / "svm") as fresh:
        (fresh / "old").touch()
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "svm") as fresh:
        (fresh / "new").touch()
        raise KeyboardInterrupt
    assert [path.name for path in tmp_path.rglob("*")] == ["svm", "old"]


def test_snownlp_sentiment_is_rounded_like_the_defaults(tmp_path):
    text = "景色很美，就是人太多了"
    (result,) = stack(Scripted({text: Analysis("zh")}), ["snownlp"], tmp_path).analyze([text])
    assert result.sentiment == round(snow_sentiment(text), 3)
