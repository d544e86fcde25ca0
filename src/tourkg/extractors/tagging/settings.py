"""The tagger's settings, apart from it so that `--help` needs no torch."""

from dataclasses import dataclass

from tourkg.core.errors import UsageError

SMALLEST_WINDOW = 16


@dataclass(frozen=True)
class TaggerSettings:
    encoder: str = "google-bert/bert-base-chinese"  # a name on the Hugging Face hub, or a folder
    epochs: int = 20  # the paper's
    batch_size: int = 16
    window: int = 256  # the encoder's tokens; longer texts are read in overlapping windows
    hidden: int = 128  # in each direction of the LSTM
    dropout: float = 0.1
    encoder_rate: float = 3e-5
    head_rate: float = 1e-3  # the LSTM and CRF start from nothing, so they need longer steps
    seed: int = 0

    def __post_init__(self) -> None:
        for name, least in (("epochs", 1), ("batch_size", 1), ("hidden", 1), ("window", SMALLEST_WINDOW), ("seed", 0)):
            if getattr(self, name) < least:
                raise UsageError(f"The tagger's {name} is {getattr(self, name)}. Give {least} or more.")
        if not (self.encoder_rate >= 0 and self.head_rate > 0):
            raise UsageError("Give the tagger's head a learning rate above 0, and its encoder 0 (frozen) or more.")
        if not 0 <= self.dropout < 1:
            raise UsageError(f"The tagger's dropout is {self.dropout}. Give at least 0 and less than 1.")
