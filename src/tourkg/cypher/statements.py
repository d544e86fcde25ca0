"""Cypher from its files: `queries/` for the program, `library/` for users."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).parent


@cache
def _group(name: str) -> dict[str, str]:
    text = (_HERE / "queries" / f"{name}.cypher").read_text(encoding="utf-8")
    parts = re.split(r"^// :(\w+)\n", text, flags=re.MULTILINE)
    return {title: body.strip() for title, body in zip(parts[1::2], parts[2::2], strict=True)}


def statement(name: str, /, **identifiers: str) -> str:
    """The statement `// :title` in `queries/group.cypher`, named as `group.title`.

    `identifiers` fill its `<slots>`. They are names from the schema, never users' text.
    """
    group, title = name.split(".")
    text = _group(group)[title]
    for slot, identifier in identifiers.items():
        text = text.replace(f"<{slot}>", identifier)
    return text


class NamedQuery(NamedTuple):
    purpose: str
    cypher: str

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"\$(\w+)", self.cypher)))


def library() -> dict[str, NamedQuery]:
    """Each file is one query under a one-line comment that gives its purpose."""
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(_HERE.glob("library/*.cypher"))}
    return {name: NamedQuery(text.split("\n")[0].removeprefix("// "), text) for name, text in texts.items()}
