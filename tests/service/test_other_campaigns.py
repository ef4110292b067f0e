"""One campaign's long request leaves the others free. bench/stalls.py has the times."""

from concurrent.futures import ThreadPoolExecutor

from daymarch_rules.bundled import RULESETS
from daymarch_rules.features import available
from daymarch_service.pipeline.turn_keeper import TurnKeeper
from daymarch_service.routers import advance, overview
from tests.support.api import Client, app_in_process
from tests.support.held_up import held_up

ADVANCE = "expeditions/north/advance"
TWO_DAYS = {"day": 1, "phase": "travel", "days": 2, "ignore": ["encounter"]}
ROLL = {"formula": "1d6"}


def set_out(gm):
    party = {"id": "north", "name": "North", "ruleset": "uptime", "members": ["mara", "tom"]}
    gm.post("expeditions", party | {"supplies": {"rations": 99, "water": 99}})


def test_another_campaign_gives_commands_in_the_middle_of_an_advance(admin, gm, monkeypatch):
    other = admin.new_campaign([])
    set_out(gm)
    with ThreadPoolExecutor(1) as thread, held_up(monkeypatch, advance, "_play_on") as has_begun:
        advanced = thread.submit(gm.post, ADVANCE, TWO_DAYS)
        assert has_begun()
        assert other.post("rolls", ROLL)["entry"]["seq"] == 1
    assert advanced.result()["items"] == gm.items("journal", after=3)


def test_another_campaign_gives_commands_while_many_timers_tick(admin, gm, monkeypatch):
    other = admin.new_campaign([])
    for number in range(30):
        timer = {"name": f"Timer {number}", "segments": 8, "every_days": 1}
        gm.post("timers", timer | {"meta": {"note": "x" * 4000}})
    with ThreadPoolExecutor(1) as thread, held_up(monkeypatch, TurnKeeper, "groups_in") as has_run:
        passed = thread.submit(gm.post, "time/advance", {"to_day": 3})
        assert has_run()
        monkeypatch.undo()
        assert other.post("rolls", ROLL)["entry"]["seq"] == 1
    assert gm.items("journal", after=32) == [passed.result()]


def test_an_advance_is_played_again_if_another_worker_got_in_first(
    database_url, tmp_path, monkeypatch
):
    with (
        app_in_process(RULESETS, tmp_path, database_url) as one,
        app_in_process(RULESETS, tmp_path, database_url) as two,
    ):
        set_out(gm := one.new_campaign(seed="test"))
        elsewhere = Client(two.request, gm.token, gm.campaign)
        with (
            ThreadPoolExecutor(1) as thread,
            held_up(monkeypatch, advance, "_play_on") as has_begun,
        ):
            advanced = thread.submit(gm.post, ADVANCE, TWO_DAYS)
            assert has_begun()
            edit = elsewhere.patch("expeditions/north", {"supplies": {"torches": 7}})
        assert gm.items("journal", after=3) == [edit, *advanced.result()["items"]]
        assert gm.get("expeditions/north")["supplies"]["torches"] == 7


def test_one_campaigns_reads_leave_connections_for_the_others(sqlite_admin, monkeypatch):
    gm, other = sqlite_admin.new_campaign(), sqlite_admin.new_campaign([])
    set_out(gm)
    with ThreadPoolExecutor(6) as threads, held_up(monkeypatch, overview, "_moves") as has_begun:
        reads = [threads.submit(gm.get, "available") for _ in range(6)]
        assert has_begun()
        assert has_begun()
        assert other.get("snapshot")["seq"] == 0
    assert all(read.result() == gm.get("available") for read in reads)


def test_a_player_pays_only_for_their_own_characters_moves(sqlite_admin, monkeypatch):
    ids, tried = [f"hero-{number}" for number in range(6)], []
    gm, command_for = sqlite_admin.new_campaign(ids), available._command_for
    for name, members in {"A": ids[:3], "B": ids[3:]}.items():
        gm.post("downtimes", {"name": name, "ruleset": "fates_edge", "days": 5, "members": members})

    def spy(party, move):
        tried.append((party.id, move.actor))
        return command_for(party, move)

    monkeypatch.setattr(available, "_command_for", spy)
    assert {move["character"] for move in gm.new_player("hero-4").items("available")} == {"hero-4"}
    assert set(tried) == {("b", "hero-4"), ("b", None)}
