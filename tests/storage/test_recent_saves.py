"""On Postgres a command starts from what its worker last saved, which may no longer be so."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace

import asyncpg
import pytest

from daymarch_service.pipeline import session
from daymarch_service.storage import recent_saves
from daymarch_service.storage.optimistic_lock import OptimisticLock
from daymarch_service.storage.recent_saves import RecentSaves
from tests.sixth_ruleset.raft import RAFT
from tests.support.api import Client, app_in_process
from tests.support.exports import download, upload
from tests.support.postgres import execute
from tests.support.statements import watching

pytestmark = pytest.mark.xdist_group("recent_saves")

RIVER = {"name": "River", "ruleset": "raft", "members": ["mara", "tom"]}
PADDLE = ("PUT", "expeditions/river/orders/mara", {"kind": "raft.paddle"})


@pytest.fixture(scope="module")
def workers(shared_url, tmp_path_factory):
    with (
        app_in_process([RAFT], tmp_path_factory.mktemp("data"), shared_url) as one,
        app_in_process([RAFT], tmp_path_factory.mktemp("data"), shared_url) as two,
    ):
        yield one, two


@pytest.fixture
def gm(workers):
    for worker in workers:
        worker.app.state.service.recent_saves = RecentSaves()
    gm = workers[0].new_campaign()
    gm.post("expeditions", RIVER)
    rename(gm, "River Ash")
    return gm


@pytest.fixture
def elsewhere(workers, gm):
    return Client(workers[1].request, gm.token, gm.campaign)


@pytest.fixture
def statements_of(workers):
    def count(send, *request):
        statements = []
        with watching(workers[0], statements.append):
            send(*request)
        return len(statements)

    return count


def rename(client, name):
    return client.patch("expeditions/river", {"name": name})


def test_a_command_of_play_is_one_statement_and_a_senders_first_is_two(gm, statements_of):
    player = gm.new_player("mara")
    assert statements_of(player.succeed, *PADDLE) == 2
    assert statements_of(gm.succeed, *PADDLE) == 1
    assert statements_of(player.succeed, *PADDLE) == 1


def test_another_workers_change_is_not_lost(gm, elsewhere):
    rename(elsewhere, "Rapids")
    (river,) = gm.succeed(*PADDLE)["changed"]["expeditions"]
    assert (river["name"], len(river["orders"])) == ("Rapids", 1)
    assert gm.get("expeditions/river") == river


def test_nothing_is_refused_for_what_is_no_longer_so(gm, elsewhere):
    elsewhere.patch("characters/tom", {"name": "Thomas"})
    read = {"If-Match": elsewhere.send("GET", "characters/tom").headers["ETag"]}
    assert gm.send("PATCH", "characters/tom", {"name": "T"}, headers=read).status_code == 200


@pytest.mark.parametrize("request_", [PADDLE, ("PUT", "expeditions/river/orders/tom", PADDLE[2])])
def test_a_revoked_token_gets_no_answer_and_no_refusal_from_the_game(gm, elsewhere, request_):
    player = gm.new_player("mara")
    player.succeed(*PADDLE)
    elsewhere.delete("tokens/mara")
    assert player.refused(*request_)["code"] == "bad_token"


def test_a_token_has_the_characters_that_it_has_now(gm, elsewhere):
    player = gm.new_player("mara")
    player.succeed(*PADDLE)
    elsewhere.patch("tokens/mara", {"characters": []})
    assert player.send(*PADDLE).status_code == 403


def test_a_deleted_campaign_is_not_taken_for_the_next_of_its_id(workers, gm, elsewhere):
    export = download(gm)
    elsewhere.delete("")
    token = upload(workers[1], export).token
    assert gm.refused(*PADDLE)["code"] == "bad_token"
    assert Client(gm.request, token, gm.campaign).succeed(*PADDLE)["entry"]["seq"] == 5


@pytest.mark.parametrize("deletes", [False, True], ids=["one statement", "under the lock"])
def test_a_restored_database_that_is_at_the_same_seq_is_not_taken_for_the_old(
    shared_url, gm, elsewhere, deletes
):
    async def run(sql):
        connection = await asyncpg.connect(shared_url)
        value = await connection.fetchval(sql, gm.campaign)
        await connection.close()
        return value

    gm.post("timers", {"id": "cult", "name": "Cult", "segments": 8})
    seq = rename(gm, "Lost")["entry"]["seq"]
    asyncio.run(run(f"DELETE FROM journal WHERE campaign_id = $1 AND seq = {seq}"))
    size = asyncio.run(run(f"UPDATE campaigns SET seq = {seq - 1} WHERE id = $1 RETURNING size"))
    assert rename(elsewhere, "Kept")["entry"]["seq"] == seq
    asyncio.run(run(f"UPDATE campaigns SET size = {size} WHERE id = $1"))
    edit = {"kind": "edit_expedition", "expedition": "river", "body": {"meta": {"a": "b"}}}
    delete = {"kind": "delete_timer", "timer": "cult"}
    gm.post("batch", {"commands": [edit, delete] if deletes else [edit]})
    assert gm.get("expeditions/river")["name"] == "Kept"


def test_a_worker_that_guessed_wrong_reads_until_it_would_have_been_right_again(
    gm, elsewhere, statements_of
):
    rename(elsewhere, "Rapids")
    gm.succeed(*PADDLE)
    counts = [statements_of(gm.succeed, *PADDLE) for _ in range(10)]
    assert counts == [2] * 9 + [1]


def test_a_workers_own_long_work_is_no_wrong_guess(gm, statements_of):
    gm.post("expeditions/river/advance", {"day": 1, "phase": "day", "days": 1})
    assert [statements_of(rename, gm, name) for name in "ab"] == [2, 1]


def test_a_large_campaign_is_not_kept(gm, statements_of, monkeypatch):
    monkeypatch.setattr(recent_saves, "_LARGEST_KEPT", 100)
    gm.succeed(*PADDLE)
    assert statements_of(gm.succeed, *PADDLE) == 2


def test_a_member_that_predates_a_field_is_not_changed_by_being_parsed_ahead(
    shared_url, gm, elsewhere
):
    older = """replace(data::text, ',"meta":{}', '')::json"""
    execute(shared_url, f"UPDATE characters SET data = {older} WHERE campaign_id = '{gm.campaign}'")
    rename(elsewhere, "Rapids")
    item = elsewhere.patch("expeditions/river", {"gm": {"notes": "The guide lies."}})
    assert (item["entry"]["visibility"], item["changed"]["characters"]) == ("gm", [])


def test_a_revoked_token_is_forgotten_once_it_is_refused(gm, elsewhere, statements_of, monkeypatch):
    monkeypatch.setattr(recent_saves, "_RIGHT_IN_A_ROW", 1)
    player = gm.new_player("mara")
    player.succeed(*PADDLE)
    elsewhere.delete("tokens/mara")
    player.refused(*PADDLE)
    for name in "abc":
        rename(gm, name)
    stranger = Client(gm.request, "dm_unknown", gm.campaign)
    assert statements_of(player.refused, *PADDLE) == statements_of(stranger.refused, *PADDLE)


def test_a_seed_that_was_never_saved_is_never_used(gm, elsewhere, monkeypatch):
    """A request and its retry make the same entry on two workers, but not the same new seed."""
    key, now, write = {"Idempotency-Key": "once"}, datetime.now(UTC), OptimisticLock.write

    async def overtaken(*arguments):
        monkeypatch.setattr(OptimisticLock, "write", write)
        await asyncio.to_thread(elsewhere.post, "dice/rotate", headers=key)
        await write(*arguments)

    monkeypatch.setattr(session, "datetime", SimpleNamespace(now=lambda _: now))
    monkeypatch.setattr(recent_saves, "_RIGHT_IN_A_ROW", 0)
    monkeypatch.setattr(OptimisticLock, "write", overtaken)
    gm.post("dice/rotate", headers=key)
    promised = gm.get("dice")
    gm.succeed(*PADDLE)
    assert gm.get("dice") == promised
