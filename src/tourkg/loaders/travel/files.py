"""The travel times of one file, checked row by row."""

from tourkg.cypher.connection import Connection
from tourkg.loaders.account import SHOWN, Account
from tourkg.loaders.references import References
from tourkg.loaders.travel.rows import TimingParser
from tourkg.loaders.travel.store import Key, Measures, Timing, loaded_times, times_of
from tourkg.loaders.values import BadValue


class TravelFiles:
    """The files of one command, of which a later one may repeat an earlier."""

    def __init__(self, db: Connection | None) -> None:
        self._db, self._references = db, References(db)
        self._known: dict[Key, Measures] = loaded_times(db) if db else {}

    def read(self, account: Account) -> list[Timing]:
        plan = account.plan
        parser = TimingParser(plan, self._references)
        own = times_of(self._db, plan.source_id) if self._db else {}
        # By what the file calls them: two attractions that were merged may each have a time.
        timings: dict[tuple[Key, str, str], Timing] = {}
        for row in plan.table.rows():
            try:
                found = {} if row.fault else {(t.key, t.from_ref, t.to_ref): t for t in parser.timings(row.cells)}
            except BadValue as reason:
                account.reject(row, str(reason))
                continue
            if row.fault or any(timings.get(key, one) != one for key, one in found.items()):
                account.reject(row, row.fault or "an earlier row gives another time for this trip and mode")
            elif all(
                key in timings or one.key in own or self._known.get(one.key) == one.measures
                for key, one in found.items()
            ):
                account.unchanged += 1
                timings |= found
            else:
                account.loaded += 1
                timings |= found
        new = [one for one in timings.values() if one.key not in own]
        self._known |= {one.key: one.measures for one in new}
        names = self._references.attractions
        account.preview = [
            {"from": names[one.start]["name"], "to": names[one.end]["name"], "mode": one.mode}
            | {"km": one.km, "minutes": one.minutes}
            for one in list(timings.values())[:SHOWN]
        ]
        return new
