"""Normal forms of text, for comparing it."""

import re
import unicodedata
from functools import cache

HAN = re.compile("[\u3400-\u9fff]")
_NOT_WORD = re.compile(r"[\W_]+")


@cache
def _fold_table() -> list[int]:
    from opencc import OpenCC

    table = list(range(0x10000))
    traditional = [chr(code) for code in range(0x4E00, 0xA000)]
    simplified = OpenCC("t2s").convert("\n".join(traditional)).split("\n")
    for code, character in enumerate(simplified, 0x4E00):
        table[code] = ord(character[0])
    for code in (*range(0x250), *range(0xFF01, 0xFF5F), 0x3000):
        # The first character of the decomposition is the letter without its accent or width.
        table[code] = ord(unicodedata.normalize("NFKD", chr(code))[0].lower()[0])
    table[ord("’")] = ord("'")
    return table


def fold(text: str) -> str:
    """Lower case, simplified, unaccented and half-width: one character for one, so offsets hold."""
    return text.lower() if text.isascii() else text.translate(_fold_table())


def squeeze(text: str) -> str:
    """The folded letters and digits alone."""
    return _NOT_WORD.sub("", fold(text))


def encoding_of(sample: bytes) -> str:
    """Among the encodings that users' files have. Unrestricted, a detector garbles some short ones."""
    import chardet

    usual = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
    return chardet.detect(sample, include_encodings=usual)["encoding"] or "utf-8"
