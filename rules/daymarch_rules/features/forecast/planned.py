"""Giving a plan's orders as their moments come."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from daymarch_rules.base.refusal import Invalid, Refusal
from daymarch_rules.core.commands.days import check_together
from daymarch_rules.core.commands.groups import check_kind
from daymarch_rules.core.commands.orders import check_order
from daymarch_rules.core.model.moves import Order, merged_orders
from daymarch_rules.core.runtime.party import AnyExpedition
from daymarch_rules.features.forecast.request import PlannedOrder

Moment = tuple[int, str]


class _Timing(NamedTuple):
    """When an order is given: on its first day, and on each day after."""

    first_day: int
    first_phases: Sequence[str]
    later_phases: Sequence[str]

    def includes(self, day: int, phase: str) -> bool:
        if day == self.first_day:
            return phase in self.first_phases
        return day > self.first_day and phase in self.later_phases


class Schedule:
    """A plan's orders by moment. It refuses any that no moment to come could take."""

    def __init__(self, party: AnyExpedition, planned: Sequence[PlannedOrder], days: int) -> None:
        self._orders: list[tuple[Order, _Timing]] = []
        self._due: dict[Moment, list[Order]] = {}
        for index, each in enumerate(planned):
            with blaming(f"orders.{index}.order"):
                _check_form(party, each.order)
                given = each.model_copy(update={"order": each.order.as_given(party)})
                timing = _timing(party, given, last_day=party.day + days - 1)
            self._orders.append(
                (given.order.model_copy(update={"day": None, "phase": None}), timing)
            )

    def due(self, moment: Moment) -> Sequence[Order]:
        if moment not in self._due:
            orders = [order for order, timing in self._orders if timing.includes(*moment)]
            self._due[moment] = merged_orders((), orders)
        return self._due[moment]

    def check_coming(self, party: AnyExpedition) -> None:
        """Orders for the next phase are judged as in play. Later ones wait until they fall due."""
        if party.group.running is not None or not (due := self.due(party.coming)):
            return
        for index, (order, timing) in enumerate(self._orders):
            if timing.includes(*party.coming):
                with blaming(f"orders.{index}.order"):
                    check_order(party, order)
        check_together(party, merged_orders(party.group.orders, due), None)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Places a refusal's own field within this one."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = f"{field}.{refusal.field}" if refusal.field else field
        raise


def _check_form(party: AnyExpedition, order: Order) -> None:
    check_kind(party, order, tuple(party.rules.orders))
    for field in ("entered", "redo_of", "gm"):
        if getattr(order, field) is not None:
            raise Invalid("invalid_request", "A forecast rolls its own dice.", field=field)


def _timing(party: AnyExpedition, planned: PlannedOrder, last_day: int) -> _Timing:
    order, (today, coming) = planned.order, party.coming
    phases = party.rules.phase_names
    own = [phase for phase in phases if order.is_for(phase)]
    if order.phase is not None and order.phase not in own:
        detail = f"{order.kind} is not for {order.phase!r}. Its phases are: {', '.join(own)}."
        raise Invalid("unknown_phase", detail, field="phase")
    named = own if order.phase is None else [order.phase]
    left_today = [phase for phase in phases[phases.index(coming) :] if phase in named]
    day = order.day or (today if left_today else today + 1)
    choices = left_today if day == today else named
    if not (today <= day <= last_day and choices):
        detail = (
            f"This {order.kind} order has no moment in the forecast, which runs from "
            f"day {today}, {coming} to the end of day {last_day}."
        )
        raise Invalid("wrong_moment", detail, field="day")
    if planned.repeat == "each_phase":
        return _Timing(day, own[own.index(choices[0]) :], own)
    return _Timing(day, choices[:1], named[:1] if planned.repeat == "each_day" else ())


def give_orders(party: AnyExpedition, due: Sequence[Order]) -> str | None:
    """Ready the next phase's orders. Gives why any had to be left out."""
    expedition, why = party.group, None
    if due:
        accepted = []
        for order in due:
            try:
                check_order(party, order)
            except Refusal as refusal:
                why = why or refusal.detail
            else:
                accepted.append(order.model_copy())  # A phase uses up an order's modifiers.
        expedition.orders = merged_orders(expedition.orders, accepted)
    if expedition.orders:
        try:
            check_together(party, expedition.orders, None)
        except Refusal as refusal:
            why = why or refusal.detail
            expedition.orders = _without_the_phases_own(party)
    return why


def _without_the_phases_own(party: AnyExpedition) -> list[Order]:
    """Standing orders are kept, unless they are at odds even by themselves."""
    orders = party.group.orders
    kept = [order for order in orders if order.stands or not order.is_for(party.phase)]
    try:
        check_together(party, kept, None)
    except Refusal:
        return [order for order in orders if not order.is_for(party.phase)]
    return kept
