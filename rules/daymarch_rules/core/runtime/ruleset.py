"""What a game implements to plug in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal

from typing_extensions import TypeVar

from daymarch_rules.base.model import Model, fold
from daymarch_rules.base.refusal import Invalid
from daymarch_rules.base.rule import Rule, RuleBook
from daymarch_rules.base.words import titled
from daymarch_rules.core.model.expedition import Leg
from daymarch_rules.core.model.history import Watch
from daymarch_rules.core.model.moves import Order
from daymarch_rules.core.model.record import DAY
from daymarch_rules.core.runtime.ground import Ground
from daymarch_rules.core.runtime.measure import Distance, Measure, P
from daymarch_rules.core.runtime.member import M, Member
from daymarch_rules.core.runtime.moves import Action, Activity, Offer, Question
from daymarch_rules.core.runtime.own_check import OwnCheck
from daymarch_rules.core.runtime.pack_lookup import find_ruleset, playable_ids
from daymarch_rules.core.runtime.step_ids import id_of_step
from daymarch_rules.core.runtime.turn import Turn
from daymarch_rules.core.runtime.world import World
from daymarch_rules.core.schema.patch import JsonObject
from daymarch_rules.core.schema.ruleset_models import RulesetModels
from daymarch_rules.dice.record import Modifier

Sheet = TypeVar("Sheet", bound=Model, default=Any)
Land = TypeVar("Land", bound=Model, default=Any)
Options = TypeVar("Options", bound=Model, default=Any)

# Takes the turn and the ruleset's party. Its id is stored while a decision holds it up.
Step = Callable[[Turn, P], None]


@dataclass(frozen=True)
class PhasePlan(Generic[P]):
    name: str
    seconds: int
    steps: Sequence[Step[P]]
    label: str | None = None
    """What people call it, if not by its name: "night shift 2"."""


@dataclass(slots=True)
class Gauge:
    """A labelled number that a client can show without knowing the ruleset."""

    code: str
    label: str
    kind: Literal["supply", "hardship", "progress", "other"]
    """A `hardship` is worse the higher it is; `progress` is along the route or through the days."""
    value: float
    character: str | None = None
    """Whose it is, if not the group's."""
    daily_use: float | None = None
    maximum: float | None = None
    text: str | None = None
    """Words to show in place of the number, such as the name of a place."""
    if_ended: str | None = None
    """What would be lost if the group ended with it as it stands, as a sentence."""

    @classmethod
    def state(cls, code: str, label: str, character: str) -> "Gauge":
        """A hardship that is not a number, such as `dead`. It is listed only while it holds."""
        return cls(code, label, "hardship", 1, character, text="")

    @classmethod
    def states(cls, sort: str, names: Iterable[str], character: str) -> Iterable["Gauge"]:
        """One for each name, such as `condition:buried`."""
        return (cls.state(f"{sort}:{fold(name)}", titled(name), character) for name in names)


@dataclass(frozen=True, slots=True)
class Standstill:
    """What keeps a party from travelling, however many days pass."""

    reason: str
    """A clause for the GM, such as "The Company is in Oxley"."""
    way_out: Action | None = None
    """The action that ends it, which a forecast takes at once."""


class GroupRules(Generic[P, M]):
    """Hooks common to expeditions and downtimes, typed by the ruleset's party and member."""

    actions: Sequence[type[Action[P]]] = ()

    def offers(self, party: P) -> Iterable[Offer]:
        """Candidates for `available`. Those that `check` refuses are left out for you.
        By default, every move that needs nothing said of it but who makes it."""
        return ()

    def gauges(self, party: P) -> Iterable[Gauge]:
        """They must read no secret."""
        return ()

    def modifiers(
        self, turn: Turn, party: P, member: M | None, rule: Rule, words: Sequence[str]
    ) -> list[Modifier]:
        """Those that `turn.gm_modifiers` adds to a check. Packs modify every ruleset's this way."""
        return []

    def begin(self, turn: Turn, party: P) -> None:
        """The group has been created, and its members have joined."""

    def join(self, turn: Turn, party: P, member: M) -> None:
        """A member has joined, at the start or later. Splits and merges do not call this."""

    def leave(self, turn: Turn, party: P, member: M) -> None:
        """The GM has released a member, who is no longer in `party.members`."""

    def follow_edit(self, turn: Turn, party: P, before: P) -> None:
        """The GM has edited the group, which stood as `before`: to another leg, say."""

    def tidy(self, turn: Turn, party: P) -> None:
        """Bring derived state into line. It ends every command that touched the open group,
        a member or a member's timer, edits included, so a second call must change nothing."""


class ExpeditionRules(GroupRules[P, M], Generic[P, M, Land, Options]):
    phases: Sequence[PhasePlan[P]]
    """In order. Their seconds add up to a day."""
    supplies: Sequence[str] = ()
    orders: Sequence[type[Order[P]]] = ()
    dawn: Sequence[Step[P]] = ()
    """Run when a day is started."""
    upkeep: Sequence[Step[P]] = ()
    """Run when a day ends, also when the expedition ends in mid-day."""
    measure: Measure[P, M] = Measure()
    map_terrain: Mapping[str, JsonObject] = {}
    """A leg's terrain on a map, by common terrain. That of `settlement` is laid over the others."""

    @cached_property
    def steps(self) -> dict[str, Step]:
        every = [*self.dawn, *(step for plan in self.phases for step in plan.steps), *self.upkeep]
        named = {id_of_step(step): step for step in every}
        if len(named) != len(set(every)):
            raise ValueError("two different steps share an id")
        return named

    @cached_property
    def phase_names(self) -> Sequence[str]:
        return [plan.name for plan in self.phases]

    def phase_label(self, name: str) -> str:
        return next((plan.label for plan in self.phases if plan.name == name), None) or name

    def default_orders(self, party: P) -> Mapping[str, str]:
        """By id, what members with no order will do in the coming phase: "will travel".
        It must read no secret."""
        return {}

    def phases_today(self, party: P) -> int:
        """How many of the phases this day has. The hours of any left out still pass."""
        return len(self.phases)

    def takes_orders(self, member: M) -> bool:
        return True

    def check_phase(self, party: P, orders: Sequence[Order], options: Options | None) -> None:
        """Refuse the phase if these orders, each sound alone, cannot be carried out together.

        `options` is the ruleset's `phase_options` as the request gave them, or None.
        """

    def halt_orders(self, party: P) -> Sequence[Order]:
        """The orders that make the present phase a camp, or a refusal if it cannot be one."""
        raise Invalid("no_camps", "This ruleset has no camps.")

    def watch_orders(self, party: P, watches: Sequence[Watch]) -> Sequence[Order]:
        """The orders that set this roster. Every id in it is a member's."""
        raise Invalid("no_watches", "This ruleset has no watches.", field="watches")

    def leg_length(self, party: P, leg: Leg) -> Distance | None:
        """In the unit of `measure`, or None if no distance reaches its end. It reads no secret."""
        return None

    def fit_to_map(self, party: P, land: Land, ground: Ground) -> None:
        """Give a leg's terrain the length of one step on a map. By default, as its `miles`."""
        if hasattr(land, "miles"):
            is_whole = isinstance(land.miles, int)
            land.miles = max(round(ground.level_miles), 1) if is_whole else ground.level_miles

    def standstill(self, party: P) -> Standstill | None:
        """Apart from having arrived. It must read no secret."""
        return None

    def leave_place(self, turn: Turn, party: P, before: P) -> None:
        """An edit has put the party elsewhere on its route. Drop what belonged to the old place."""

    def gap_between(self, party: P, other: P) -> str | None:
        """For two parties on the same leg: what keeps them from merging, apart from distance."""
        return None

    def come_to(self, turn: Turn, party: P, host: P) -> None:
        """The GM has brought `party` to the place of `host`, to merge. Take on its surroundings."""

    def split(self, turn: Turn, party: P, new: P) -> None:
        """`new` has its members, its supplies and a copy of the state. Divide what is counted."""

    def merge(self, turn: Turn, party: P, other: P) -> None:
        """`party` has taken the members and supplies of `other`. Fold in the rest of its state."""


class DowntimeRules(GroupRules[P, M]):
    activities: Sequence[type[Activity[P]]] = ()
    gm_ends_days: bool = False
    """Whether the group lives each day together. Otherwise members spend days at their own pace."""

    def check_time_today(self, party: P, member: M) -> None:
        """Where the GM ends each day: refuses a pack's activity if the member's day is full."""

    def spend_time_today(self, turn: Turn, party: P, member: M) -> None:
        """Counts a pack's activity against the member's day."""

    def end_day(self, turn: Turn, party: P) -> None:
        """Where the GM ends each day: its upkeep, before the time moves."""

    def end(self, turn: Turn, party: P) -> None:
        """Its last upkeep. Time has moved to the end, and `days_spent` is as members left it."""


@dataclass(frozen=True, kw_only=True)
class Sample:
    """A game that is ready to play, as the bodies of the requests that create it."""

    name: str
    summary: str
    characters: Sequence[JsonObject]
    timers: Sequence[JsonObject] = ()
    tables: Sequence[JsonObject] = ()
    expeditions: Sequence[JsonObject] = ()
    downtimes: Sequence[JsonObject] = ()


@dataclass(frozen=True, kw_only=True)
class Ruleset(RulesetModels, Generic[Sheet, Land, Options]):
    """A type checker holds every hook to the three models named first."""

    sheet: type[Sheet]
    terrain: type[Land] | None = None
    phase_options: type[Options] | None = None
    name: str
    credit: str
    """The game, its author where known, and which part of it this follows."""
    rules: RuleBook
    version: str = "1"
    """Change it whenever the same seed and commands could resolve differently."""
    questions: Sequence[type[Question]] = ()
    expedition: ExpeditionRules[Any, Member[Sheet], Land, Options] | None = None
    downtime: DowntimeRules[Any, Member[Sheet]] | None = None
    sample: Sample | None = None
    check: type[OwnCheck[Any, Member[Sheet]]] | None = None
    """What the `check` step of a pack that extends it rolls."""
    check_sheet: Callable[[Sheet | None, Sheet], None] | None = None
    """Refuses a sheet that the GM writes. It is given the sheet as it was, or None, and as it
    would be. Unlike a model's validator, it cannot keep a stored sheet from being read."""
    hardships: Callable[[str, Sheet], Iterable[Gauge]] | None = None
    """Given a character's id and sheet: the hardships that they carry between groups."""
    timers_on_sheet: Callable[[str, Sheet], Mapping[str, str]] | None = None
    """Given a character's name and sheet: by id, the name of each timer that the sheet has a use
    for. An edit of the character renames those timers, and deletes any that it leaves unused."""

    def __post_init__(self) -> None:
        if self.expedition and sum(plan.seconds for plan in self.expedition.phases) != DAY:
            raise ValueError(f"the phases of {self.id} do not add up to a day")


def ruleset_of(world: World, id: str) -> Ruleset:
    """The rules that go by this id in this campaign. Phases and supplies are asked of these."""
    ruleset: Ruleset = find_ruleset(world, id)
    return ruleset


def every_ruleset(world: World) -> list[Ruleset]:
    """All that a group here could play."""
    found = []
    for id in playable_ids(world):
        with suppress(Invalid):  # A stored pack may no longer fit the game that it extends.
            found.append(ruleset_of(world, id))
    return found
