"""CSV cells that a spreadsheet shows and does not run."""

from typing import Any

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")  # spreadsheets in East Asian locales also take the full-width ones


def inert(cell: Any) -> Any:
    """Text that would start a formula gets a leading apostrophe."""
    is_formula = isinstance(cell, str) and (cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_SIGNS))
    return f"'{cell}" if is_formula else cell
