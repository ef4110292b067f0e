"""A group as its ruleset sees it: typed sheets, state and house rules in one place."""

from collections.abc import Container, Sequence
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, Generic, TypeVar, cast

from daymarch_rules.base.model import Model
from daymarch_rules.base.refusal import Conflict, Invalid
from daymarch_rules.base.rule import Rule
from daymarch_rules.core.model.character import Character
from daymarch_rules.core.model.decision import Decision
from daymarch_rules.core.model.downtime import Downtime
from daymarch_rules.core.model.expedition import Expedition, Leg
from daymarch_rules.core.model.group import Group
from daymarch_rules.core.model.history import Camp
from daymarch_rules.core.model.moves import Order, merged_orders
from daymarch_rules.core.model.weather import CALM, Weather
from daymarch_rules.core.runtime.holder import Holder
from daymarch_rules.core.runtime.member import Member, Sheet
from daymarch_rules.core.runtime.ruleset import (
    DowntimeRules,
    ExpeditionRules,
    GroupRules,
    ruleset_of,
)
from daymarch_rules.core.runtime.turn import Turn
from daymarch_rules.core.runtime.world import World
from daymarch_rules.core.schema.ruleset_models import part_of
from daymarch_rules.dice.record import Modifier

State = TypeVar("State")
House = TypeVar("House")
Land = TypeVar("Land")
OrderKind = TypeVar("OrderKind", bound=Order)
Options = TypeVar("Options", bound=Model)


@cache
def _no_options(model: type[Options]) -> Options:
    return model()


class Party(Holder, Generic[Sheet, State, House]):
    """As a holder, it stands for the ruleset's state."""

    group: Group
    rules: GroupRules
    offers_only_to: Container[str] | None = None
    """Where `available` is asked about some members, `offers_to` spares the work for the rest."""

    def __init__(self, world: World, group: Group) -> None:
        self.world = world
        self.group = group
        self._ref = group.ref
        self.ruleset = ruleset_of(world, group.ruleset)
        self.state: State = part_of(group.state, self.ruleset)
        self.house: House = part_of(world.campaign.house_rules, self.ruleset)
        super().__init__(group, group.name, self.state, ("state", *self.ruleset.place))
        rules = getattr(self.ruleset, group.resource)
        if rules is None:
            detail = f"The {group.ruleset} ruleset has no {group.plural}."
            raise Invalid("wrong_ruleset", detail, field="ruleset")
        self.rules = rules
        if self.ruleset.packs and isinstance(group, Expedition):
            for supply in rules.supplies:  # A pack may have added one since the party set out.
                group.supplies.setdefault(supply, Decimal(0))
        world.fetch(Character, group.members)
        self.members: list[Member[Sheet]] = [
            Member(world.get(Character, id, "members"), self.ruleset) for id in group.members
        ]

    def find(self, id: str | None) -> Member[Sheet] | None:
        for member in self.members:
            if member.id == id:
                return member
        return None

    def member(self, id: str, field: str = "character") -> Member[Sheet]:
        member = self.find(id)
        if member is None:
            known = ", ".join(self.group.members)
            detail = f"{id!r} is not a member of {self.name}. Its members are: {known}."
            raise Invalid("unknown_character", detail, field=field)
        return member

    @property
    def campaign(self) -> Holder:
        """The holder of the ruleset's state for the whole campaign."""
        campaign = self.world.campaign
        state = part_of(campaign.state, self.ruleset)
        return Holder(campaign, campaign.name, state, ("state", *self.ruleset.place))

    def campaign_state(self, model: type[Options]) -> Options:
        return cast(Options, self.campaign.target)

    def modifiers(
        self, turn: Turn, actor: str | None, rule: Rule, words: Sequence[str]
    ) -> list[Modifier]:
        return self.rules.modifiers(turn, self, self.find(actor), rule, words)

    def open_decisions(self) -> list[Decision]:
        return self.world.live(Decision, self._ref)

    def check_no_decision(self, character: str | None = None) -> None:
        """With a character, only their own public decisions count."""
        for decision in self.open_decisions():
            if character is None or (decision.character, decision.visibility) == (
                character,
                "public",
            ):
                detail = f"A decision must be answered first: {decision.text}"
                raise Conflict("decision_open", detail, seq=decision.seq)


class ExpeditionParty(Party[Sheet, State, House], Generic[Sheet, State, House, Land]):
    group: Expedition
    rules: ExpeditionRules

    @property
    def day(self) -> int:
        return self.group.day

    @property
    def phase(self) -> str:
        return self.group.phase

    @property
    def phase_index(self) -> int:
        return self.rules.phase_names.index(self.group.phase)

    @property
    def is_ending(self) -> bool:
        """In a step of the upkeep: whether the expedition ends here, before its day is over."""
        running = self.group.running
        return running is not None and "close_expedition" in running.steps

    @property
    def coming(self) -> tuple[int, str]:
        """The day and phase that an order given now is for."""
        running = self.group.running
        if running is not None and "close_day" in running.steps:
            return self.day + 1, self.rules.phase_names[0]
        if running is not None and "close_phase" in running.steps:
            return self.day, self.rules.phase_names[self.phase_index + 1]
        return self.day, self.phase

    @property
    def supplies(self) -> dict[str, Decimal]:
        """Every one of the ruleset's supplies is in it."""
        return self.group.supplies

    @cached_property
    def stores(self) -> Holder:
        """The holder of the supplies."""
        return Holder(self.group, self.name, self.group).at("supplies")

    @property
    def leg(self) -> Leg | None:
        route = self.group.route
        return route[self.group.leg] if route else None

    @property
    def weather(self) -> Weather:
        """Today's, only to be read. Before dawn, or with no weather, it is calm and does nothing."""
        return (self.group.weather if self.group.day_started else None) or CALM

    @property
    def known_legs(self) -> int:
        """How many legs players can see."""
        return sum(leg.visibility == "public" for leg in self.group.route)

    @property
    def terrain(self) -> Land:
        """The present leg's, or the ruleset's defaults in open wilderness."""
        route = self.group.route
        return self.terrain_of(route[self.group.leg]) if route else self._wilderness

    def terrain_of(self, leg: Leg) -> Land:
        land: Land = self.ruleset.part_in(leg.terrain) or self._wilderness
        return land

    @property
    def camp(self) -> Camp | None:
        return None if self.group.camp is None else self.world.get(Camp, self.group.camp)

    @property
    def orders(self) -> Sequence[Order]:
        """Within a phase and its day's upkeep, the orders it is carrying out."""
        return () if self.group.running is None else self.group.running.orders

    def put_orders(self, orders: Sequence[Order]) -> None:
        """For the coming phase, unchecked. Each replaces its character's order in the same slot."""
        self.group.orders = merged_orders(self.group.orders, orders)

    def order_of(self, member: Member[Sheet], kind: type[OrderKind]) -> OrderKind | None:
        id = member.id
        for order in self.orders:
            if order.character == id and isinstance(order, kind):
                return order
        return None

    def options(self, model: type[Options]) -> Options:
        """The GM's choices for the phase being resolved. They are only to be read."""
        running = self.group.running
        given = self.ruleset.part_in(running.options) if running and running.options else None
        return given if given and isinstance(given, model) else _no_options(model)

    @cached_property
    def _wilderness(self) -> Land:
        return cast(Land, self.ruleset.terrain() if self.ruleset.terrain else None)


class DowntimeParty(Party[Sheet, State, House]):
    group: Downtime
    rules: DowntimeRules

    @property
    def days_spent(self) -> Holder:
        """The holder of each member's count."""
        return Holder(self.group, self.name, self.group).at("days_spent")

    def day_of(self, member: Member[Sheet]) -> int:
        """The day of the downtime that this member has reached, from 1."""
        return self.group.days_spent[member.id] + 1

    def days_left(self, member: Member[Sheet]) -> int:
        return self.group.days - self.group.days_spent[member.id]


AnyParty = Party[Any, Any, Any]
AnyExpedition = ExpeditionParty[Any, Any, Any, Any]
AnyDowntime = DowntimeParty[Any, Any, Any]


def parties_of(turn: Turn) -> list[AnyParty]:
    """Those that it has touched so far."""
    return cast("list[AnyParty]", list(turn.parties.values()))
