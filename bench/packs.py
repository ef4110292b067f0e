"""A pack's phase beside Uptime's, and a worker's memory after many campaigns' packs."""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

from bench.rig import MEMBERS, verdict
from daymarch_rules.bundled import PACKS, RULESETS
from daymarch_rules.core.commands.days import ResolvePhase
from daymarch_rules.packs.testing import pack_game
from daymarch_rules.sdk.testing import Game
from tests.packs.support import file_of
from tests.support.server import Server

ROUNDS, DAYS, CAMPAIGNS = 21, 20, 1000
TIME_TARGET, MEMORY_TARGET = 1.5, 100
PLENTY = 10**6


def seconds_a_phase(game: Game) -> float:
    """Of CPU. Dawns and answers to decisions are left out."""
    times = []
    for _ in range(DAYS):
        game.start_day()
        while (group := game.record).day_started:
            command = ResolvePhase(expedition=group.id, day=group.day, phase=group.phase, body={})
            started = time.process_time()
            game.in_memory.run(command)
            times.append(time.process_time() - started)
            while game.decisions:
                game.answer()
    return statistics.mean(times)


def compare_phases() -> None:
    uptime = Game(next(each for each in RULESETS if each.id == "uptime"), MEMBERS)
    uptime.expedition(supplies={"rations": PLENTY, "water": PLENTY})
    pack = pack_game(file_of("srd_5e"), MEMBERS)
    pack.expedition(supplies={"food": PLENTY, "water": PLENTY})
    rounds = [(seconds_a_phase(uptime), seconds_a_phase(pack)) for _ in range(ROUNDS)]
    theirs, ours = (statistics.median(each) * 1000 for each in zip(*rounds, strict=True))
    ratios = [ours / theirs for theirs, ours in rounds]
    ratio = statistics.median(ratios)
    print(f"A phase takes {ours:.2f} ms under srd_5e, and {theirs:.2f} ms under Uptime")
    print(
        f"  {ratio:.2f} times as long, with rounds from {min(ratios):.2f} to {max(ratios):.2f}"
        f" {verdict(ratio, at_most=TIME_TARGET)}"
    )


def play_own_pack(server: Server, number: int) -> None:
    """Most are small, since those take the most memory for their size."""
    start = "raft" if number % 50 else PACKS.shipped_ids[number // 50 % 2]
    gm, id = server.admin.new_campaign(["mara"]), f"game-{number}"
    file = file_of(start).replace(f"\nid: {start}\n", f"\nid: {id}\n")
    gm.put(f"packs/{id}", content=file)
    body = {"id": "north", "name": "North", "ruleset": id, "members": ["mara"]}
    (group,) = gm.post("expeditions", body)["changed"]["expeditions"]
    gm.post("expeditions/north/days", {"number": 1})
    gm.post(f"expeditions/north/days/1/phases/{group['phase']}/resolve", {})


def measure_memory() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), None) as server:
        worker = psutil.Process(server.process.pid)
        play_own_pack(server, CAMPAIGNS + 1)
        before = worker.memory_info().rss
        for number in range(1, CAMPAIGNS + 1):
            play_own_pack(server, number)
            if number % 250 == 0:
                added = (worker.memory_info().rss - before) / 1e6
                target = verdict(added, at_most=MEMORY_TARGET) if number == CAMPAIGNS else ""
                print(f"{number:,} campaigns with different packs add {added:.0f} MB {target}")


if __name__ == "__main__":
    compare_phases()
    measure_memory()
