"""The network: an encoder, a BiLSTM over its units, and a CRF."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence
from torchcrf import CRF

from tourkg.extractors.tagging.windows import Window

FORBIDDEN = -1e4


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def padded(rows: Sequence[Sequence[int]], device: torch.device, filler: int = 0) -> tuple[Tensor, Tensor]:
    """The rows as one matrix, and which of its cells are theirs."""
    matrix = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)
    mask = torch.arange(matrix.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
    return matrix.to(device), mask.to(device)


class Network(nn.Module):
    def __init__(self, encoder: Any, tags: Sequence[str], hidden: int, dropout: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(dropout)
        self.lstm = nn.LSTM(encoder.config.hidden_size, hidden, batch_first=True, bidirectional=True)
        self.emission = nn.Linear(2 * hidden, len(tags))
        self.crf = CRF(len(tags), batch_first=True)
        # An I follows only its own B or I. A path this unlikely gets no gradient, so it stays forbidden.
        illegal = [[after[0] == "I" and before[2:] != after[2:] for after in tags] for before in tags]
        self.crf.transitions.data[torch.tensor(illegal)] = FORBIDDEN

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """Each tag's score at each unit: windows x units x tags."""
        device = self.emission.weight.device
        tokens, mask = padded([window.tokens for window in windows], device, self.encoder.config.pad_token_id or 0)
        heads, _ = padded([window.heads for window in windows], device)
        # Only in training: at half precision a text's tags would depend on its batch.
        half = self.training and device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        with torch.autocast(device.type, torch.bfloat16, enabled=half):
            states = self.encoder(input_ids=tokens, attention_mask=mask.long()).last_hidden_state
        states = self.dropout(states.float().take_along_dim(heads[:, :, None], dim=1))
        lengths = [len(window.heads) for window in windows]
        packed = pack_padded_sequence(states, lengths, batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        scores: Tensor = self.emission(self.dropout(states))
        return scores
