"""A pretrained masked language model: fine-tuned to label texts, and as it comes to vary them."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForMaskedLM, AutoTokenizer, get_linear_schedule_with_warmup

from tourkg.core.errors import TourKGError
from tourkg.core.progress import progress
from tourkg.core.text import HAN
from tourkg.extractors.viewpoints.network import EMOTION, TEXT_HEADS, TOKEN_HEADS, WORD
from tourkg.extractors.viewpoints.training.targets import UNKNOWN, Target

Tokens = Sequence[str]
TRAINING_BATCH = 32
READING_BATCH = 256
RATE = 4e-5
VARIED_SHARE = 0.2
_SUBWORDS_PER_TOKEN = 2  # with 200 tokens to a piece, this stays within any encoder's 512


class Teacher(nn.Module):
    def __init__(self, name: str, language: str, device: str) -> None:
        super().__init__()
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self.model = AutoModelForMaskedLM.from_pretrained(name, dtype=torch.float32)
        except (OSError, ValueError) as error:
            raise TourKGError(
                f"The teacher {name} cannot be loaded. Name a masked language model, or its folder."
            ) from error
        self.token_head = nn.Linear(self.model.config.hidden_size, WORD.stop)
        self.text_head = nn.Linear(self.model.config.hidden_size, EMOTION.stop)
        self._language, self._device = language, device
        self._subwords = cache(self._split)
        self.to(device)

    def forward(self, texts: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
        ids, firsts = self._encode(texts)
        mask = ids != self._tokenizer.pad_token_id
        with self._precision():
            hidden = self.model.base_model(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        tokens = hidden.gather(1, firsts[:, :, None].expand(-1, -1, hidden.size(2)))
        return self.token_head(tokens), self.text_head((hidden * mask[:, :, None]).sum(1) / mask.sum(1, keepdim=True))

    def fit(self, labelled: list[Target], rated: list[Target], epochs: int, chance: random.Random) -> None:
        """Each epoch has all that is `labelled`, and as many again of those with only a rating."""
        batches: list[list[Target]] = []
        for _ in range(epochs):
            chosen = labelled + chance.sample(rated, min(len(rated), len(labelled)))
            chosen.sort(key=lambda one: len(one.tokens) * chance.uniform(0.7, 1.4))  # less padding
            epoch = [chosen[at : at + TRAINING_BATCH] for at in range(0, len(chosen), TRAINING_BATCH)]
            batches += chance.sample(epoch, len(epoch))
        optimiser = torch.optim.AdamW(self.parameters(), RATE, fused=True)
        schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 10, len(batches))
        self.train()
        with progress("Training the teacher", len(batches)) as advance:
            for batch in batches:
                logits = self([one.tokens for one in batch])
                of_tokens = pad_sequence([torch.from_numpy(one.of_tokens) for one in batch], True, UNKNOWN)
                of_texts = torch.tensor([one.of_text for one in batch])
                loss = _loss(logits[0], of_tokens, TOKEN_HEADS) + 0.5 * _loss(logits[1], of_texts, TEXT_HEADS)
                optimiser.zero_grad()
                loss.backward()
                nn.utils.clip_grad_norm_(self.parameters(), 1.0)
                optimiser.step()
                schedule.step()
                advance(1)

    @torch.no_grad()
    def label(self, texts: Sequence[Tokens]) -> tuple[list[Tensor], Tensor]:
        """Logits for each text's tokens, and for the texts."""
        self.eval()
        of_tokens: list[Any] = [None] * len(texts)
        of_texts = torch.empty(len(texts), EMOTION.stop)
        for chosen in _by_length(texts, "Labelling texts"):
            token_logits, text_logits = self([texts[at] for at in chosen])
            of_texts[chosen] = text_logits.cpu()
            for at, rows in zip(chosen, token_logits.half().cpu(), strict=True):
                of_tokens[at] = rows[: len(texts[at])]
        return of_tokens, of_texts

    @torch.no_grad()
    def vary(self, texts: Sequence[Tokens]) -> list[Tokens]:
        """Each text with some words replaced by likely others, which widens what the student sees."""
        self.eval()
        words = self._whole_words()
        choices = torch.tensor(list(words), device=self._device)
        varied: list[Tokens] = []
        for chosen in _by_length(texts, "Varying texts"):
            batch = [list(texts[at]) for at in chosen]
            ids, firsts = self._encode(batch)
            whole = torch.isin(ids.gather(1, firsts), choices) & (firsts.diff(append=firsts[:, :1]) == 1)
            rows, columns = (whole & (torch.rand(whole.shape, device=self._device) < VARIED_SHARE)).nonzero().T
            mask = ids != self._tokenizer.pad_token_id
            ids[rows, firsts[rows, columns]] = self._tokenizer.mask_token_id
            with self._precision():
                logits = self.model(input_ids=ids, attention_mask=mask).logits[rows, firsts[rows, columns]]
            drawn = choices[torch.multinomial(logits[:, choices].float().softmax(1), 1)[:, 0]]
            for row, column, word in zip(rows.tolist(), columns.tolist(), drawn.tolist(), strict=True):
                batch[row][column] = words[word]
            varied += batch
        return varied

    def _whole_words(self) -> dict[int, str]:
        spellings = {self._tokenizer.decode([at]).strip() for at in range(len(self._tokenizer))}
        if self._language == "zh":
            words = [word for word in spellings if HAN.fullmatch(word)]
        else:
            words = [word for word in spellings if word.isascii() and word.isalpha() and word.islower()]
        return {self._subwords(word)[0]: word for word in sorted(words) if len(self._subwords(word)) == 1}

    def _split(self, token: str) -> list[int]:
        spelling = {"zh": "，", "en": "."}[self._language] if token.isspace() else token
        ids = self._tokenizer.encode(f" {spelling}", add_special_tokens=False)
        return list(ids[:_SUBWORDS_PER_TOKEN]) or [self._tokenizer.unk_token_id]

    def _encode(self, texts: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
        """Subword ids, and where each token's first one stands."""
        ids, firsts = [], []
        opening, closing = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        for tokens in texts:
            row, starts = [opening], []
            for token in tokens:
                starts.append(len(row))
                row += self._subwords(token)
            ids.append(torch.tensor([*row, closing]))
            firsts.append(torch.tensor(starts))
        padded = pad_sequence(ids, True, self._tokenizer.pad_token_id)
        return padded.to(self._device), pad_sequence(firsts, True).to(self._device)

    def _precision(self) -> Any:
        return torch.autocast("cuda", torch.bfloat16, enabled=self._device == "cuda")


def _by_length(texts: Sequence[Tokens], task: str) -> Iterator[list[int]]:
    order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
    with progress(task, len(texts)) as advance:
        for start in range(0, len(order), READING_BATCH):
            yield (chosen := order[start : start + READING_BATCH])
            advance(len(chosen))


def _loss(logits: Tensor, classes: Tensor, heads: list[slice]) -> Tensor:
    logits, classes = logits.flatten(0, -2), classes.flatten(0, -2).to(logits.device)
    sums = [
        nn.functional.cross_entropy(logits[:, head], classes[:, at], reduction="sum") for at, head in enumerate(heads)
    ]
    return (torch.stack(sums) / (classes != UNKNOWN).sum(0).clamp(min=1)).sum()
