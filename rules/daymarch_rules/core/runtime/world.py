"""A command's private copy of the records it touches."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Protocol, TypeVar, cast

import orjson

from daymarch_rules.base.refusal import Invalid, NotFound
from daymarch_rules.core.model.campaign import Campaign
from daymarch_rules.core.model.entry import PastEntry, Stored
from daymarch_rules.core.model.group import Group
from daymarch_rules.core.model.record import Record, Ref
from daymarch_rules.core.model.registry import RECORDS
from daymarch_rules.core.model.table import Table
from daymarch_rules.core.model.table_outline import TableOutline, outline_of
from daymarch_rules.core.model.timer import Timer
from daymarch_rules.core.runtime.read_back import READ_BACK, differ_only_in_time
from daymarch_rules.core.schema.fitting import Schema

R = TypeVar("R", bound=Record)
_SORT_KEY = attrgetter("sort_key")


class Source(Protocol):
    """A campaign as stored. Nothing here is ever changed by a command."""

    @property
    def campaign_id(self) -> str: ...

    def by_id(self, resource: str, ids: Sequence[str]) -> Mapping[str, Stored]:
        """Those of them that exist."""

    def live(self, resource: str, group: Ref | None) -> Mapping[str, Stored]:
        """All live records of a kind, or those that belong to one group."""

    def count(self, resource: str) -> int: ...

    def past_entry(self, seq: int) -> PastEntry | None: ...

    def entries_about(self, ref: Ref, after: int) -> Sequence[int]:
        """The entries after that one which have this among their `subjects`, oldest first."""

    def changed_since(self, resource: str, seq: int) -> Sequence[str]:
        """The ids of the records, live or not, whose `seq` is this or later."""

    def table_outlines(self) -> Mapping[str, TableOutline]: ...

    def secret_key(self, purpose: str) -> bytes | None:
        """It follows from the dice's seed and epoch, and is never published. Players have none."""

    def last_change(self, ref: Ref) -> int | None:
        """The latest entry that created, changed or deleted a record."""

    def last_decision_in(self, group: Ref) -> int | None:
        """The latest entry that opened or closed a decision which the group still has."""


@dataclass(slots=True)
class Change:
    ref: Ref
    before: Stored | None
    after: Stored | None
    record: Record | None
    is_only_in_time: bool = False
    """True where a glance at its two texts shows that only its time has changed."""


class World:
    """Parses a record when it is first asked for, and finds what changed by comparison."""

    def __init__(self, schema: Schema, source: Source) -> None:
        self.schema = schema
        self.source = source
        self._open: dict[str, dict[str, Any]] = {resource: {} for resource in RECORDS}
        """By resource and id: each record, or None where it is known that there is none."""
        self._before: dict[tuple[str, str], Stored] = {}
        self._in_present_form: set[tuple[str, str]] = set()
        self._listed: dict[tuple[type[Record], Ref | None], dict[str, Any]] = {}
        self.restored_seqs: dict[Ref, int] = {}
        """Records put back by an undo or moved only by the clock, which keep an earlier `seq`."""
        self.shared_parties: dict[Ref, Any] = {}
        """Those that need not be built anew for each use, since nothing is being changed."""
        self.campaign = self.get(Campaign, source.campaign_id)

    def find(self, kind: type[R], id: str) -> R | None:
        opened = self._open[kind.resource]
        if id not in opened:
            self.fetch(kind, [id])
        record: R | None = opened[id]
        return record

    def get(self, kind: type[R], id: str, field: str | None = None) -> R:
        """`field` says where a request's body gave the id. Without it, the path did."""
        record = self.find(kind, id)
        if record is None:
            refusal = NotFound if field is None else Invalid
            detail = f"There is no {kind.resource} {id!r} in this campaign."
            raise refusal(f"unknown_{kind.resource}", detail, field=field)
        return record

    def get_group(self, ref: Ref) -> Group:
        return cast(Group, self.get(RECORDS[ref.resource], ref.id))

    def fetch(self, kind: type[Record], ids: Iterable[str]) -> None:
        """Ask the source for several records at once."""
        opened = self._open[kind.resource]
        wanted = [id for id in ids if id not in opened]
        if wanted:
            self._parse(kind, self.source.by_id(kind.resource, wanted))
            for id in wanted:
                opened.setdefault(id, None)

    def live(self, kind: type[R], group: Ref | None = None) -> list[R]:
        if (opened := self._listed.get((kind, group))) is None:
            self._parse(kind, self.source.live(kind.resource, group))
            opened = self._listed[kind, group] = self._open[kind.resource]
        found = []
        for record in opened.values():
            if record is not None and record.is_live and (group is None or record.group == group):
                found.append(record)
        return sorted(found, key=_SORT_KEY) if found else found

    def table_outlines(self) -> dict[str, TableOutline]:
        """Of every table as it now stands, by id."""
        outlines = dict(self.source.table_outlines())
        for id, table in self._open["table"].items():
            if isinstance(table, Table):
                outlines[id] = outline_of(table)
            else:
                outlines.pop(id, None)
        return dict(sorted(outlines.items()))

    def check_room(self, kind: type[Record], needed: int = 1, *, hidden: bool = False) -> None:
        """Hidden timers are counted apart, since players' moves start timers and can be refused."""
        if (most := kind.max_count) is None:
            return
        count, things = self.source.count(kind.resource), kind.plural
        if kind is Timer and count + needed > most:
            timers = (orjson.loads(row.text) for row in self.source.live("timer", None).values())
            count = sum((timer["visibility"] == "gm") == hidden for timer in timers)
            things = "hidden timers" if hidden else "timers that players can see"
        if count + needed > most:
            detail = f"A campaign holds at most {most} {things}. Delete one first."
            raise Invalid("limit_exceeded", detail)

    def stored(self, ref: Ref) -> Stored | None:
        """The record as the command found it."""
        self.find(RECORDS[ref.resource], ref.id)
        return self._before.get(ref)

    def put(self, record: R) -> R:
        """Add a record whose id is free, or replace one that has been read."""
        self._open[record.resource][record.key] = record
        if isinstance(record, Campaign):
            self.campaign = record
        return record

    def remove(self, ref: Ref) -> None:
        self._open[ref.resource][ref.id] = None

    def changes(self, seq: int) -> list[Change]:
        found = []
        for resource, opened in self._open.items():
            for id in sorted(opened) if opened else ():
                if change := self._change(Ref(resource, id), opened[id], seq):
                    found.append(change)
        return found

    def _change(self, ref: Ref, record: Record | None, seq: int) -> Change | None:
        before = self._before.get(ref)
        if record is None:
            return before and Change(ref, before, None, None)
        text, is_only_in_time = record.to_json(), False
        if before is not None:
            is_only_in_time = differ_only_in_time(ref.resource, before.text, text)
            may_be_old = not is_only_in_time and ref not in self._in_present_form
            if may_be_old and text.count('":') != before.text.count('":'):
                # It may predate a field with a default, and gaining that is no change.
                as_read = self.schema.read(RECORDS[ref.resource], before.text)
                before = Stored(as_read.to_json(), before.seq)
            if text == before.text and self.restored_seqs.get(ref, before.seq) == before.seq:
                return None
        if not is_only_in_time:
            READ_BACK.check(self.source.campaign_id, record, text)
        after = Stored(text, self.restored_seqs.get(ref, seq))
        return Change(ref, before, after, record, is_only_in_time)

    def _parse(self, kind: type[Record], rows: Mapping[str, Stored]) -> None:
        resource, strict = kind.resource, self.schema.model(kind)
        opened = self._open[resource]
        for id, stored in rows.items():
            if id in opened:
                continue
            if copy := READ_BACK.take(self.source.campaign_id, strict, stored.text):
                record = copy.record
                if copy.is_in_present_form:
                    self._in_present_form.add((resource, id))
            elif type(record := self.schema.read(kind, stored.text)) is not strict:
                # A missing ruleset's parts are written last, and that alone is no change.
                stored = Stored(record.to_json(), stored.seq)
            opened[id], self._before[resource, id] = record, stored
