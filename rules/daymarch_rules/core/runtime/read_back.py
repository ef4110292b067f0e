"""Parses a record that is about to be saved, and keeps that copy for the next command."""

import re
from contextlib import suppress

from pydantic import ValidationError

from daymarch_rules.base.problems import invalid_from
from daymarch_rules.base.refusal import Invalid
from daymarch_rules.core.model.record import Record

# In characters of JSON, which take about ten times as many bytes once parsed.
_MOST_KEPT, _LARGEST_KEPT = 2_000_000, 20_000
# A record's own time, where it is within its limit. What follows shows that it is not nested.
_CLOCK = re.compile(r',"time":\d{1,15}\b(?:,"day":\d+,"time_seq":\d+)?(?=[^{}]*}$)')


def differ_only_in_time(resource: str, one: str, other: str) -> bool:
    """As the campaign and a party's members mostly do after a phase. That needs no check."""
    return resource in ("campaign", "character") and _CLOCK.sub("", one) == _CLOCK.sub("", other)


class ReadBack:
    """A copy is found by its whole text and handed out once, so none is ever stale or shared.

    Each campaign has its own, since many hold records that are alike to the letter.
    """

    def __init__(self) -> None:
        self._copies: dict[tuple[str, type[Record], str], Record] = {}
        self._size = 0

    def check(self, campaign: str, record: Record, text: str) -> None:
        """A record saved past one of its limits could never be opened again."""
        try:
            copy = type(record).model_validate_json(text)
        except ValidationError as error:
            cause = invalid_from(error.errors()).detail
            detail = f"This would take the {record.resource} {record.id!r} past a limit. {cause}"
            raise Invalid("limit_exceeded", detail) from error
        if record.is_live and len(text) <= _LARGEST_KEPT:
            self._keep(campaign, copy, text)

    def prepare(self, campaign: str, model: type[Record], text: str) -> None:
        """Parses a stored record before it is asked for, unless a copy is waiting."""
        if len(text) <= _LARGEST_KEPT and (campaign, model, text) not in self._copies:
            with suppress(ValidationError):  # It holds a part of a ruleset that is missing.
                self._keep(campaign, model.model_validate_json(text), text)

    def _keep(self, campaign: str, copy: Record, text: str) -> None:
        if self._size > _MOST_KEPT:
            self._copies, self._size = {}, 0
        self._copies[campaign, type(copy), text] = copy
        self._size += len(text)

    def take(self, campaign: str, model: type[Record], text: str) -> Record | None:
        copy = self._copies.pop((campaign, model, text), None)
        if copy is not None:
            self._size -= len(text)
        return copy


READ_BACK = ReadBack()
