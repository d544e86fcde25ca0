"""The HanLP adapter, on small models trained here."""

import sys

import pytest

from tourkg.core.errors import TourKGError
from tourkg.extractors.paper.parser import SUGGESTED, VARIABLE, HanLPParser, sentences, token_offsets
from tourkg.extractors.paper.rules import ROOT, Token
from tourkg.extractors.viewpoints.analysis import Span

TEXT = "😀。门票非常便宜。"
WORDS = [Span(2, 4, "object"), Span(4, 6, "degree"), Span(6, 8, "property")]


def test_the_tree_has_the_texts_offsets(hanlp_models, capsys):
    parser = HanLPParser(hanlp_models / "hanlp")
    tree = [Token(2, 4, 2, "nsubj"), Token(4, 6, 2, "advmod"), Token(6, 8, ROOT, "root"), Token(8, 9, 2, "punct")]
    assert parser.trees([(TEXT, 2, 9, [])]) == [tree]
    assert parser.phrases([TEXT, "", "没有"], [WORDS, [], []]) == [[WORDS], [], []]
    assert capsys.readouterr().out == ""


def test_a_word_overrules_the_tokenizer_in_its_own_text_only(hanlp_models):
    forced, free = HanLPParser(hanlp_models / "hanlp").trees([(TEXT, 2, 9, [Span(3, 7, "other")]), (TEXT, 2, 9, [])])
    assert [token[:2] for token in forced] == [(2, 3), (3, 7), (7, 8), (8, 9)]
    assert [token[:2] for token in free] == [(2, 4), (4, 6), (6, 8), (8, 9)]


def test_a_model_with_the_ud_task_named_by_the_variable(train_hanlp, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(train_hanlp("ud", 6)))
    assert HanLPParser(tmp_path).phrases([TEXT], [WORDS]) == [[WORDS]]


def test_tokens_that_the_model_changed_or_dropped_keep_their_place():
    assert token_offsets("去 ＡＢ 看看", ["去", "ab", "看", "看"], []) == [(0, 1), (1, 5), (5, 6), (6, 7)]


def test_sentences_are_cut_at_stops_then_pauses_and_never_in_a_word():
    assert list(sentences("好。。不好！嗯", [])) == [(0, 3), (3, 6), (6, 7)]
    assert list(sentences("字" * 99 + "，" + "字" * 50, [])) == [(0, 100), (100, 150)]
    assert list(sentences("字" * 150, [Span(118, 123, "object")])) == [(0, 123), (123, 150)]


def test_without_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "hanlp", None)
    with pytest.raises(TourKGError, match=r"pip install 'tourkg\[hanlp\]'"):
        HanLPParser(tmp_path)


def test_nothing_is_downloaded_unasked_and_a_failed_download_is_explained(tmp_path, monkeypatch):
    def offline(name, verbose):
        raise ConnectionError("no route")

    monkeypatch.setattr(pytest.importorskip("hanlp"), "load", offline)
    monkeypatch.delenv(VARIABLE, raising=False)
    with pytest.raises(TourKGError, match=f"no HanLP model.*{VARIABLE}"):
        HanLPParser(tmp_path)
    monkeypatch.setenv(VARIABLE, SUGGESTED)
    with pytest.raises(TourKGError, match=f"could not load {SUGGESTED}.*no route"):
        HanLPParser(tmp_path)
