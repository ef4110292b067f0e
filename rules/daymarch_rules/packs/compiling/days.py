"""An expedition's day and a downtime, as a pack lays them out."""

from collections.abc import Sequence

from daymarch_rules.packs.compiling.context import Build
from daymarch_rules.packs.format.definition import DowntimeSpec, PhaseSpec, Travel
from daymarch_rules.packs.format.steps import AnyStep
from daymarch_rules.packs.runtime.move import CompiledMove
from daymarch_rules.packs.runtime.pack import CompiledPhase
from daymarch_rules.packs.runtime.run import Block
from daymarch_rules.packs.slips import Slip, unknown
from daymarch_rules.sdk import DAY, routes


def phase_names(build: Build) -> list[str]:
    own = [phase.id for phase in build.definition.phases]
    for at, id in enumerate(own):
        if id in own[:at]:
            raise Slip(("phases", at, "id"), f"the phase {id!r} is listed twice")
        if id == "downtime":
            raise Slip(("phases", at, "id"), "'downtime' has a meaning of its own")
    if build.base is None:
        return own
    known = list(build.base.expedition.phase_names) if build.base.expedition else []
    for at, id in enumerate(own):
        if id not in known:
            raise unknown(("phases", at, "id"), f"phase of {build.base.id} called", id, known)
    return known


def compile_days(build: Build) -> None:
    definition, pack = build.definition, build.pack
    for key in ("dawn", "upkeep", "travel", "terrain"):
        if getattr(definition, key) and not build.has_expeditions:
            raise Slip((key,), f"`{key}` is for expeditions, and the game has no `phases`")
    pack.dawn = _block(build, "dawn", definition.dawn)
    for at, spec in enumerate(definition.phases):
        pack.phases[spec.id] = _phase(build, at, spec)
    pack.upkeep.append(_block(build, "upkeep", definition.upkeep))
    if build.base is not None:
        if definition.travel is not None:
            raise Slip(("travel",), "how a route is measured is left to the game that this extends")
    elif definition.phases:
        _check_they_fill_a_day(list(pack.phases.values()))
        _measure(build, definition.travel or Travel())


def compile_downtime(build: Build) -> None:
    spec, pack = build.definition.downtime or DowntimeSpec(), build.pack
    ctx = build.at("downtime", rule=build.rules.declare("downtime"))
    if build.definition.downtime is not None and not pack.has_downtime:
        raise ctx.slip((), "the game that this pack extends has no downtime")
    if "gm_ends_days" in spec.model_fields_set and build.base is not None:
        raise ctx.slip("gm_ends_days", "that is left to the game that this pack extends")
    if spec.each_day and not pack.gm_ends_days:
        raise ctx.slip("each_day", "members spend days at their own pace, without `gm_ends_days`")
    pack.on_joining = ctx.block(spec.on_joining, "on_joining", personal=True, owner="joining")
    pack.each_day = ctx.block(spec.each_day, "each_day", owner="each_day")
    pack.end = ctx.block(spec.end, "end", owner="end")


def _block(build: Build, key: str, steps: Sequence[AnyStep]) -> Block:
    return build.at(key, rule=build.rules.declare(key)).block(steps, ())


def _phase(build: Build, at: int, spec: PhaseSpec) -> CompiledPhase:
    ctx = build.at("phases", at, rule=build.rules.declare(spec.id, spec))
    if build.base is None and spec.hours is None:
        raise ctx.slip((), "`hours` is missing")
    for key in ("hours", "default", "camp") if build.base is not None else ():
        if key in spec.model_fields_set:
            raise ctx.slip(key, f"a phase's `{key}` is left to the game that this pack extends")
    orders: dict[str, CompiledMove] = {
        id.partition(".")[2]: move
        for id, move in build.pack.moves.items()
        if move.terms and spec.id in move.terms.phases and not move.terms.side_job
    }
    for index, name in enumerate(spec.default):
        if name not in orders:
            raise unknown(
                ctx.place(("default", index)), "order for this phase called", name, orders
            )
    return CompiledPhase(
        spec.id,
        round((spec.hours or 0) * 60) * 60,
        [orders[name] for name in spec.default],
        spec.camp,
        ctx.block(spec.do, "do", owner=f"before.{spec.id}"),
        ctx.block(spec.after, "after", owner=f"after.{spec.id}"),
    )


def _check_they_fill_a_day(phases: Sequence[CompiledPhase]) -> None:
    if (seconds := sum(phase.seconds for phase in phases)) != DAY:
        gap = f"{abs(DAY - seconds) / 3600:g} too {'few' if seconds < DAY else 'many'}"
        cause = f"the phases add up to {seconds / 3600:g} hours, and a day has 24: that is {gap}"
        raise Slip(("phases", len(phases) - 1, "hours"), cause)


def _measure(build: Build, spec: Travel) -> None:
    ctx = build.at("travel")
    length = ctx.formula(spec.length or "miles", "length")
    ctx.keep_open("length", "a leg's length")
    if length.origins - {"terrain", "house_rules"}:
        raise ctx.slip("length", "a leg's length follows only from its terrain and the house rules")
    fields = build.pack.info.fields["terrain"]
    for word, terrain in spec.map.items():
        for name, value in terrain.items():
            if name not in fields or fields[name].hidden:
                shown = [it for it in fields if not fields[it].hidden]
                raise unknown(ctx.place(("map", word, name)), "terrain called", name, shown)
            if fault := fields[name].fault(value):
                raise ctx.slip(("map", word, name), fault)
        build.pack.map_terrain[word] = terrain
    build.pack.leg_length = length
    build.pack.measure = routes.Measure(
        unit=spec.unit, units=spec.units, along="distance_into_leg", total="distance_travelled"
    )
