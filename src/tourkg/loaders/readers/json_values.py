"""The top-level values of a JSON file, one at a time: an array's items, or JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from tourkg.core.errors import TourKGError
from tourkg.loaders import limits

_CHUNK_CHARACTERS = 1 << 18
# Brackets, commas and comments between values are passed over, which also reads arrays appended to one file.
_BETWEEN = re.compile(r"(?:[\s,\[\]\ufeff]+|(?://|```)[^\n\[\]]*)*+")


def too_deep() -> TourKGError:
    return limits.exceeded("levels of nesting", limits.NESTING, "Flatten the records.")


def json_values(stream: TextIO) -> Iterator[Any]:
    """A broken line of JSON Lines comes back as its `JSONDecodeError`; any other fault stops the file."""
    decode = json.JSONDecoder(strict=False).raw_decode
    text, start, lines_before, depth, ended = "", 0, 0, 0, False
    while True:
        gap = _BETWEEN.match(text, start)[0]  # type: ignore[index]
        start += len(gap)
        depth += gap.count("[") - gap.count("]")
        if depth > limits.NESTING:
            raise too_deep()
        if ended and start == len(text):
            if depth:
                raise TourKGError("The JSON ends before its closing bracket. Export the file again.")
            return
        try:
            value, end = decode(text, start)
        except RecursionError:
            raise too_deep() from None
        except json.JSONDecodeError as error:
            cut_short = error.msg.startswith("Unterminated") or "\n" not in text[error.pos :]
            if cut_short and not ended:
                if len(text) - start > limits.JSON_VALUE_CHARACTERS:
                    remedy = "Save its records as a top-level array or as JSON Lines."
                    raise limits.exceeded(
                        "characters in one JSON value", limits.JSON_VALUE_CHARACTERS, remedy
                    ) from None
                more = stream.read(max(_CHUNK_CHARACTERS, len(text) - start))
                lines_before += text.count("\n", 0, start)
                text, start, ended = text[start:] + more, 0, not more
                continue
            end = text.find("\n", start) + 1 or len(text)
            if depth or text[end : end + 1] not in ("{", "\r", "\n", "") or not text[start + 1 : end].strip():
                raise TourKGError(
                    f"The JSON is broken at line {lines_before + error.lineno} ({error.msg}). "
                    "Mend it or export the file again."
                ) from None
            value = error
        yield value
        start = end
