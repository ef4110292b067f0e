"""The stored form of an entry: lines of JSON, compressed together."""

import orjson

from daymarch_rules.core.model.record import Ref
from daymarch_service.base.items import RecordChange, StoredEntry
from daymarch_service.storage.compression import compress, decompress
from daymarch_service.storage.parts import Splitter, needs_no_splitting


def without_parts(whole: StoredEntry, splitter: Splitter) -> StoredEntry:
    if needs_no_splitting([whole.command, *whole.texts()]):
        return whole
    changes = [split_change(change, splitter) for change in whole.changes]
    return StoredEntry(whole.entry, changes, splitter.split(whole.command), whole.characters)


def split_change(change: RecordChange, splitter: Splitter) -> RecordChange:
    ref, before, before_seq, after, archived = change
    split = splitter.split
    return RecordChange(ref, before and split(before), before_seq, after and split(after), archived)


def pack(stored: StoredEntry) -> bytes:
    """The entry, an outline, the command, and then each record before and after."""
    outline = [(*change.ref, change.before_seq, change.archived) for change in stored.changes]
    lines = [stored.entry, orjson.dumps([stored.characters, outline]), stored.command]
    for change in stored.changes:
        lines += (change.before or b"", change.after or b"")
    return compress(b"\n".join(lines))


def unpack(body: bytes) -> StoredEntry:
    entry, outlined, command, *records = decompress(body).split(b"\n")
    characters, outline = orjson.loads(outlined)
    changes = [
        RecordChange(Ref(resource, id), before or None, before_seq, after or None, archived)
        for (resource, id, before_seq, archived), before, after in zip(
            outline, records[::2], records[1::2], strict=True
        )
    ]
    return StoredEntry(entry, changes, command, characters)
