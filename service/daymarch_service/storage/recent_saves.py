"""What a worker last saved of each campaign, so that the next command there need read nothing.

It is only ever a guess. Whatever is done on it stands only if `optimistic_lock.py` finds the
campaign still so.
"""

from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from daymarch_rules.core.model.entry import Caller
from daymarch_service.storage.campaigns import Head
from daymarch_service.storage.loaded import LiveRecords
from daymarch_service.storage.optimistic_lock import TokenAsRead

# In characters of JSON.
_MOST_KEPT, _LARGEST_KEPT = 4_000_000, 80_000
# What the objects around that text are reckoned at.
_SIZE_OF_A_SAVE, _SIZE_OF_A_SENDER = 4000, 1000
# A wrong guess costs a second run of the rules, which is far more than a right one saves.
# So a worker that shares its campaigns with others stops guessing.
_RIGHT_IN_A_ROW = 8


class Sender(NamedTuple):
    caller: Caller
    token: TokenAsRead


@dataclass(slots=True)
class RecentSave:
    head: Head
    last_entry: bytes
    """As it is stored."""
    records: LiveRecords
    senders: dict[str, Sender]
    """By the hash of their token."""

    def size(self) -> int:
        texts = len(self.head.record.text) + len(self.last_entry) + self.records.size
        return texts + _SIZE_OF_A_SAVE + _SIZE_OF_A_SENDER * len(self.senders)


class RecentSaves:
    def __init__(self) -> None:
        self._saves = LRUCache[str, RecentSave](_MOST_KEPT, RecentSave.size)
        self._right_in_a_row = _RIGHT_IN_A_ROW

    def keep(self, save: RecentSave) -> bool:
        """False if it is too large."""
        if fits := save.size() <= _LARGEST_KEPT:
            self._saves[save.head.id] = save
        return fits

    def take(self, campaign: str) -> RecentSave | None:
        """It is then forgotten, and its taker may change it."""
        return self._saves.pop(campaign, None)

    @property
    def are_reliable(self) -> bool:
        return self._right_in_a_row >= _RIGHT_IN_A_ROW

    def note_guess(self, was_right: bool) -> None:
        self._right_in_a_row = self._right_in_a_row + 1 if was_right else 0
