"""All attractions, in memory: which one a file means, and how they merge and part."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import product
from typing import Any

from rapidfuzz import fuzz

from tourkg.core.coordinates import Point
from tourkg.core.errors import UsageError
from tourkg.core.text import squeeze
from tourkg.loaders.listings import Entry, Listing, point_of
from tourkg.loaders.matching import Likeness, Verdict, compare, likeness, name_forms, related_names, same_city

Values = dict[str, Any]


class Catalogue:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries = list(entries)
        self._order = max((one.order for entry in self._entries for one in entry.listings), default=0)
        self._vacated: dict[str, Entry] = {}
        self._reindex()

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in self._entries if entry.listings]

    def knows(self, reference: str) -> bool:
        return reference in self._by_id or bool(self._by_form.get(squeeze(reference)))

    def by_id(self, attraction_id: str) -> Entry:
        if attraction_id not in self._by_id:
            raise UsageError(f"The attraction {attraction_id} came from no loaded file. Load it from one first.")
        return self._by_id[attraction_id]

    def add(self, source: str, from_reviews: bool, accounts: dict[str, Values]) -> dict[str, Entry]:
        """File what one source says. Returns the attraction that each of its references means."""
        homes = {
            ref: self._by_source.get((source, ref)) or self._identify(ref, values) for ref, values in accounts.items()
        }
        unplaced = {ref: accounts[ref] for ref, home in homes.items() if home is None}
        homes |= self._match(unplaced, from_reviews, taken=set(filter(None, homes.values())))
        placed = {}
        for ref, values in accounts.items():
            entry = placed[ref] = homes[ref] or self._vacated.pop(ref, None) or self._new_entry(ref)
            if (source, ref) not in self._by_source:
                self._order += 1
                entry.listings.append(Listing(source, ref, values, self._order, from_reviews))
                self._index(entry)
                self._settle_id(entry)
        if not from_reviews:
            self._absorb_bare_names(set(placed.values()))
        return placed

    def forget(self, source: str, refs: Iterable[str] | None = None) -> None:
        """Take back what a source said, of all its attractions or of some."""
        chosen = None if refs is None else set(refs)
        for entry in self.entries:
            gone = [one for one in entry.listings if one.source == source and (chosen is None or one.ref in chosen)]
            entry.listings = [one for one in entry.listings if one not in gone]
            if gone and not entry.listings:  # loaded again with other options, it keeps its node
                self._vacated[gone[0].ref] = entry
        self._reindex()
        for entry in self.entries:
            self._settle_id(entry)

    def merge(self, kept: Entry, absorbed: Entry) -> None:
        kept.absorb(absorbed)
        self._reindex()

    def split(self, entry: Entry, reference: str) -> Entry:
        """Part from `entry` what files listed under an id or name."""
        refs = {one.ref for one in entry.listings if one.ref == reference}
        refs = refs or {one.ref for one in entry.listings if squeeze(one.values.get("name", "")) == squeeze(reference)}
        others = {one.ref for one in entry.listings} - refs
        if not refs or not others:
            hint = f" Name one of its parts: {', '.join(sorted(refs | others))}." if len(refs | others) > 1 else ""
            raise UsageError(f"{reference} was not merged into another attraction.{hint}")
        leaving = others if entry.id in refs else refs
        moved = [one for one in entry.listings if one.ref in leaving]
        entry.listings = [one for one in entry.listings if one.ref not in leaving]
        self._reindex()
        parted = self._new_entry(moved[0].ref)
        parted.listings = moved
        self._index(parted)
        self._settle_id(parted)
        self.keep_apart(entry, parted)
        return parted

    def keep_apart(self, a: Entry, b: Entry) -> None:
        a.distinct_from = sorted({*a.distinct_from, b.id})
        b.distinct_from = sorted({*b.distinct_from, a.id})

    def doubtful_pairs(self) -> Iterator[tuple[Values, Values]]:
        """Pairs that may be one place, which the user has not settled."""
        for a in self.entries:
            ours = self._values[a]
            for b in self._comparable(ours, ours["sources"]):
                if a.id < b.id and not a.is_apart_from(b) and compare(ours, self._values[b], by_name_alone=False):
                    yield ours, self._values[b]

    def _comparable(self, values: Values, sources: list[str]) -> list[Entry]:
        """Those that share a form of its name, and its neighbours from other files with a name somewhat like it."""
        found = [entry for form in name_forms(values) for entry in self._by_form.get(form, ())]
        if (point := point_of(values)) and "name" in values:
            x, y = _cell(point)
            for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                for entry in self._by_cell.get(cell, ()):
                    known = self._values[entry]
                    if known["sources"] != sources and fuzz.ratio(values["name"], known["name"]) >= 45:
                        found.append(entry)
        return list(dict.fromkeys(found))

    def _identify(self, ref: str, values: Values) -> Entry | None:
        """By id. A review file's name column may hold ids too."""
        if "id" not in values:
            entry = self._by_id.get(values["name"])
            return entry if entry and values["name"] in entry.ids else None
        entry = self._by_id.get(ref)
        if entry is None:
            return None
        named = [one.values for one in entry.listings if "name" in one.values and one.values["name"] != ref]
        if named and not any(related_names(values, one) for one in named):
            raise UsageError(
                f"The id {ref} belongs to {self._values[entry]['name']} in the graph, but to {values['name']} here. "
                "Many files number from 1: add --id-prefix, such as --id-prefix b-, to this file and to its reviews."
            )
        return entry

    def _match(self, accounts: dict[str, Values], from_reviews: bool, taken: set[Entry]) -> dict[str, Entry]:
        """By name, position and city."""
        matches: dict[str, Entry] = {}
        suitors: dict[Entry, list[tuple[Likeness, str]]] = defaultdict(list)
        for ref, values in accounts.items():
            only_named = from_reviews and "id" not in values
            best = self._candidates(ref, values, only_named)
            if only_named and best:
                matches[ref] = self._among_namesakes(values, best)
            elif len(best) == 1 and best[0] not in taken:
                suitors[best[0]].append((likeness(values, self._values[best[0]]), ref))
        # What one file lists as two attractions stays two, so only a clear best match joins.
        for entry, rivals in suitors.items():
            rivals.sort(reverse=True)
            if len(rivals) == 1 or rivals[0][0] > rivals[1][0]:
                matches[rivals[0][1]] = entry
        return matches

    def _absorb_bare_names(self, listed: set[Entry]) -> None:
        """Reviews that came first end up where they would have gone had the attraction file come first."""
        bare = {entry: None for entry in self.entries if entry.is_bare_name}
        for entry in bare:
            best = self._candidates(entry.id, self._values[entry], only_named=True, skipped=bare)
            if len(best) == 1 and best[0] in listed and not entry.is_apart_from(best[0]):
                best[0].absorb(entry)
        if bare:
            self._reindex()

    def _candidates(self, ref: str, values: Values, only_named: bool, skipped: Container[Entry] = ()) -> list[Entry]:
        scores: dict[Entry, tuple[bool, Likeness]] = {}
        for entry in (one for one in self._comparable(values, []) if one not in skipped):
            known = self._values[entry]
            # The same name and city as before, or a name that nothing else identifies.
            as_before = any(one.ref == ref for one in entry.listings)
            verdict = compare(values, known, by_name_alone=only_named or as_before or entry.is_bare_name)
            # With no position, 故宫 in a review file can only mean the 故宫博物院 that the graph has.
            is_short = only_named and verdict == Verdict.DOUBTFUL and not point_of(values)
            if verdict == Verdict.SAME or (is_short and len(squeeze(values["name"])) < len(squeeze(known["name"]))):
                scores[entry] = as_before and ref not in known.get("distinct_from", ()), likeness(values, known)
        return [entry for entry, score in scores.items() if score == max(scores.values())]

    def _among_namesakes(self, values: Values, entries: list[Entry]) -> Entry:
        known = [self._values[entry] for entry in entries]
        if any(
            compare(known[0], other, False) == Verdict.DIFFERENT or same_city(known[0], other) is False
            for other in known[1:]
        ):
            listed = ", ".join(f"{one['id']} ({one.get('city', 'no city')})" for one in known)
            raise UsageError(f"{values['name']} could be any of {listed}. Say --city, or name it by its id.")
        return max(entries, key=lambda entry: self._values[entry].get("review_count", 0))

    def _new_entry(self, ref: str) -> Entry:
        entry = Entry(self._unused(ref))
        self._entries.append(entry)
        return entry

    def _unused(self, wanted: str) -> str:
        candidate, count = wanted, 1
        while candidate in self._by_id:
            count += 1
            candidate = f"{wanted}#{count}"
        return candidate

    def _settle_id(self, entry: Entry) -> None:
        """An id lasts while a file gives it. One made from a name yields to a real one."""
        listed = [one.ref for one in entry.listings if "id" in one.values and not one.from_reviews]
        choices = listed or entry.ids or [one.ref for one in entry.listings]
        if entry.id not in choices and entry.id.rpartition("#")[0] not in choices:
            self._by_id.pop(entry.id, None)
            entry.id = choices[0] if self._by_id.get(choices[0], entry) is entry else self._unused(choices[0])
            self._index(entry)

    def _reindex(self) -> None:
        self._by_id: dict[str, Entry] = {}
        self._by_source: dict[tuple[str, str], Entry] = {}
        self._by_form: dict[str, dict[Entry, None]] = defaultdict(dict)  # ordered sets
        self._by_cell: dict[tuple[int, int], dict[Entry, None]] = defaultdict(dict)
        self._values: dict[Entry, Values] = {}
        for entry in self.entries:
            self._index(entry)

    def _index(self, entry: Entry) -> None:
        values = self._values[entry] = {name: one for name, one in entry.properties().items() if one is not None}
        self._by_id.update(dict.fromkeys((entry.id, *entry.ids), entry))
        self._by_source.update({(one.source, one.ref): entry for one in entry.listings})
        if any("name" in one.values for one in entry.listings):
            for form in name_forms(values):
                self._by_form[form][entry] = None
        if point := point_of(values):
            self._by_cell[_cell(point)][entry] = None


def _cell(point: Point) -> tuple[int, int]:
    """About a kilometre square."""
    return round(point[0] * 70), round(point[1] * 100)
