"""Cells to typed values. A parser raises `BadValue` with the reason for which its row is rejected."""


class BadValue(ValueError):
    def __init__(self, field: str, cell: str, why: str) -> None:
        super().__init__(f"{field} {cell[:60]!r} {why}")


# How files say that there is no value.
NO_VALUE = frozenset(
    ("", "-", "--", "—", "/", "?", "无", "暂无", "未知", "不详", "暂无评分", "未评分", "unknown", "[]", "{}")
)
