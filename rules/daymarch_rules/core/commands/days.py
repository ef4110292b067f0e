"""Starting an expedition's days and resolving their phases."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from daymarch_rules.base.form_hints import NotShown
from daymarch_rules.base.model import DayNumber, Id, Name
from daymarch_rules.base.refusal import Conflict, Invalid, NotFound, Refusal
from daymarch_rules.core.commands.expeditions import ExpeditionCommand
from daymarch_rules.core.commands.groups import heading
from daymarch_rules.core.commands.orders import as_stored, check_order, dice_on, tell_its_note
from daymarch_rules.core.model.core_rules import ORDERS
from daymarch_rules.core.model.expedition import Expedition
from daymarch_rules.core.model.history import Day, Phase, moment_id
from daymarch_rules.core.model.moves import Order, merged_orders
from daymarch_rules.core.model.roll_inputs import Entered, RollInputs
from daymarch_rules.core.model.slots import PhaseOptions
from daymarch_rules.core.play.membership import touch
from daymarch_rules.core.play.steps import close_day, close_phase, plan, run_steps
from daymarch_rules.core.play.weather.party import meet_weather
from daymarch_rules.core.runtime.installed import check_has_its_ruleset
from daymarch_rules.core.runtime.party import AnyExpedition
from daymarch_rules.core.runtime.ruleset import PhasePlan, ruleset_of
from daymarch_rules.core.runtime.turn import Turn
from daymarch_rules.core.runtime.world import World


class NewDay(RollInputs):
    """Starts a day."""

    number: Annotated[DayNumber, NotShown]
    """The day meant, so that a second click cannot start another."""


class Resolution(RollInputs):
    """Resolves a phase. An empty object uses the orders already given, and the defaults."""

    orders: Annotated[list[Order], Field(max_length=500), NotShown] = Field(default_factory=list)
    """Each names its `character`, and is given as if by its own request."""
    options: PhaseOptions | None = None
    site: Name | None = None
    """What to call the camp, if this phase makes one."""


class StartDay(ExpeditionCommand, kind="start_day"):
    body: NewDay

    @property
    def roll_inputs(self) -> RollInputs:
        return self.body

    def check(self, world: World) -> None:
        party, number = self.party(world), self.body.number
        if number < party.day or (number == party.day and party.group.day_started):
            day = world.find(Day, moment_id(party.id, number))
            detail = f"Day {number} has already been started. {_next_move(party)}"
            raise Conflict("already_done", detail, field="number", seq=day.seq if day else None)
        if number > party.day:
            detail = f"It is too soon for day {number}. {_next_move(party)}"
            raise Conflict("wrong_moment", detail, field="number")
        party.check_no_decision()

    def apply(self, turn: Turn) -> None:
        party = touch(turn, self.party(turn.world))
        turn.title = f"{heading(party)} begins."
        start_day(turn, party)


def start_day(turn: Turn, party: AnyExpedition) -> None:
    open_day(turn, party, party.group.time)
    meet_weather(turn, party)
    if party.rules.dawn:
        plan(turn, party, party.rules.dawn)
        run_steps(turn, party)


def open_day(turn: Turn, party: AnyExpedition, dawn: int, weather: str | None = None) -> None:
    party.group.day_started = True
    day = turn.world.schema.model(Day)(
        id=moment_id(party.id, party.day),
        expedition=party.id,
        start=dawn,
        seq=turn.seq,
        number=party.day,
        phases=list(party.rules.phase_names),
        weather=weather,
    )
    turn.world.put(day)


class ResolvePhase(ExpeditionCommand, kind="resolve_phase"):
    day: DayNumber
    phase: Id
    halt: bool = False
    """Whether to give the ruleset's orders for a camp first."""
    body: Resolution = Field(default_factory=Resolution)

    @property
    def entry_kind(self) -> str:
        return "make_camp" if self.halt else self.kind

    @property
    def roll_inputs(self) -> RollInputs:
        return self.body

    @property
    def entered_dice(self) -> list[Entered]:
        on_orders = (dice for order in self.body.orders for dice in dice_on(order))
        return [*super().entered_dice, *on_orders]

    def check(self, world: World) -> None:
        self._check_not_done(world)
        party = self.party(world)
        if (self.day, self.phase, True) != (party.day, party.phase, party.group.day_started):
            detail = f"It is not day {self.day}, {self.phase}. {_next_move(party)}"
            raise Conflict("wrong_moment", detail, field="phase")
        party.check_no_decision()
        if self.body.options is not None:
            self.body.options.refuse_others_than(party.ruleset.id, "options")
        for order in self.body.orders:
            check_order(party, order)
        orders = merged_orders(party.group.orders, self._new_orders(party))
        check_together(party, orders, self.body.options)

    def apply(self, turn: Turn) -> None:
        party = touch(turn, self.party(turn.world))
        turn.title = f"{heading(party)}: {party.rules.phase_label(self.phase)}."
        party.put_orders(self._new_orders(party))
        for order in self.body.orders:
            tell_its_note(turn, party, order)
        resolve_phase(turn, party, self.body)

    def _new_orders(self, party: AnyExpedition) -> Sequence[Order]:
        halting = party.rules.halt_orders(party) if self.halt else ()
        sent = (order.as_given(party) for order in self.body.orders)
        return [*halting, *(as_stored(order, from_gm=True) for order in sent)]

    def _check_not_done(self, world: World) -> None:
        expedition = world.get(Expedition, self.expedition)
        plans_until(world, expedition, self.phase, Invalid if self.halt else NotFound)
        is_next = (self.day, self.phase) == (expedition.day, expedition.phase)
        if is_next and expedition.running is None and expedition.status == "open":
            return
        done = world.find(Phase, moment_id(self.expedition, self.day, self.phase))
        if done is not None:
            detail = f"Day {self.day}, {self.phase} was already resolved, by entry {done.seq}."
            if is_next and expedition.running is not None:
                detail += " It finishes when its open decision is answered."
            raise Conflict("already_done", detail, field="phase", seq=done.seq)


def check_together(
    party: AnyExpedition, orders: Sequence[Order], options: PhaseOptions | None
) -> None:
    """Refuse the next phase if those of the orders that it would carry out are at odds."""
    sound = [o for o in orders if o.is_for(party.phase) and _why_it_lapses(party, o) is None]
    party.rules.check_phase(party, sound, party.ruleset.part_in(options))


def plans_until(
    world: World, expedition: Expedition, phase: str, refusal: type[Refusal]
) -> Sequence[PhasePlan]:
    check_has_its_ruleset(world, expedition)
    rules = ruleset_of(world, expedition.ruleset).expedition
    plans, names = (rules.phases, rules.phase_names) if rules else ((), ())
    if phase not in names:
        detail = f"There is no phase {phase!r}. The phases are: {', '.join(names)}."
        raise refusal("unknown_phase", detail, field="phase")
    return plans[: names.index(phase) + 1]


def phase_record(world: World, expedition_id: str, number: int, name: str) -> Phase:
    """A phase of a started day. One not yet resolved has no stored record, and is `pending`."""
    expedition = world.get(Expedition, expedition_id)
    *earlier, own = plans_until(world, expedition, name, NotFound)
    day, id = (
        world.get(Day, moment_id(expedition_id, number)),
        moment_id(expedition_id, number, name),
    )
    start = day.start + sum(each.seconds for each in earlier)
    if day.status == "ended" or start < expedition.time:
        return world.get(Phase, id)
    return world.find(Phase, id) or Phase(
        id=id,
        expedition=expedition_id,
        start=start,
        day=number,
        name=name,
        seconds=own.seconds,
        status="pending",
    )


def resolve_phase(turn: Turn, party: AnyExpedition, request: Resolution) -> None:
    rules, index = party.rules, party.phase_index
    phase = rules.phases[index]
    if turn.recording:
        _open_phase(turn, party, phase)
    steps = [*phase.steps, close_phase]
    if index + 1 >= rules.phases_today(party):
        steps += [*rules.upkeep, close_day]
    orders = _take_orders(turn, party, request.orders) if party.group.orders else []
    party.group.ready = None
    running = plan(turn, party, steps)
    running.orders, running.options, running.site = orders, request.options, request.site
    run_steps(turn, party)


def _open_phase(turn: Turn, party: AnyExpedition, phase: PhasePlan) -> None:
    record = turn.world.schema.model(Phase)(
        id=moment_id(party.id, party.day, phase.name),
        expedition=party.id,
        start=party.group.time,
        seq=turn.seq,
        day=party.day,
        name=phase.name,
        seconds=phase.seconds,
        status="waiting",
    )
    turn.world.put(record)


def _take_orders(turn: Turn, party: AnyExpedition, sent: Sequence[Order]) -> list[Order]:
    """This phase's orders. Those that stand, or are for another phase, stay with the group."""
    sent_now = [order.as_given(party) for order in sent]
    taken, kept = [], []
    for order in party.group.orders:
        if not order.is_for(party.phase):
            kept.append(order)
        elif (reason := _why_it_lapses(party, order)) is not None:
            member = party.member(order.actor)
            turn.tell(
                member, "order_lapsed", f"{member.name}'s order lapses. {reason}", rule=ORDERS
            )
        else:
            _hand_in_its_dice(turn, order, sent_now)
            taken.append(order)
            if order.stands:
                kept.append(order)
    party.group.orders = kept
    return taken


def _hand_in_its_dice(turn: Turn, order: Order, sent_now: Sequence[Order]) -> None:
    if order.entered or order.gm or order.modifiers:
        is_new = any(
            (each.character, each.slot) == (order.character, order.slot) for each in sent_now
        )
        turn.pending.enter(order.entered, order.actor, from_gm=False)
        if order.gm is not None:
            refuses = is_new and turn.caller.is_gm
            turn.pending.enter(order.gm.entered, order.actor, from_gm=True, refuses=refuses)
        turn.pending.modify(order.modifiers, order.actor)
        order.entered = order.gm = order.modifiers = None


def _why_it_lapses(party: AnyExpedition, order: Order) -> str | None:
    if not party.rules.takes_orders(party.member(order.actor)):
        return "They can take no orders."
    try:
        order.check(party)
    except Refusal as refusal:
        return refusal.detail
    return None


def _next_move(party: AnyExpedition) -> str:
    if party.group.day_started:
        return (
            f"The next phase to resolve is day {party.day}, {party.rules.phase_label(party.phase)}."
        )
    return f"The next thing to do is start day {party.day}."
