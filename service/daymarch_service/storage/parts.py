"""Takes the large values out of a record's JSON, so that each is stored once and not in every entry.

Such a value is a *part*. `{"$part": id}` stands in its place, and its id is made from its content.
A part may hold others: a route holds its legs' notes, so an edit of one stores no other again.
"""

import hashlib
import re
from collections.abc import Callable, Sequence
from typing import Any

import orjson

ID_PATTERN = "[0-9a-f]{32}"
# In bytes. Smaller values cost less where they are, compressed with their entry.
_LEAST_FIELD = 1024
_LEAST_ITEM = 256  # Anywhere within a long list.
_MOST_ITEMS = 1000  # A longer list is one part, since each costs a row to store and to read.

_REFERENCE = re.compile(rb'\{"\$part":"(%b)"\}' % ID_PATTERN.encode())
# A user's own key that ends like ours gets another `$`, so it never passes for a reference.
_KEY, _ESCAPED_KEY = b'$part":', b'$$part":'


def needs_no_splitting(texts: Sequence[bytes]) -> bool:
    """Whether `split` would give each of them back as it is."""
    return max(map(len, texts)) < _LEAST_FIELD and _KEY not in b"".join(texts)


class Splitter:
    def __init__(self) -> None:
        self.parts: dict[str, bytes] = {}
        """All that have been taken out so far, by id."""
        self._done: dict[tuple[str, int], orjson.Fragment] = {}

    def split(self, text: bytes) -> bytes:
        """A JSON object without its large values."""
        text = text.replace(_KEY, _ESCAPED_KEY)
        return (
            text if len(text) < _LEAST_FIELD else self._of_fields(orjson.loads(text), _LEAST_FIELD)
        )

    def _of_fields(self, fields: dict[str, Any], least: int) -> bytes:
        return _compact({key: self._shrunk(each, least) for key, each in fields.items()})

    def _shrunk(self, value: Any, least: int) -> orjson.Fragment:
        text = _compact(value)
        if len(text) < least:
            return orjson.Fragment(text)
        id = hashlib.sha256(text).hexdigest()[:32]
        if (id, least) not in self._done:
            if isinstance(value, dict):
                text = self._of_fields(value, least)
            elif isinstance(value, list) and len(value) <= _MOST_ITEMS:
                text = orjson.dumps([self._shrunk(each, _LEAST_ITEM) for each in value])
            if len(text) >= least:
                self.parts[id], text = text, _compact({"$part": id})
            self._done[id, least] = orjson.Fragment(text)
        return self._done[id, least]


def _compact(value: Any) -> bytes:
    """A copy, since orjson's own bytes keep kilobytes of spare room, and a table has 20,000 rows."""
    return bytes(memoryview(orjson.dumps(value)))


def references(text: bytes) -> list[str]:
    return [id.decode() for id in _REFERENCE.findall(text)]


def joined(text: bytes, part: Callable[[str], bytes]) -> bytes:
    """The reverse of `split`. `part` gives a part by its id."""

    def filled(text: bytes) -> bytes:
        return _REFERENCE.sub(lambda found: filled(part(found[1].decode())), text)

    return filled(text).replace(_ESCAPED_KEY, _KEY)
