"""Invented reviews, and small models of every kind trained on them."""

import json
import random
import shutil
import string

import pytest
import torch

from tourkg.api import training
from tourkg.extractors.tagging.settings import TaggerSettings

# The object, its theme, a word of praise and one of blame.
ASPECTS = [
    ("风景", "landscape", "漂亮", "难看"),
    ("门票", "price", "便宜", "昂贵"),
    ("服务", "service", "周到", "糟糕"),
    ("交通", "transport", "方便", "麻烦"),
]
DEGREES = ["很", "非常", "特别"]


def invent_review(chance):
    """Clauses of object, degree and property, with every kind of label and their tree."""
    praise = chance.random() < 0.5
    polarity = "positive" if praise else "negative"
    review = {"label": polarity, "emotion": "happy" if praise else "angry", "spans": [], "viewpoints": [], "tree": []}
    text = "".join(chance.choices("😀。", k=chance.randint(0, 4)))
    aspects = chance.choices(ASPECTS, k=chance.choice([1, 1, 2, 2, 3, 3, 8]))
    for clause, (thing, theme, good, bad) in enumerate(aspects):
        start, head = len(text), 4 * clause + 3
        words = {"object": thing, "degree": chance.choice(DEGREES), "property": good if praise else bad}
        for label, word in words.items():
            review["spans"].append({"start": len(text), "end": len(text) + len(word), "label": label})
            text += word
        review["viewpoints"].append({"start": start, "end": len(text), "theme": theme, "polarity": polarity})
        text += "。" if clause == len(aspects) - 1 else "，"
        arcs = [(head, "nsubj"), (head, "advmod"), (3, "parataxis") if clause else (0, "root"), (head, "punct")]
        review["tree"] += [(word, *arc) for word, arc in zip([*words.values(), text[-1]], arcs, strict=True)]
    return review | {"text": text}


@pytest.fixture(scope="package", autouse=True)
def one_thread():
    """With models this small, threads only wait for each other."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="package")
def invented_reviews():
    chance = random.Random(0)
    return [invent_review(chance) for _ in range(240)]


@pytest.fixture(scope="package")
def invented_file(invented_reviews, tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "reviews.jsonl"
    path.write_text("".join(json.dumps(review) + "\n" for review in invented_reviews), encoding="utf-8")
    return path


@pytest.fixture(scope="package")
def tiny_bert(invented_reviews, tmp_path_factory):
    """A folder with a randomly initialised BERT."""
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder = tmp_path_factory.mktemp("bert")
    characters = sorted({character for review in invented_reviews for character in review["text"]} - {"😀"})
    letters = [prefix + letter for prefix in ("", "##") for letter in string.ascii_lowercase]
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *letters]
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    BertTokenizerFast.from_pretrained(folder, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="package")
def tiny_settings(tiny_bert):
    return TaggerSettings(str(tiny_bert), epochs=5, window=32, hidden=16, encoder_rate=0.01, head_rate=0.02)


@pytest.fixture(scope="package")
def paper_models(invented_file, tiny_settings, tmp_path_factory):
    """A models folder with the tagger, the theme classifier and the SVM."""
    models = tmp_path_factory.mktemp("模 型")
    training.train_tagger([invented_file], models, tiny_settings)
    training.train_themes([invented_file], models, epochs=20)
    training.train_svm([invented_file], models)
    return models


@pytest.fixture(scope="package")
def train_hanlp(invented_reviews, tiny_bert, tmp_path_factory):
    """Trains a multi-task model with the task names of HanLP's Chinese models (`dep`) or multilingual ones (`ud`)."""
    pytest.importorskip("hanlp")
    from hanlp.common.dataset import SortingSamplerBuilder
    from hanlp.components.mtl.multi_task_learning import MultiTaskLearning
    from hanlp.components.mtl.tasks.dep import BiaffineDependencyParsing
    from hanlp.components.mtl.tasks.tok.tag_tok import TaggingTokenization
    from hanlp.components.mtl.tasks.ud import UniversalDependenciesParsing
    from hanlp.layers.embeddings.contextual_word_embedding import ContextualWordEmbedding
    from transformers import optimization

    def train(task, epochs):
        folder = tmp_path_factory.mktemp("hanlp")
        trees = [review["tree"] for review in invented_reviews[:120]]
        words, treebank = folder / "words.txt", folder / "trees.conllu"
        words.write_text("".join(" ".join(row[0] for row in tree) + "\n" for tree in trees), encoding="utf-8")
        with treebank.open("w", encoding="utf-8") as stream:
            for tree in trees:
                for at, (word, head, relation) in enumerate(tree, 1):
                    # The `ud` task cannot be built with only a few kinds of lemma, tag and feature.
                    print(
                        at,
                        word,
                        f"{word}{at}",
                        f"X{at}",
                        "_",
                        f"At={at}",
                        head,
                        relation,
                        "_",
                        "_",
                        sep="\t",
                        file=stream,
                    )
                print(file=stream)
        batches = SortingSamplerBuilder(batch_size=16)
        parsing = BiaffineDependencyParsing if task == "dep" else UniversalDependenciesParsing
        tasks = {
            "tok/fine" if task == "dep" else "tok": TaggingTokenization(*[str(words)] * 3, batches, lr=0.01),
            task: parsing(*[str(treebank)] * 3, batches, dependencies="tok", n_mlp_arc=32, n_mlp_rel=32, lr=0.01),
        }
        encoder = ContextualWordEmbedding("token", str(tiny_bert), average_subwords=True, max_sequence_length=512)
        with pytest.MonkeyPatch.context() as patch:
            # HanLP's trainer asks transformers for an optimiser that it no longer has. Parsing does not.
            patch.setattr(optimization, "AdamW", torch.optim.AdamW, raising=False)
            MultiTaskLearning().fit(
                encoder, tasks, str(folder / "model"), epochs, epochs, encoder_lr=0.01, eval_trn=False, seed=1
            )
        return folder / "model"

    return train


@pytest.fixture(scope="package")
def hanlp_models(train_hanlp, paper_models, tmp_path_factory):
    """`paper_models` and a HanLP parser."""
    models = shutil.copytree(paper_models, tmp_path_factory.mktemp("all") / "models")
    shutil.copytree(train_hanlp("dep", 12), models / "hanlp")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("TOURKG_HANLP_MODEL", raising=False)
        yield models
