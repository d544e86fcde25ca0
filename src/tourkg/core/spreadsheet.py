"""CSV cells that a spreadsheet shows and does not run."""

from typing import Any


def inert(cell: Any) -> Any:
    """Text that would start a formula gets a leading apostrophe."""
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula else cell
