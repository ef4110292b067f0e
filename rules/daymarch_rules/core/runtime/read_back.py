"""Parses a record that is about to be saved, and keeps that copy for the next command."""

import re
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from daymarch_rules.base.problems import invalid_from
from daymarch_rules.base.refusal import Invalid
from daymarch_rules.core.model.record import Record

# In characters of JSON, which take about ten times as many bytes once parsed.
_MOST_KEPT, _LARGEST_KEPT = 2_000_000, 20_000
# A time that is within its limit, and what the campaign keeps with it.
_CLOCK = re.compile(r'^\d{1,15}\b(?:,"day":\d+,"time_seq":\d+)?')


def differ_only_in_time(resource: str, one: str, other: str) -> bool:
    """As the campaign and a party's members mostly do after a phase. That needs no check."""
    return resource in ("campaign", "character") and _timeless(one) == _timeless(other)


def _timeless(text: str) -> tuple[str, str]:
    # A sheet may have a `time` too, but the record's own comes last.
    before, _, after = text.rpartition(',"time":')
    return before, _CLOCK.sub("", after)


class Copy(NamedTuple):
    record: Record
    is_in_present_form: bool
    """If not, its text may be an earlier release's, which lacks a field that has a default."""


class ReadBack:
    """A copy is found by its whole text and handed out once, so none is ever stale or shared.

    Each campaign has its own, since many hold records that are alike to the letter.
    """

    def __init__(self) -> None:
        self._copies: dict[tuple[str, type[Record], str], Copy] = {}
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
            self._keep(campaign, text, Copy(copy, is_in_present_form=True))

    def prepare(self, campaign: str, model: type[Record], text: str) -> None:
        """Parses a stored record before it is asked for, unless a copy is waiting."""
        if len(text) <= _LARGEST_KEPT and (campaign, model, text) not in self._copies:
            with suppress(ValidationError):  # It holds a part of a ruleset that is missing.
                copy = model.model_validate_json(text)
                self._keep(campaign, text, Copy(copy, is_in_present_form=False))

    def take(self, campaign: str, model: type[Record], text: str) -> Copy | None:
        copy = self._copies.pop((campaign, model, text), None)
        if copy is not None:
            self._size -= len(text)
        return copy

    def _keep(self, campaign: str, text: str, copy: Copy) -> None:
        if self._size > _MOST_KEPT:
            self._copies, self._size = {}, 0
        self._copies[campaign, type(copy.record), text] = copy
        self._size += len(text)


READ_BACK = ReadBack()
