"""Compose characteristic words into viewpoint phrases along a Universal Dependencies tree."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tourkg.extractors.paper.phrases import Phrase, clause_ends, phrases_of
from tourkg.extractors.viewpoints.analysis import Span

ROOT = -1
LONGEST_CLIMB = 3  # arcs from a word to the one it depends on, through tokens that are not characteristic words


class Token(NamedTuple):
    start: int
    end: int
    head: int  # its head's index in the tree, or ROOT
    relation: str


# Subtypes count as their type. dobj, neg and dep are UD 1's, which HanLP's Chinese models learnt.
SUBJECT = {"nsubj", "nsubjpass", "csubj", "dislocated"}
COMPLEMENT = {"obj", "dobj", "iobj", "xcomp", "ccomp"}
ATTRIBUTE = {"amod", "acl", "nmod", "compound", "nummod", "det", "appos", "flat"}
ADVERBIAL = {"advmod", "advcl", "obl", "neg", "aux", "mark", "cop", "dep"}
COORDINATE = {"conj", "parataxis"}
ANY = SUBJECT | COMPLEMENT | ATTRIBUTE | ADVERBIAL

# (the dependent's type, the head's type): the relations that put them in one phrase. "*" is any type.
RULES = {
    ("object", "property"): ANY,  # 风景 美; worth the price
    ("property", "object"): ANY,  # 美丽的 风景
    ("object", "action"): ANY,  # 等 缆车
    ("action", "object"): ATTRIBUTE,  # 排队的 人
    ("action", "property"): ANY,  # 拍照 好看; 值得 去
    ("property", "action"): ANY,  # 玩得 开心
    ("object", "object"): ATTRIBUTE | {"conj"},  # 门票 价格; 山 和 水
    ("action", "action"): COMPLEMENT | {"compound", "advcl"},  # 排队 买票
    ("degree", "*"): ANY,  # 很 美; 不 排队
    ("*", "degree"): SUBJECT | COMPLEMENT,  # 没有 厕所: the negator is the verb
    ("other", "*"): ANY,  # 等了 两小时
    ("*", "other"): ANY,  # 门票 八十元
}


def compose(text: str, words: Sequence[Span], tree: Sequence[Token]) -> list[Phrase]:
    """`words` are in order and do not overlap. A tree with several roots, or with a cycle, does no harm."""
    groups = {word: {word} for word in range(len(words))}

    def join(one: int, other: int) -> None:
        both = groups[one] | groups[other]
        groups.update(dict.fromkeys(both, both))

    def has(word: int, label: str) -> bool:
        return any(words[member].label == label for member in groups[word])

    arcs = list(_arcs(words, tree))
    for dependent, relation, head in arcs:
        types = words[dependent].label, words[head].label
        if _allows(*types, relation) and not clause_ends(text, words[dependent], words[head]):
            join(dependent, head)
    for dependent, relation, head in arcs:
        types = words[dependent].label, words[head].label
        ends = clause_ends(text, words[dependent], words[head])
        if types == ("property", "property") and not ends:
            # 湖水 清澈 又 平静 shares its object; 人 少 景 美 is two viewpoints.
            if relation in ANY | COORDINATE and not (has(dependent, "object") and has(head, "object")):
                join(dependent, head)
        elif types == ("object", "property") and relation in SUBJECT and ends == 1:
            # 这里的 风景，真 美: a topic set off by a comma, with nothing said of it before.
            neighbours = max(groups[dependent]) + 1 == min(groups[head])
            if neighbours and not has(dependent, "property") and not has(head, "object"):
                join(dependent, head)
    # Where the parser strands a negator, the phrase must not lose it.
    for at, (word, following) in enumerate(pairwise(words)):
        if word.label == "degree" and len(groups[at]) == 1 and not text[word.end : following.start].strip(" "):
            join(at, at + 1)
    return phrases_of([words[member] for member in group] for word, group in groups.items() if word == min(group))


def _allows(dependent: str, head: str, relation: str) -> bool:
    return any(relation in RULES.get(types, ()) for types in ((dependent, head), (dependent, "*"), ("*", head)))


def _arcs(words: Sequence[Span], tree: Sequence[Token]) -> Iterator[tuple[int, str, int]]:
    """The tree reduced to the words: (dependent, relation, head), by their indexes."""
    tokens_of = [[at for at, one in enumerate(tree) if one.start < word.end and word.start < one.end] for word in words]
    word_at = {token: word for word, tokens in enumerate(tokens_of) for token in tokens}
    # In 景色 让人 震撼 the verb is no characteristic word, so its complement stands for it.
    stands_for = {
        tree[token].head: word
        for token, word in word_at.items()
        if _relation(tree[token]) in COMPLEMENT and words[word].label in ("property", "action")
    } | word_at
    for word, tokens in enumerate(tokens_of):
        if tokens and word_at[tokens[-1]] != word:  # one token holds two words: 很美, 人多
            yield word, "advmod", word_at[tokens[-1]]
        for token in tokens:
            for _ in range(LONGEST_CLIMB):
                head = tree[token].head
                if head == ROOT or head in tokens:
                    break
                if stands_for.get(head, word) != word:
                    yield word, _relation(tree[token]), stands_for[head]
                    break
                if _relation(tree[token]) in COORDINATE and words[word].label != "object":
                    break  # another statement, which does not share its neighbour's head
                token = head


def _relation(token: Token) -> str:
    return token.relation.partition(":")[0]
