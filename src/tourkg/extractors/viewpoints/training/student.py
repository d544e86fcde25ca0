"""Fit the small network to logits: a teacher's, or the labels' own. NaN stands for an unknown label."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tourkg.core.progress import progress
from tourkg.extractors.viewpoints import network
from tourkg.extractors.viewpoints.network import GAP, MARGIN, Network
from tourkg.extractors.viewpoints.tokens import feature_keys


class Shape(NamedTuple):
    features: int
    vector: int
    width: int


# Chinese is as wide as its speed allows; together the two stay well under 25 MB.
SHAPES = {"zh": Shape(160_000, 64, 128), "en": Shape(70_000, 96, 192)}
BATCH_TEXTS = range(64, 257)  # more for a larger corpus
RATE = 3e-3
TEMPERATURE = 2.0
SURE = 10.0
DROPOUT = 0.1
FEATURE_DROPOUT = 0.15


def distil(
    texts: Sequence[Sequence[str]], of_tokens: list[Tensor], of_texts: Tensor, language: str, epochs: int, device: str
) -> Network:
    shape = SHAPES[language]
    keys = feature_keys(texts, language, GAP)
    distinct, counts = np.unique(keys, return_counts=True)
    vocabulary = np.sort(distinct[np.argsort(-counts, kind="stable")[: min(shape.features, (counts > 2).sum())]])
    features = torch.from_numpy(network.table_rows(vocabulary, keys)).to(device)
    blank = torch.zeros(GAP, network.WORD.stop, dtype=torch.half)
    token_targets = torch.cat([part for rows in of_tokens for part in (rows, blank)]).to(device)
    text_targets = of_texts.to(device)
    sizes = torch.tensor([len(tokens) + GAP for tokens in texts])

    weights = _initial_weights(len(vocabulary) + 1, shape).to(device)
    batch = min(max(len(texts) // 1_000, BATCH_TEXTS[0]), BATCH_TEXTS[-1])
    steps = epochs * math.ceil(len(texts) / batch)
    optimiser = torch.optim.AdamW(weights.values(), RATE, betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 300, 1 - step / steps))
    with progress("Training the student", steps) as advance:
        for chosen, rows, members in _batches(sizes, batch, epochs, device):
            kept = features[rows] * (torch.rand(len(rows), features.size(1), device=device) > FEATURE_DROPOUT)
            token_logits, text_logits = network.forward(
                {**weights, "table": _Rows(weights["table"])},
                nn.functional.pad(kept, (0, 0, MARGIN, MARGIN)),
                nn.functional.pad(members, (MARGIN, MARGIN)),
                lambda x: nn.functional.dropout(x, DROPOUT),
            )
            loss = _token_loss(token_logits, token_targets[rows].float(), members.sum(0))
            loss += 0.4 * sum(
                _divergence(text_logits, text_targets[chosen], head).mean() for head in network.TEXT_HEADS
            )
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(weights.values(), 1.0)
            optimiser.step()
            schedule.step()
            advance(1)
    return Network(language, vocabulary, {name: one.detach().cpu().numpy() for name, one in weights.items()})


class _Rows:
    """Indexing whose gradient is quick when a few rows are looked up very often. Row 0 stays zero."""

    def __init__(self, table: Tensor) -> None:
        self._table = table

    def __getitem__(self, rows: Tensor) -> Tensor:
        return nn.functional.embedding(rows, self._table, padding_idx=0)


def _initial_weights(rows: int, shape: Shape) -> nn.ParameterDict:
    def matrix(*size: int, gain: float = 1) -> Tensor:
        return torch.randn(size) * gain / math.sqrt(size[-2])

    layers, width = len(network.DILATIONS), shape.width
    table = torch.randn(rows, shape.vector) * 0.03
    table[0] = 0
    return nn.ParameterDict(
        {
            "table": table,
            "project": matrix(shape.vector, width),
            "kernels": matrix(layers, 3, width, width, gain=0.3),
            "biases": torch.zeros(layers, width),
            "context": matrix(width, width, gain=0.1),
            "attention": torch.zeros(width),
            "summary": matrix(width, width),
            "summary_bias": torch.zeros(width),
            "token_head": matrix(width, network.WORD.stop),
            "token_bias": torch.zeros(network.WORD.stop),
            "text_head": matrix(width, network.EMOTION.stop),
            "text_bias": torch.zeros(network.EMOTION.stop),
        }
    )


def _batches(sizes: Tensor, batch: int, epochs: int, device: str) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Texts, the rows of their tokens and gaps, and the texts x rows matrix of membership."""
    starts = sizes.cumsum(0) - sizes
    for _ in range(epochs):
        for chosen in torch.randperm(len(sizes)).split(batch):
            size = sizes[chosen]
            owner = torch.arange(len(chosen)).repeat_interleave(size)
            position = torch.arange(len(owner)) - (size.cumsum(0) - size)[owner]
            rows = starts[chosen][owner] + position
            owner[position >= size[owner] - GAP] = -1
            members = owner.to(device) == torch.arange(len(chosen), device=device)[:, None]
            yield chosen.to(device), rows.to(device), members.float()


def _divergence(logits: Tensor, targets: Tensor, head: slice) -> Tensor:
    wanted = (targets[:, head] / TEMPERATURE).softmax(1).nan_to_num()
    return nn.functional.cross_entropy(logits[:, head] / TEMPERATURE, wanted, reduction="none")


def _token_loss(logits: Tensor, targets: Tensor, is_token: Tensor) -> Tensor:
    # The teacher's themes, polarities and words mean something only within phrases.
    in_phrase = is_token * (1 - targets[:, network.BOUNDARY].softmax(1)[:, network.OUTSIDE]).nan_to_num()
    shares = (
        1.5 * is_token / is_token.sum(),
        *[share * in_phrase / in_phrase.sum().clamp(min=1) for share in (1, 1, 0.4)],
    )
    parts = [
        _divergence(logits, targets, head) @ share for head, share in zip(network.TOKEN_HEADS, shares, strict=True)
    ]
    return torch.stack(parts).sum()


def sure_logits(classes: Tensor, heads: list[slice]) -> Tensor:
    """Labels, a column for each head, as the logits of a teacher that is nearly sure of them."""
    parts = []
    for column, head in zip(classes.T, heads, strict=True):
        logits = SURE * nn.functional.one_hot(column.clamp(min=0), head.stop - head.start).float()
        parts.append(logits.masked_fill(column[:, None] < 0, math.nan))
    return torch.cat(parts, dim=1)
