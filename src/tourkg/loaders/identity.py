"""The key of a review or post. Stored graphs depend on it: tests pin it with fixed vectors."""

import hashlib
import re
import unicodedata

_NOT_WORD = re.compile(r"[\W_]+")


def normal_text(text: str | None) -> str:
    """The letters and digits. Saving a file again may change its spaces, punctuation, widths and emoji."""
    composed = unicodedata.normalize("NFC", text or "")  # an accent on its own is no letter
    return unicodedata.normalize("NFKC", _NOT_WORD.sub("", composed)).lower()


def row_content(
    own_id: str | None,
    writer: str | None,
    trip: str | None,
    day: str | None,
    rating: float | None,
    text: str | None,
) -> str:
    stars = "" if rating is None else f"{rating:g}"
    return "\x1f".join((own_id or "", writer or "", trip or "", day or "", stars, normal_text(text)))


def row_key(subject: str, content: str, equal_rows_before: int) -> str:
    """`subject` is the attraction as the file names it, or a post's position."""
    return hashlib.sha256(f"{subject}\x1f{content}\x1f{equal_rows_before}".encode()).hexdigest()[:24]
