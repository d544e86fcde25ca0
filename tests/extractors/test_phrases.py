"""Composing characteristic words into phrases, with a tree and without."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tourkg.extractors.paper.phrases import compose_by_clause
from tourkg.extractors.paper.rules import Token, compose
from tourkg.extractors.viewpoints.analysis import WORD_TYPES, Span

TYPES = {"o": "object", "p": "property", "d": "degree", "a": "action", "x": "other"}


def sentence(written, space=""):
    """From tokens written form/type/head/relation, with heads counted from 1."""
    text, words, tree = "", [], []
    for token in written.split():
        form, kind, *arc = token.split("/")
        start, end = len(text), len(text) + len(form)
        text += form + space
        words += [Span(start, end, TYPES[kind])] if kind else []
        tree += [Token(start, end, int(arc[0]) - 1, arc[1])] if arc else []
    return text, words, tree


def wording(text, phrases):
    return [text[phrase[0].start : phrase[-1].end] for phrase in phrases]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("但是//4/mark 门票/o/4/nsubj 太/d/4/advmod 贵/p/0/root 了//4/discourse", ["门票太贵"]),
        ("有//0/root 很/d/3/advmod 美/p/5/amod 的//3/mark:rel 湖/o/1/obj", ["很美的湖"]),
        ("玩/a/0/root 得//1/mark 不/d/4/neg 开心/p/1/xcomp", ["玩得不开心"]),
        ("值得/p/0/root 一//3/advmod 去/a/1/xcomp", ["值得一去"]),
        ("排队/a/0/root 两小时/x/1/obj", ["排队两小时"]),
        ("没有/d/0/root 厕所/o/1/obj", ["没有厕所"]),
        ("山/o/5/nsubj 和//3/cc 水/o/1/conj 都//5/advmod 美/p/0/root", ["山和水都美"]),
        ("湖水/o/2/nsubj 清澈/p/0/root 又//4/cc 平静/p/2/conj", ["湖水清澈又平静"]),
        ("人/o/2/nsubj 少/p/0/root 景/o/4/nsubj 美/p/2/conj", ["人少", "景美"]),
        ("门票/o/3/nmod 的//1/case 价格//4/nsubj 高/p/0/root", ["门票的价格高"]),
        ("景色/o/2/nsubj 让//0/root 人//2/obj 震撼/p/2/xcomp", ["景色让人震撼"]),
        ("风景/o/4/nsubj ，//4/punct 真/d/4/advmod 美/p/0/root", ["风景，真美"]),
        ("风景/o/2/nsubj 美/p/0/root ，//2/punct 很/d/5/advmod 累/p/2/conj", ["风景美", "很累"]),
        ("路过//0/root 大门/o/1/obj 看见//1/conj 漂亮/p/5/amod 花/o/3/obj", ["漂亮花"]),
        ("不/d/0/root 好玩/p/0/root", ["不好玩"]),
        ("我//2/nsubj 参观/a/0/root 了//2/aux", []),
    ],
)
def test_rules(written, expected):
    text, words, tree = sentence(written)
    assert wording(text, compose(text, words, tree)) == expected


def test_words_need_not_match_tokens():
    text, _, tree = sentence("工作//2/compound 人员//3/nsubj 很好//0/root")
    words = [Span(0, 4, "object"), Span(4, 5, "degree"), Span(5, 6, "property")]
    assert compose(text, words, tree) == [words]


@given(st.data())
def test_any_graph_gives_ordered_phrases_that_keep_every_property(data):
    size = data.draw(st.integers(1, 9))
    relations = st.sampled_from(["nsubj", "conj", "amod", "obj", "advmod", "punct"])
    tree = [Token(at, at + 1, data.draw(st.integers(-1, size - 1)), data.draw(relations)) for at in range(size)]
    words = [Span(at, at + 1, kind) for at in range(size) if (kind := data.draw(st.sampled_from([*WORD_TYPES, ""])))]
    kept = [word for phrase in compose("字" * size, words, tree) for word in phrase]
    assert all(one.end <= other.start for one, other in pairwise(kept))
    assert all(word in kept for word in words if word.label == "property")


@pytest.fixture(scope="module")
def treebank(shared_data):
    """Gold trees, with nouns as objects, adjectives as properties and adverbs as degrees."""
    kinds = {"NOUN": "object", "ADJ": "property", "ADV": "degree"}
    sentences = {}
    for line in (shared_data / "text" / "ud_gsdsimp" / "dev.jsonl").read_text(encoding="utf-8").splitlines():
        record, tree, end = json.loads(line), [], 0
        for form, head, relation in zip(record["tokens"], record["head"], record["deprel"], strict=True):
            start = record["text"].index(form, end)
            end = start + len(form)
            tree.append(Token(start, end, head - 1, relation))
        tags = enumerate(record["upos"])
        words = {at: Span(tree[at].start, tree[at].end, kinds[tag]) for at, tag in tags if tag in kinds}
        sentences[record["id"]] = record["text"], words, tree
    return sentences


def test_gold_trees_keep_adjectives_with_their_nouns_and_adverbs(treebank):
    wanted = {("object", "nsubj", "property"), ("property", "amod", "object"), ("degree", "advmod", "property")}
    checked = 0
    for text, words, tree in treebank.values():
        phrases = compose(text, list(words.values()), tree)
        assert all(one[-1].end <= other[0].start for one, other in pairwise(phrases))
        for at, word in words.items():
            head = words.get(tree[at].head)
            if head and (word.label, tree[at].relation, head.label) in wanted:
                between = text[min(word.end, head.end) : max(word.start, head.start)]
                if not between or between.isalnum():
                    assert any(word in phrase and head in phrase for phrase in phrases), text
                    checked += 1
    assert checked > 200


def test_gold_trees_part_what_a_clause_alone_would_join(treebank):
    text, words, tree = treebank["dev-158"]  # one clause: an evaluation, and then a prize that it won
    ((*_, last),) = compose(text, list(words.values()), tree)
    assert last.label == "property"
    assert any(word.label == "object" and word.start > last.end for word in words.values())


@pytest.mark.parametrize(
    ("written", "space", "expected"),
    [
        ("人/o 少/p 景/o 美/p ，/ 不/d 贵/p", "", ["人少", "景美", "不贵"]),
        ("【/ 景色/o 】/ 不错/p 【/ 趣味/o 】/ 一般/p", "", ["景色】不错", "趣味】一般"]),
        ("门票/o 才/ 9.5/ 元/x 。/ 大门/o", "", ["门票才9.5元"]),
        ("好玩/p 便宜/p", " ", ["好玩", "便宜"]),
        ("great/p views/o and/ very/d kind/p staff/o", " ", ["great views", "very kind staff"]),
    ],
)
def test_by_clause(written, space, expected):
    text, words, _ = sentence(written, space)
    assert wording(text, compose_by_clause(text, words)) == expected
