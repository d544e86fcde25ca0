"""A text as overlapping windows of an encoder's tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from tourkg.extractors.tagging.tags import Offsets

MOST_TOKENS_A_UNIT = 6  # so that the smallest window holds any unit


@dataclass
class Window:
    first: int  # its first unit in the text
    tokens: list[int]
    heads: list[int]  # where each unit's first token is


def window_ranges(sizes: Sequence[int], room: int) -> list[tuple[int, int]]:
    """Runs of units whose sizes fit the room, each sharing its last quarter with the next."""
    ranges = []
    first = stop = 0
    while stop < len(sizes):
        stop, used = first, 0
        while stop < len(sizes) and (stop == first or used + sizes[stop] <= room):
            used += sizes[stop]
            stop += 1
        ranges.append((first, stop))
        first = stop - (stop - first) // 4
    return ranges


class Windower:
    def __init__(self, tokenizer: Any, size: int) -> None:
        self._tokenizer = tokenizer
        self._known: dict[str, list[int]] = {}
        # Encoders differ in the special tokens around a text.
        bare, whole = self._encode("a"), tokenizer("a")["input_ids"]
        at = next(at for at in range(len(whole)) if whole[at : at + len(bare)] == bare)
        self._before, self._after = whole[:at], whole[at + len(bare) :]
        self._room = size - len(self._before) - len(self._after)

    def __call__(self, text: str, parts: Sequence[Offsets]) -> list[Window]:
        # Byte-level tokenizers tell a word's start by the space before it.
        tokens = [self._tokens(" " * text[start - 1 : start].isspace() + text[start:end]) for start, end in parts]
        sizes = [len(unit) for unit in tokens]
        return [
            Window(
                first,
                [*self._before, *(token for unit in tokens[first:stop] for token in unit), *self._after],
                list(accumulate(sizes[first : stop - 1], initial=len(self._before))),
            )
            for first, stop in window_ranges(sizes, self._room)
        ]

    def _tokens(self, unit: str) -> list[int]:
        if unit not in self._known:
            unknown = self._tokenizer.unk_token_id or 0
            tokens = self._encode(unit)
            if unknown in tokens:  # bert-base-chinese keeps capitals, but knows none
                tokens = self._encode(unit.lower())
            self._known[unit] = tokens[:MOST_TOKENS_A_UNIT] or [unknown]
        return self._known[unit]

    def _encode(self, unit: str) -> list[int]:
        valid = unit.encode(errors="replace").decode()  # half an emoji stops a tokenizer
        return list(self._tokenizer(valid, add_special_tokens=False, verbose=False)["input_ids"])
