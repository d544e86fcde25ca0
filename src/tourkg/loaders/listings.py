"""An attraction is what its files say of it. Each file's account is kept, so that any can be taken back."""

from dataclasses import dataclass, field
from typing import Any

from tourkg.core.coordinates import Point
from tourkg.core.text import squeeze


@dataclass(frozen=True)
class Listing:
    source: str
    ref: str  # the id, or with none the name and city
    values: dict[str, Any]
    order: int
    from_reviews: bool


@dataclass(eq=False)
class Entry:
    id: str
    listings: list[Listing] = field(default_factory=list)
    distinct_from: list[str] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        """The ids that files give it, those from attraction files first."""
        ranked = sorted(self.listings, key=lambda one: (one.from_reviews, one.order))
        return list(dict.fromkeys(one.ref for one in ranked if "id" in one.values))

    @property
    def is_bare_name(self) -> bool:
        """Known only by a name that reviews gave."""
        return all(one.from_reviews and "id" not in one.values for one in self.listings)

    def is_apart_from(self, other: "Entry") -> bool:
        """Whether the user declared them two places."""
        return any({a.id, *a.ids} & set(b.distinct_from) for a, b in ((self, other), (other, self)))

    def absorb(self, other: "Entry") -> None:
        self.listings, other.listings = self.listings + other.listings, []
        ours = {one.ref for one in self.listings}
        self.distinct_from = sorted({*self.distinct_from, *other.distinct_from} - ours)

    def properties(self) -> dict[str, Any]:
        """Attraction files beat review files, its own id beats a merged one, and a newer file an older."""
        ranked = sorted(self.listings, key=lambda one: (one.from_reviews, one.ref != self.id, -one.order))
        values: dict[str, Any] = {}
        for listing in reversed(ranked):
            values |= listing.values
        name = values.get("name", self.id)
        spellings = {squeeze(name): name}
        for listing in ranked:
            for other in (listing.values.get("name"), *listing.values.get("aliases", ())):
                if other and other not in self.ids:
                    spellings.setdefault(squeeze(other), other)
        return values | {
            "id": self.id,
            "name": name,
            "aliases": list(spellings.values())[1:] or None,
            "other_ids": [one for one in self.ids if one != self.id] or None,
            "distinct_from": self.distinct_from or None,
            "sources": sorted({listing.source for listing in self.listings}),
        }


def point_of(values: dict[str, Any]) -> Point | None:
    return (values["lon"], values["lat"]) if "lon" in values else None


def names_of(values: dict[str, Any]) -> list[str]:
    return [name for name in (values.get("name"), *(values.get("aliases") or ())) if name]
