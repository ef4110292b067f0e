"""Orders that wait for a later phase. Each keeps its `day` and `phase` while it does."""

from collections.abc import Callable

from daymarch_rules.base.refusal import Conflict, Invalid
from daymarch_rules.core.model.moves import Order
from daymarch_rules.core.runtime.party import AnyExpedition

MAX_DAYS_AHEAD = 30
MAX_QUEUED = 100  # For each character.


def pinned_to_later(party: AnyExpedition, order: Order) -> Order | None:
    """The order with both its day and its phase, if it is meant for after the coming phase."""
    if order.day is None and order.phase is None:
        return None
    today, phases = party.coming[0], party.rules.phase_names
    day, phase = order.day or today, order.phase
    if phase is None and day > today:
        phase = next((each for each in phases if order.is_for(each)), None)
    pinned = order.model_copy(update={"day": day, "phase": phase}, deep=True)
    return pinned if phase in phases and is_later(party, pinned) else None


def is_later(party: AnyExpedition, queued: Order) -> bool:
    return _rank(party, queued.day, queued.phase) > _rank(party, *party.coming)


def check_can_queue(party: AnyExpedition, order: Order) -> None:
    last_day = party.coming[0] + MAX_DAYS_AHEAD
    if (order.day or 0) > last_day:
        detail = f"Orders can be queued {MAX_DAYS_AHEAD} days ahead, as far as day {last_day}."
        raise Conflict("wrong_moment", detail, field="day")
    for field in ("entered", "gm"):
        if getattr(order, field) is not None:
            detail = "Real dice cannot be checked this far ahead. Send them when the phase is next."
            raise Invalid("invalid_request", detail, field=field)
    own = [each for each in party.group.queued or () if each.character == order.character]
    if sum(not takes_the_place_of(order, each) for each in own) >= MAX_QUEUED:
        raise Invalid("limit_exceeded", f"A character has at most {MAX_QUEUED} queued orders.")


def takes_the_place_of(order: Order, other: Order) -> bool:
    return all(
        getattr(order, name) == getattr(other, name)
        for name in ("character", "slot", "day", "phase")
    )


def enqueue(party: AnyExpedition, order: Order) -> None:
    take_out(party, lambda each: takes_the_place_of(order, each))
    queued = [*(party.group.queued or ()), order]
    party.group.queued = sorted(queued, key=lambda each: _rank(party, each.day, each.phase))


def take_out(party: AnyExpedition, matches: Callable[[Order], bool]) -> list[Order]:
    queued = party.group.queued or []
    party.group.queued = [order for order in queued if not matches(order)] or None
    return [order for order in queued if matches(order)]


def _rank(party: AnyExpedition, day: int | None, phase: str | None) -> tuple[int, int]:
    # A newer version of the ruleset may lack the phase. Its orders then lapse as their day comes.
    phases = party.rules.phase_names
    return day or 0, phases.index(phase) if phase is not None and phase in phases else -1
