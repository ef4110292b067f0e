"""The network to Postgres fails, at every point of a command."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest

from tests.operations.support import stored_rows, visitor
from tests.sixth_ruleset.raft import RAFT
from tests.support.api import app_in_process
from tests.support.postgres import execute
from tests.support.relay import relay_to
from tests.support.server import wait_until

pytestmark = pytest.mark.xdist_group("outages")

TIMER = ("POST", "timers", {"name": "Cult", "segments": 8})
KEY = {"Idempotency-Key": "again"}


@pytest.fixture(scope="module")
def relay(shared_url):
    with relay_to(shared_url) as relay:
        yield relay


@pytest.fixture(scope="module")
def admin(relay, tmp_path_factory):
    with app_in_process([RAFT], tmp_path_factory.mktemp("data"), relay.url) as admin:
        yield admin


@pytest.fixture(autouse=True)
def mend(request):
    yield
    if "relay" in request.fixturenames:
        relay = request.getfixturevalue("relay")
        relay.down = relay.cut_after_delivery = False
        relay.cut_when = lambda message: False


def assert_unavailable(answer, code="database_unavailable"):
    assert (answer.status_code, answer.json()["code"]) == (503, code)
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.headers["Retry-After"] == "2"


@pytest.mark.parametrize("delivered", [False, True], ids=["message lost", "answer lost"])
def test_a_cut_at_each_message_in_turn_leaves_the_command_undone_or_whole(
    admin, gm, relay, delivered
):
    relay.cut_after_delivery = delivered
    for step in count(1):
        before, sent = stored_rows(admin, gm.campaign), count(1)
        relay.cut_when = lambda message, step=step, sent=sent: next(sent) == step
        answer = gm.send(*TIMER, headers=KEY)
        relay.cut_when = lambda message: False
        if answer.is_error:
            assert_unavailable(answer)
        if stored_rows(admin, gm.campaign) != before:
            break
    assert gm.items("journal", after=2) == [gm.succeed(*TIMER, headers=KEY)]
    assert [timer["id"] for timer in gm.items("timers")] == ["cult"]


@pytest.mark.parametrize("delivered", [False, True], ids=["commit lost", "answer lost"])
@pytest.mark.parametrize(
    ("command", "commit"),
    [(TIMER, b"Cult"), (("DELETE", "characters/tom"), b"COMMIT;")],
    ids=["in one statement", "in a transaction"],
)
def test_a_retry_settles_a_commit_whose_fate_is_unknown(gm, relay, delivered, command, commit):
    relay.cut_after_delivery, relay.cut_when = delivered, lambda message: commit in message
    assert_unavailable(gm.send(*command, headers=KEY))
    relay.cut_when = lambda message: False
    wait_until(lambda: gm.get("snapshot")["seq"] == 2 + delivered)
    assert gm.succeed(*command, headers=KEY)["entry"]["seq"] == gm.get("snapshot")["seq"] == 3


def test_a_command_whose_save_was_lost_is_no_part_of_the_next(gm, relay):
    gm.post("expeditions", {"name": "River", "ruleset": "raft", "members": ["mara", "tom"]})
    relay.cut_when = lambda message: b"Rapids" in message
    assert_unavailable(gm.send("PATCH", "expeditions/river", {"name": "Rapids"}))
    relay.cut_when = lambda message: False
    item = gm.put("expeditions/river/orders/mara", {"kind": "raft.paddle"})
    assert (item["entry"]["seq"], item["changed"]["expeditions"][0]["name"]) == (4, "River")


def test_while_it_is_away_all_that_needs_it_is_503_and_then_all_is_well(admin, gm, relay):
    relay.down = True
    for path in ("snapshot", "export", "journal/stream", "journal?limit=0", "/v1/me", "/readyz"):
        assert_unavailable(gm.send("GET", path))
    assert_unavailable(gm.send(*TIMER))
    assert_unavailable(admin.send("POST", "/v1/campaigns", {"name": "Later"}))
    for path in ("/healthz", "/v1/rulesets", "/metrics", "/table"):
        assert admin.send("GET", path).status_code == 200
    visitor(admin).post("/v1/dice/roll", {"formula": "1d6"})
    relay.down = False
    gm.get("/readyz")
    assert gm.succeed(*TIMER)["entry"]["seq"] == 3


def test_a_primary_that_became_read_only_is_an_outage(admin, gm, shared_url):
    name = shared_url.rpartition("/")[2]

    def set_read_only(value):
        server = shared_url.rpartition("/")[0] + "/postgres"
        execute(server, f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")

    set_read_only("on")
    admin.portal.call(admin.app.state.service.database.writer.dispose)
    try:
        assert_unavailable(gm.send(*TIMER))
    finally:
        set_read_only("off")
    assert gm.succeed(*TIMER)["entry"]["seq"] == 3


def test_a_server_is_not_ready_once_another_has_migrated_past_it(admin, shared_url):
    ((current,),) = execute(shared_url, "SELECT version_num FROM alembic_version")
    execute(shared_url, "UPDATE alembic_version SET version_num = '9999'")
    assert_unavailable(admin.send("GET", "/readyz"), "wrong_schema")
    execute(shared_url, f"UPDATE alembic_version SET version_num = '{current}'")
    admin.get("/readyz")


def test_writes_to_a_locked_sqlite_file_are_503_and_reads_go_on(tmp_path):
    with app_in_process([RAFT], tmp_path, database_timeout=1) as admin:
        gm = admin.new_campaign()
        with closing(sqlite3.connect(tmp_path / "daymarch.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            with ThreadPoolExecutor(3) as pool:
                answers = list(pool.map(lambda _: gm.send(*TIMER), range(3)))
            assert gm.get("snapshot")["seq"] == 2
        for answer in answers:
            assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
            assert answer.json()["code"] in ("database_unavailable", "database_busy")
        assert gm.succeed(*TIMER)["entry"]["seq"] == 3
