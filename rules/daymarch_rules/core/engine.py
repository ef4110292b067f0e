"""The one entry point: stored records, a command and dice in; an entry and changes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import orjson
from pydantic import TypeAdapter

from daymarch_rules import RULES_VERSION
from daymarch_rules.core.commands.activities import Approval
from daymarch_rules.core.commands.applying import play
from daymarch_rules.core.commands.base import Command
from daymarch_rules.core.commands.batch_request import BATCH_COMMANDS, BatchCommand
from daymarch_rules.core.commands.campaign import with_defaults
from daymarch_rules.core.commands.entered_check import check_entered
from daymarch_rules.core.commands.redo import character_time, check_redo
from daymarch_rules.core.commands.registry import COMMANDS
from daymarch_rules.core.commands.roll_inputs import authorise_entered
from daymarch_rules.core.model.campaign import Campaign
from daymarch_rules.core.model.entry import Caller, Entry, is_minor, summarise
from daymarch_rules.core.model.group import Group
from daymarch_rules.core.model.moves import Order, StoredQuestion
from daymarch_rules.core.model.record import day_of
from daymarch_rules.core.play.marching import MarchStop
from daymarch_rules.core.play.rewinding import credit_the_clock
from daymarch_rules.core.runtime.dates import dates_of
from daymarch_rules.core.runtime.moves import Action, Activity
from daymarch_rules.core.runtime.pack_lookup import PackInterpreter
from daymarch_rules.core.runtime.party import parties_of
from daymarch_rules.core.runtime.ruleset import Ruleset
from daymarch_rules.core.runtime.turn import Turn
from daymarch_rules.core.runtime.view import PublicSource, public_record
from daymarch_rules.core.runtime.world import Change, Source, World
from daymarch_rules.core.schema.fitting import Schema
from daymarch_rules.dice.source import DiceSource


@dataclass(slots=True)
class Outcome:
    entry: Entry
    changes: list[Change]
    closes_epoch: bool = False
    """If so, whoever keeps the seed goes on with the next epoch's dice."""
    groups: Sequence[Group] = ()
    """Those that it played in, changed or not. An undo plays in none."""


class Engine:
    """Holds no game state, so one engine serves every campaign."""

    def __init__(self, rulesets: Sequence[Ruleset], packs: PackInterpreter | None = None) -> None:
        self.schema = Schema(rulesets, packs)
        _unite_moves(self.schema, rulesets)
        self.schema.unite(Command, COMMANDS)
        self.schema.unite(BatchCommand, BATCH_COMMANDS)

    def new_campaign(self, **fields: Any) -> Campaign:
        return with_defaults(self.schema, self.schema.model(Campaign)(**fields))

    def read_command(self, text: str | bytes) -> Command:
        return self._command_reader.validate_json(text)

    def world_for(self, source: Source, caller: Caller) -> World:
        """The campaign as far as this caller may know it."""
        return World(self.schema, source if caller.is_gm else PublicSource(self.schema, source))

    def run(
        self, source: Source, command: Command, caller: Caller, dice: DiceSource, seq: int, now: str
    ) -> Outcome:
        """Raises a `Refusal`, and changes nothing, if the command cannot be given."""
        known = self.world_for(source, caller)
        check(known, command, caller)
        # A player's command is judged on what players know, so that no refusal can hold a secret.
        world = known if caller.is_gm else World(self.schema, source)
        turn = Turn(world, caller, dice, seq)
        time_before, moved_by = world.campaign.time, world.campaign.time_seq
        is_players_roll = command.roll_inputs is not None and not caller.is_gm
        own_time = character_time(known, command, caller) if is_players_roll else None
        dates_of(world)  # A store that must fetch the calendar then does so before the work.
        play(turn, command)
        changes = world.changes(seq)
        if world.campaign.time > time_before:
            credit_the_clock(changes, time_before, moved_by)
        lines = [(roll.position, roll.text, roll.visibility == "gm") for roll in turn.rolls]
        lines += [(e.position, e.text, e.visibility == "gm") for e in turn.effects if not e.minor]
        place: dict[str, Any] = {"time": time_before} | turn.place
        played = (party.ruleset for party in parties_of(turn))
        told = ((effect.code, effect.path) for effect in turn.effects)
        dates = dates_of(world)
        entry = Entry(
            seq=seq,
            kind=command.entry_kind,
            title=turn.title,
            summary=summarise(turn.title, lines),
            rolls=turn.rolls,
            effects=turn.effects,
            author=caller.author,
            visibility="public" if self._players_notice(turn, changes) else "gm",
            **place,
            date=dates.date(day_of(place["time"])) if dates else None,
            character_time=None if own_time == place["time"] else own_time,
            time_passed=world.campaign.time - time_before,
            minor=(not turn.rolls and is_minor(command.entry_kind, told)) or None,
            redo_of=command.roll_inputs.redo_of if command.roll_inputs else None,
            created_at=now,
            rules_version=RULES_VERSION,
            ruleset_versions={each.id: each.version for each in played} or None,
        )
        return Outcome(
            entry, changes, turn.closes_epoch, [party.group for party in turn.parties.values()]
        )

    def _players_notice(self, turn: Turn, changes: list[Change]) -> bool:
        return (
            not turn.caller.is_gm
            or any(roll.visibility == "public" for roll in turn.rolls)
            or any(effect.visibility == "public" for effect in turn.effects)
            or any(self._shows(change) for change in changes)
        )

    def _shows(self, change: Change) -> bool:
        before, after = (
            public_record(self.schema, change.ref.resource, stored and orjson.loads(stored.text))
            for stored in (change.before, change.after)
        )
        return before != after

    @cached_property
    def _command_reader(self) -> TypeAdapter[Command]:
        return TypeAdapter(self.schema.fit(Command))


def _unite_moves(schema: Schema, rulesets: Sequence[Ruleset]) -> None:
    packs = [] if schema.packs is None else [schema.packs]
    expeditions = [*(each.expedition for each in rulesets if each.expedition), *packs]
    downtimes = [*(each.downtime for each in rulesets if each.downtime), *packs]
    schema.unite(Order, (order for rules in expeditions for order in rules.orders))
    schema.unite(Action, (kind for rules in [*expeditions, *downtimes] for kind in rules.actions))
    schema.unite(Activity, (kind for rules in downtimes for kind in rules.activities))
    asked = [question for each in [*rulesets, *packs] for question in each.questions]
    schema.unite(StoredQuestion, [Approval, MarchStop, *asked], name="Question")


def check(world: World, command: Command, caller: Caller) -> None:
    request = command.roll_inputs
    if not caller.is_gm:
        command.authorise(world, caller)
        if request is not None:
            authorise_entered(world, caller, request)
    command.check(world)
    if request is not None:
        check_redo(world, command, caller, request)
    check_entered(world, command, caller)
