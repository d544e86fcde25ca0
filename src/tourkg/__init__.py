"""Tourism reviews as a Neo4j knowledge graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tourkg.api.graph import TourGraph
    from tourkg.api.text import Analyzer
    from tourkg.core.errors import TourKGError, UsageError

__all__ = ["Analyzer", "TourGraph", "TourKGError", "UsageError"]

# Loaded on first use, so that importing one module does not import the driver.
_HOMES = {"Analyzer": "api.text", "TourGraph": "api.graph", "TourKGError": "core.errors", "UsageError": "core.errors"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tourkg' has no attribute {name!r}")
    return getattr(import_module(f"tourkg.{_HOMES[name]}"), name)
