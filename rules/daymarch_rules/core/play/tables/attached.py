"""Draws from the tables that a leg, a map or an expedition attaches to an outcome."""

from collections.abc import Iterable
from typing import NamedTuple

from daymarch_rules.base.model import Visibility, fold
from daymarch_rules.base.refusal import Invalid
from daymarch_rules.base.rule import Rule, RuleBook, outcome_parts
from daymarch_rules.core.model.core_rules import TABLE
from daymarch_rules.core.model.expedition import Attachment, Expedition, PlaceSecrets
from daymarch_rules.core.model.limits import MAX_ATTACHED_SIZE
from daymarch_rules.core.model.table import Table
from daymarch_rules.core.play.maps.lost import is_lost
from daymarch_rules.core.play.maps.tables import secrets_at
from daymarch_rules.core.play.tables.draw import TableDrawer
from daymarch_rules.core.play.travel.place import leg_under
from daymarch_rules.core.runtime.party import ExpeditionParty
from daymarch_rules.core.runtime.pending_dice import names_rule
from daymarch_rules.core.runtime.ruleset import every_ruleset
from daymarch_rules.core.runtime.turn import Turn
from daymarch_rules.core.runtime.world import World

Places = list[list[Attachment]]


class _Rolled(NamedTuple):
    visibility: Visibility
    drew: bool


class AttachedTables:
    """One entry's attached draws."""

    __slots__ = ("_rolled", "_size")

    def __init__(self) -> None:
        # The latest roll with each outcome. An encounter whose code is that outcome came from it.
        self._rolled: dict[str, _Rolled] = {}
        self._size = 0

    def after_roll(
        self, turn: Turn, rule: Rule, outcome: str, actor: str | None, visibility: Visibility
    ) -> None:
        if places := _places(turn, actor):
            tables = _attached_to(places, outcome, rule)
            self._rolled[outcome] = _Rolled(visibility, bool(tables))
            self.draw(turn, tables, visibility)

    def after_encounter(
        self, turn: Turn, rule: Rule, code: str, actor: str | None, visibility: Visibility
    ) -> None:
        # With no roll behind it, it comes of a secret: the GM's plot, or an earlier hidden die.
        cause = self._rolled.pop(code, _Rolled("gm", drew=False))
        if not cause.drew:
            tables = _attached_to(_places(turn, actor), "encounter", rule)
            self.draw(turn, tables, "gm" if cause.visibility == "gm" else visibility)

    def draw(self, turn: Turn, ids: list[str], visibility: Visibility) -> None:
        for id in ids:
            table = turn.world.find(Table, id)
            if table is None:
                text = f"There is no table {id!r} in this campaign to draw from."
                turn.tell(None, "no_table", text, rule=TABLE, visibility="gm")
            if table is None or self._size >= MAX_ATTACHED_SIZE:
                continue
            is_hidden = table.visibility == "gm" or _anyone_is_lost(turn)
            drawing = TableDrawer(turn, "gm" if is_hidden else visibility)
            drawing.draw(table)
            self._size += drawing.size
            if self._size >= MAX_ATTACHED_SIZE:
                text = (
                    f"Attached tables have reached the limit of {MAX_ATTACHED_SIZE:,} rows and "
                    "dice in one entry. Draw any others by hand."
                )
                turn.tell(None, "draw_cut_short", text, rule=TABLE, visibility="gm")


def check_attachments(world: World, expedition: Expedition, rules: RuleBook) -> None:
    """Refuse one that could never draw, for want of its table, its rule or its outcome."""
    tables = [ref.id for ref in expedition.references() if ref.resource == "table"]
    world.fetch(Table, tables)
    for table in tables:
        world.get(Table, table, "tables")
    if causes := _causes(expedition):
        # One that it has already, from before a rule changed, must not stop other edits.
        as_it_was = world.find(Expedition, expedition.id)
        old = _causes(as_it_was) if as_it_was and as_it_was is not expedition else {}
        for outcome, rule in causes:
            if (outcome, rule) not in old:
                _check_can_occur(outcome, rule, expedition.ruleset, list(rules))


def check_map_attachments(
    world: World, secrets: Iterable[PlaceSecrets | None], old: Iterable[PlaceSecrets | None] = ()
) -> None:
    """Parties of any ruleset may cross a map, so an outcome need only occur under one."""
    kept = [each for place in old if place for each in place.tables]
    new = [each for place in secrets if place for each in place.tables if each not in kept]
    world.fetch(Table, {each.table for each in new})
    for each in new:
        world.get(Table, each.table, "tables")
    for outcome, rule in dict.fromkeys((each.outcome, each.rule) for each in new):
        _check_can_occur(outcome, rule, None, _every_rule(world))


def _every_rule(world: World) -> list[Rule]:
    return [rule for ruleset in every_ruleset(world) for rule in ruleset.rules]


def _causes(expedition: Expedition) -> dict[tuple[str, str | None], None]:
    places = filter(None, [expedition.gm, *(leg.gm for leg in expedition.route)])
    return dict.fromkeys((each.outcome, each.rule) for place in places for each in place.tables)


def _check_can_occur(
    outcome: str, named: str | None, ruleset: str | None, rules: list[Rule]
) -> None:
    meant = [rule for rule in rules if named is None or names_rule(fold(named), rule.id)]
    if named is not None and not meant:
        detail = (
            f"A table is attached under the rule {named!r}, which {ruleset} does "
            f"not have. See /v1/rulesets/{ruleset} for its rules."
            if ruleset
            else f"A table is attached under the rule {named!r}, which no ruleset here has."
        )
        raise Invalid("unknown_rule", detail, field="tables")
    lists_outcomes = any(rule.outcomes for rule in rules)
    if lists_outcomes and not any(rule.can_give(_as_rolled(outcome)) for rule in meant):
        known = ", ".join(sorted({each for rule in meant for each in rule.outcomes})) or "none"
        detail = (
            f"A table is attached to the outcome {outcome!r}, which never occurs under "
            f"{meant[0].id if named else ruleset or 'any ruleset'}. Its outcomes are: {known}."
        )
        raise Invalid("unknown_outcome", detail, field="tables")


def _as_rolled(outcome: str) -> str:
    return fold(outcome).replace(" ", "_")


def _places(turn: Turn, actor: str | None) -> Places:
    """The attachments where this character, or else the command's group, is. The leg's lead."""
    for party in turn.parties.values():
        if actor is not None and actor not in party.group.members:
            continue
        if not isinstance(party, ExpeditionParty):
            break
        group = party.group
        leg = leg_under(party, party.find(actor))
        here = [None if leg is None else leg.gm]
        if group.at is not None:
            is_apart = leg and party.rules.measure.each_member and not is_lost(party)
            here = secrets_at(party, leg.place if leg and leg.place and is_apart else group.at)
        return [place.tables for place in (*here, group.gm) if place and place.tables]
    return []


def _anyone_is_lost(turn: Turn) -> bool:
    """A public draw from the tables of its true place would show where it is."""
    return any(getattr(party.group, "believed_at", None) for party in turn.parties.values())


def _attached_to(places: Places, outcome: str, rule: Rule) -> list[str]:
    rolled = outcome_parts(outcome)
    for attachments in places:
        tables = [
            each.table
            for each in attachments
            if outcome_parts(_as_rolled(each.outcome)) <= rolled
            and (each.rule is None or names_rule(fold(each.rule), rule.id))
        ]
        if tables:
            return tables
    return []
