"""The shipped model on invented sentences, its lexicon, and its figures on real data."""

import json

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tourkg import Analyzer, TourKGError
from tourkg.extractors.language import language_of
from tourkg.extractors.viewpoints import network, parallel
from tourkg.extractors.viewpoints.analysis import EMOTIONS, Viewpoint
from tourkg.extractors.viewpoints.default import SHIPPED
from tourkg.extractors.viewpoints.merit import set_aside


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer()


def pairs(result):
    return {(one["theme"], one["polarity"]) for one in result["viewpoints"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("人少", {("crowds", "positive")}),
        ("动物少", {("wildlife", "negative")}),
        ("不用排队", {("crowds", "positive")}),
        ("门票不贵", {("price", "positive")}),
        ("交通不便", {("transport", "negative")}),
        ("不值得去", {(None, "negative")}),
        ("风景一般", {("landscape", "neutral")}),
        ("虽然风景很美，但是门票太贵了", {("landscape", "positive"), ("price", "negative")}),
        ("雖然風景很美，但是門票太貴了", {("landscape", "positive"), ("price", "negative")}),
        (
            "【景色】很美\n【趣味】一般\n【性价比】不高",
            {("landscape", "positive"), ("leisure", "neutral"), ("price", "negative")},
        ),
        ("该寺位于城西，早上八点开门。", set()),
        ("Not crowded at all, but the staff were rude.", {("crowds", "positive"), ("service", "negative")}),
        ("The tickets weren't cheap.", {("price", "negative")}),
    ],
)
def test_negation_contrast_and_objects(analyzer, text, expected):
    assert pairs(analyzer.analyze(text)) == expected


def test_characteristic_words(analyzer):
    (viewpoint,) = analyzer.analyze("😀门票太贵")["viewpoints"]
    assert [(word["text"], word["type"], word["start"]) for word in viewpoint["words"]] == [
        ("门票", "object", 1),
        ("太", "degree", 3),
        ("贵", "property", 4),
    ]


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("太震撼了，美得不像话！", "positive"),
        ("骗子！态度恶劣，坚决投诉！", "negative"),
        ("So boring, nothing to see.", "negative"),
    ],
)
def test_sentiment_and_emotion_agree(analyzer, text, side):
    result = analyzer.analyze(text)
    assert (result["sentiment"] > 0) == (side == "positive")
    assert result["emotion"] in EMOTIONS[side]


def test_a_complaint_at_the_end_of_a_long_text_is_found(analyzer):
    text = "我们早上八点从酒店出发。" * 500 + "厕所太脏了。"
    last = analyzer.analyze(text)["viewpoints"][-1]
    assert (text[last["start"] : last["end"]], last["polarity"]) == ("厕所太脏了", "negative")


@given(
    st.text(st.characters(codec=None) | st.sampled_from("人太多很好，。 İß\n\0"), max_size=80),
    st.sampled_from(["风景很美", " Great view "]),
)
def test_offsets_hold_in_any_text(analyzer, noise, review):
    text = noise + review + noise
    done = 0
    for one in analyzer.analyze(text)["viewpoints"]:
        assert done <= one["start"] < one["end"] <= len(text)
        assert one["phrase"] == text[one["start"] : one["end"]]
        done = one["end"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("很好", "zh"),
        ("非常nice的park，推荐", "zh"),
        ("好美の风景", "zh"),
        ("Nice", "en"),
        ("The 金閣寺 temple was lovely", "en"),
        ("Café on the roof is a must", "en"),
        ("紅葉がとても綺麗でした", "other"),
        ("정말 아름다운 곳", "other"),
        ("Очень красивое место", "other"),
        ("Très beau site, à visiter", "other"),
        ("Un lugar muy bonito", "other"),
        ("Sehr schön und nicht zu voll", "other"),
        ("👍👍", "other"),
        ("", "other"),
    ],
)
def test_language(text, language):
    assert language_of(text) == language


def test_users_lexicon_adds_and_corrects(tmp_path, analyzer):
    lexicon = tmp_path / "terms.csv"
    lexicon.write_text("Term;Theme;Polarity\r\n\r\n巴适惨;leisure;Positive\r\n观光车;price;\r\n", encoding="gb18030")
    extended = Analyzer(lexicon=lexicon)
    assert pairs(extended.analyze("巴适惨")) == {("leisure", "positive")}
    assert pairs(extended.analyze("并不巴适惨")) == {("leisure", "negative")}
    assert pairs(extended.analyze("特别巴适惨")) == {("leisure", "positive")}
    assert pairs(analyzer.analyze("观光车很方便")) == {("transport", "positive")}
    assert pairs(extended.analyze("观光车很方便")) == {("price", "positive")}


def test_a_faulty_lexicon_names_its_line(tmp_path):
    (tmp_path / "terms.csv").write_text("好耍,leisure,positive\n歪,cost,negative\n", encoding="utf-8")
    with pytest.raises(TourKGError, match="line 2"):
        Analyzer(lexicon=tmp_path / "terms.csv")


@pytest.mark.parametrize(
    ("text", "phrase", "theme", "reason"),
    [
        ("有趣好玩，性价比高，", "性价比高", "price", "stock_tag"),
        ("联票性价比高得很", "性价比高", "price", None),
        ("小王导游很负责，很有耐心", "很有耐心", "service", "guide"),
        ("张导讲得好，湖面很美", "湖面很美", "landscape", None),
        ("跟团来的，工作人员很热情", "工作人员很热情", "service", None),
        ("馆里的讲解员很专业", "讲解员很专业", "service", None),
        ("电子导游很方便", "电子导游很方便", "service", None),
        ("Our guide Ken was superb", "Our guide Ken was superb", "service", "guide"),
    ],
)
def test_praise_that_is_not_the_sites_own(text, phrase, theme, reason):
    start = text.index(phrase)
    assert set_aside(text, [Viewpoint(start, start + len(phrase), theme, "positive")]) == [reason]


def test_workers_give_the_same_as_one_process(analyzer, monkeypatch):
    texts = [f"第{number}次来，{'人太多了' if number % 2 else '风景很美'}" for number in range(1_500)]
    alone = [pairs(one) for one in analyzer.analyze_all(texts)]
    monkeypatch.setattr(parallel, "LEAST_FOR_WORKERS", 0)
    assert [pairs(one) for one in analyzer.analyze_all(texts)] == alone


def test_numpy_and_torch_run_the_same_network():
    model = network.Network.load(SHIPPED / "zh.npz")
    features = np.random.default_rng(0).integers(0, 1000, (60, 3))
    members = np.zeros((1, 60), np.float32)
    members[0, network.MARGIN : -network.MARGIN] = 1
    tensors = {name: torch.from_numpy(one) for name, one in model.weights.items()}
    theirs = network.forward(tensors, torch.from_numpy(features), torch.from_numpy(members))
    for ours, other in zip(network.forward(model.weights, features, members), theirs, strict=True):
        np.testing.assert_allclose(ours, other.numpy(), atol=1e-3)


def test_the_weights_are_small():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.glob("*.npz")) < 25_000_000


def test_analyze_command_keeps_the_input_order(cli, tmp_path):
    lines = [{"text": "门票太贵"}, {"text": None}, {"text": "Очень красиво"}, {"text": "Beautiful garden"}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    results = json.loads(cli("analyze", "--input", tmp_path / "in.jsonl", "--format", "json").stdout)
    assert [np.sign(one["sentiment"]) for one in results] == [-1, 0, 0, 1]
    assert [len(one["viewpoints"]) for one in results] == [1, 0, 0, 1]
    assert cli("analyze").exit_code == 2


def test_figures_on_real_reviews(analyzer, shared_data):
    rows = analyzer.evaluate_viewpoints(shared_data / "text/viewpoints/dev.jsonl")
    f1 = {row["language"]: row["f1"] for row in rows if row["theme"] == "all"}
    assert f1["zh"] >= 0.80
    assert f1["en"] >= 0.72
    assert analyzer.evaluate_sentiment(shared_data / "text/ctrip_attractions_zh/dev.jsonl")["balanced_accuracy"] >= 0.90


def test_a_templates_heading_keeps_both_brackets(analyzer):
    phrases = [one["phrase"] for one in analyzer.analyze("【景色】不错【趣味】一般")["viewpoints"]]
    assert phrases == ["【景色】不错", "【趣味】一般"]


def test_the_english_model_does_not_guess_at_chinese(analyzer):
    result = analyzer.analyze("😀😀 The garden was beautiful but 人太多")
    assert [one["phrase"] for one in result["viewpoints"]] == ["garden was beautiful"]


def test_an_empty_text_is_not_called_foreign(command, tmp_path):
    assert "empty" in command(tmp_path, "analyze", "").stderr
