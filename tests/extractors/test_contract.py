"""What every extractor promises."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tourkg.extractors.viewpoints.analysis import EMOTION_CLASSES, POLARITIES, THEME_CLASSES, WORD_TYPES, Analysis
from tourkg.extractors.viewpoints.choose import load_extractor

SPECS = ["default", "tagger", "word2vec", "snownlp", "svm", "tagger+word2vec+snownlp", "hanlp", "paper", "paper+svm"]
REVIEW = "风景非常漂亮，门票特别昂贵。"
TEXTS = [
    REVIEW,
    "風景非常漂亮，門票特別昂貴。",
    "【景色】不错【趣味】一般【性价比】高",
    "  服务很糟糕\r\n\r\n交通 很 方便\t😀👨‍👩‍👧 ＯＫ！ 门票１２０元，Disney的服务很周到",
    "交通很方便\ud83d，\x00风景\u200b很漂亮\ufffd",
    "The garden is stunning, but the staff weren't friendly. İstanbul's ﬁne café is pricey!",
    "好",
    "服务很周到" * 60,
]


@pytest.fixture(scope="module", params=SPECS)
def load(request):
    spec = request.param
    models = request.getfixturevalue("hanlp_models" if "hanlp" in spec or "paper" in spec else "paper_models")
    return lambda: load_extractor(spec, models)


@pytest.fixture(scope="module")
def extractor(load):
    return load()


def check(text, analysis):
    assert -1 <= analysis.sentiment <= 1
    assert type(analysis.sentiment) is float
    assert analysis.emotion in (*EMOTION_CLASSES, None)
    assert all(one.end <= other.start for one, other in pairwise(analysis.viewpoints))
    for viewpoint in analysis.viewpoints:
        assert type(viewpoint.start) is type(viewpoint.end) is int
        assert 0 <= viewpoint.start < viewpoint.end <= len(text)
        assert text[viewpoint.start : viewpoint.end] == text[viewpoint.start : viewpoint.end].strip()
        assert viewpoint.theme in THEME_CLASSES
        assert viewpoint.polarity in POLARITIES
        assert all(one.end <= other.start for one, other in pairwise(viewpoint.words))
        for word in viewpoint.words:
            assert viewpoint.start <= word.start < word.end <= viewpoint.end
            assert word.label in WORD_TYPES


def assert_same(analyses, others):
    for one, other in zip(analyses, others, strict=True):
        assert (one.language, one.emotion, one.viewpoints) == (other.language, other.emotion, other.viewpoints)
        assert one.sentiment == pytest.approx(other.sentiment, abs=1e-3)


def test_results_are_well_formed(extractor):
    for text, analysis in zip(TEXTS, extractor.analyze(TEXTS), strict=True):
        check(text, analysis)


def test_any_text_gives_a_well_formed_result(extractor):
    parts = st.sampled_from(["风景", "门票", "很", "不", "漂亮", "昂贵", "，", "。", " ", "the view is great"])

    @settings(max_examples=25)
    @given(st.lists(parts | st.text(max_size=2), max_size=20).map("".join))
    def run(text):
        check(text, *extractor.analyze([text]))

    run()


@pytest.mark.parametrize("before", ["", "😀👍🏽 \r\n", "　𠮷。"])
def test_offsets_count_code_points(extractor, before):
    text = before + REVIEW
    (analysis,) = extractor.analyze([text])
    found = [text[one.start : one.end] for one in analysis.viewpoints if one.end > len(before)]
    assert found == ["风景非常漂亮", "门票特别昂贵"]


def test_themes_and_feeling_of_plain_reviews(extractor):
    praise, blame = extractor.analyze(["风景非常漂亮，交通很方便。", "服务非常糟糕，交通很麻烦。"])
    assert [one.theme for one in praise.viewpoints + blame.viewpoints] == [
        "landscape",
        "transport",
        "service",
        "transport",
    ]
    assert (praise.viewpoints[0].polarity, blame.viewpoints[0].polarity) == ("positive", "negative")
    assert praise.sentiment > 0 > blame.sentiment


def test_nothing_to_read_gives_nothing(extractor):
    assert extractor.analyze([]) == []
    for analysis in extractor.analyze(["", " \n\t", "😀😀", "……！"]):
        assert (analysis.sentiment, analysis.viewpoints) == (0, [])


def test_other_languages_are_left_alone(extractor):
    texts = ["景色がとてもきれいでした。", "경치가 정말 아름다워요", "Очень красивый парк"]
    assert extractor.analyze(texts) == [Analysis("other")] * 3


def test_a_very_long_text_is_read_to_its_end(extractor):
    text = REVIEW * 300
    (analysis,) = extractor.analyze([text])
    check(text, analysis)
    assert len(analysis.viewpoints) > 500
    assert analysis.viewpoints[-1].end == len(text) - 1


def test_a_result_does_not_depend_on_its_batch(extractor):
    alone = [extractor.analyze([text])[0] for text in TEXTS]
    assert_same(extractor.analyze(TEXTS + TEXTS[::-1]), alone + alone[::-1])


def test_loading_again_gives_the_same_extractor(extractor, load):
    again = load()
    assert again.fingerprint == extractor.fingerprint
    assert_same(again.analyze(TEXTS), extractor.analyze(TEXTS))
