"""What an operator sees of a real server."""

import socket
from contextlib import ExitStack

import psutil
import pytest

from tests.operations.support import metric
from tests.support.api import ADMIN_KEY, Client
from tests.support.exports import download, upload
from tests.support.postgres import execute
from tests.support.server import Server, wait_until
from tests.support.streams import listening

pytestmark = pytest.mark.faults

SEED, NOTE = "the-seed-of-this-campaign", "the-guide-lies"


def test_the_log_is_json_and_holds_no_secret_even_when_things_go_wrong(tmp_path, postgres_url):
    with Server(tmp_path, postgres_url) as server:
        gm = server.admin.new_campaign(seed=SEED)
        player = gm.new_player("mara")
        gm.post("timers", {"id": NOTE, "name": NOTE, "segments": 4, "visibility": "gm"})
        gm.post(f"timers/{NOTE}/tick", {"note": NOTE})
        ticket = player.post("journal/stream/ticket")["ticket"]
        with listening(server, Client(None, campaign=gm.campaign), ticket=ticket) as stream:
            stream.item()
        gm.refused("GET", f"/{gm.token}", params={"token": gm.token})
        upload(server.admin, download(gm), "copy")
        upgrade = "Connection: Upgrade\r\nUpgrade: websocket"
        for request in (f"GET /?ticket={ticket} HTTP/1.1\r\n{upgrade}", f"{gm.token} / HTTP/9"):
            with socket.create_connection(("127.0.0.1", server.port), 60) as peer:
                peer.sendall(f"{request}\r\n\r\n".encode())
                assert peer.recv(10) == b"HTTP/1.1 4"

        # Postgres's own message quotes the whole row, seed and all.
        execute(postgres_url, "ALTER TABLE campaigns ADD CHECK (seq < 0) NOT VALID")
        crashed = gm.send("PATCH", "", {"gm": {"notes": NOTE}})
        assert crashed.status_code == 500
        server.stop()

        for secret in (SEED, NOTE, ADMIN_KEY, gm.token, player.token, ticket):
            assert secret not in server.log + crashed.text
        assert "Pool" not in server.log
        id = crashed.headers["X-Request-Id"]
        request, crash = (line for line in server.log_lines if line.get("request_id") == id)
        assert (request["status"], request["campaign"]) == (500, gm.campaign)
        assert "CheckViolationError 23514" in [each["type"] for each in crash["error"]]


def test_any_worker_reports_for_all_and_a_dead_ones_streams_are_not_counted(tmp_path):
    with Server(tmp_path, workers=2) as server, ExitStack() as stack:
        wait_until(lambda: len(server.worker_pids) == 2)
        workers = [psutil.Process(pid) for pid in server.worker_pids]
        # With no connection kept, each request goes to a worker that is running.
        server.http.headers["Connection"] = "close"
        gm = server.admin.new_campaign()

        def streams_open():
            return metric(server.admin, "daymarch_open_streams")

        for worker in workers:
            worker.suspend()
            stack.enter_context(listening(server, gm))
            worker.resume()
        with listening(server, gm):
            wait_until(lambda: streams_open() == 3)
        wait_until(lambda: streams_open() == 2)
        workers[0].kill()
        wait_until(lambda: streams_open() == 1)
        route = "/v1/campaigns/{campaign}/journal/stream"
        assert metric(server.admin, "daymarch_requests_total", route=route) == 3


@pytest.mark.parametrize(("trusted", "address"), [(None, "192.0.2.7"), ("10.0.0.1", "127.0.0.1")])
def test_only_a_trusted_proxy_may_say_who_is_calling(tmp_path, trusted, address):
    proxies = {"FORWARDED_ALLOW_IPS": trusted} if trusted else {}
    with Server(tmp_path, **proxies) as server:
        server.http.get("/v1/me", headers={"X-Forwarded-For": "192.0.2.66, 192.0.2.7"})
        assert wait_until(lambda: server.log_lines[-1].get("address")) == address
