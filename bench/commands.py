"""Uptime phases a second, side by side with a plain ORM endpoint, on Postgres with fsync on."""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain

import asyncpg
import uvloop

from bench.rig import CAMPAIGNS, PHASES, POOL_SIZE, Connection, Party, Request, cpu_seconds, verdict
from tests.support.postgres import Cluster, scratch_database
from tests.support.server import Server

CONNECTIONS = 32
ROUNDS = 15
TARGET, AIM = 1.2, 1.5
# Each is a number of connections, and a commit delay in milliseconds.
CASES = [(1, 0), (CONNECTIONS, 0), (CONNECTIONS, 5)]
SETTINGS = {
    "DAYMARCH_DATABASE_CONNECTIONS": str(POOL_SIZE),
    # No request reaches the limit and no campaign has a webhook, but their cost is counted.
    "DAYMARCH_RATE_LIMIT": "9999",
    "DAYMARCH_SEND_WEBHOOKS": "true",
}


class PlainServer(Server):
    def command(self):
        uvicorn = [sys.executable, "-m", "uvicorn", "bench.plain:app"]
        return [*uvicorn, "--port", str(self.port), "--no-access-log"]


@dataclass
class Tally:
    """Of one round, in which each campaign plays a day."""

    requests: int = 0
    seconds: float = 0
    cpu: float = 0

    @property
    def rate(self) -> float:
        return self.requests / self.seconds


class Crowd:
    def __init__(self, server: Server, size: int) -> None:
        self.server, self.size = server, size

    async def send(self, requests: list[Request], tally: Tally | None = None) -> list[bytes]:
        """Each connection takes the next request as soon as it is free."""
        connections = [await Connection.to(self.server.port) for _ in range(self.size)]
        waiting, answers = iter(enumerate(requests)), [b""] * len(requests)

        async def work(connection: Connection) -> None:
            for index, request in waiting:
                answers[index] = await connection.send(request)
            connection.close()

        started, cpu = time.perf_counter(), cpu_seconds(self.server)
        await asyncio.gather(*map(work, connections))
        if tally is not None:
            tally.requests += len(requests)
            tally.seconds += time.perf_counter() - started
            tally.cpu += cpu_seconds(self.server) - cpu
        return answers


async def play_round(ours: Crowd, plain: Crowd, parties: list[Party]) -> tuple[Tally, Tally]:
    """The servers take turns. Dawns and answers to decisions are left out of the time."""
    our_tally, plain_tally = Tally(), Tally()
    await ours.send([party.start_day() for party in parties])
    for phase in PHASES:
        items = await ours.send([party.resolve(phase) for party in parties], our_tally)
        await plain.send([Request(f"/games/{n}", body={}) for n in range(CAMPAIGNS)], plain_tally)
        await ours.send(list(chain.from_iterable(map(Party.answers, parties, items))))
    return our_tally, plain_tally


async def compare(ours: Crowd, plain: Crowd, parties: list[Party]) -> None:
    rounds = [await play_round(ours, plain, parties) for _ in range(ROUNDS)]
    for name, own in zip(("Daymarch", "plain"), zip(*rounds, strict=True), strict=True):
        rate = statistics.median(tally.rate for tally in own)
        cpu_ms = statistics.median(tally.cpu / tally.requests * 1000 for tally in own)
        print(f"  {name:8} {rate:4.0f} requests a second, {cpu_ms:.2f} ms of its CPU for each")
    ratios = [our.rate / their.rate for our, their in rounds]
    ratio = statistics.median(ratios)
    print(
        f"  {ratio:.2f} times the plain rate, with rounds from {min(ratios):.2f} to {max(ratios):.2f}"
        f" {verdict(ratio, at_least=TARGET)}; the aim is {AIM}"
    )


async def measure(cluster_url: str, ours: Server, plain: Server) -> None:
    parties = [Party(ours.admin.new_campaign(())) for _ in range(CAMPAIGNS)]
    # Fills the pools and statement caches.
    await play_round(Crowd(ours, CONNECTIONS), Crowd(plain, CONNECTIONS), parties)
    postgres = await asyncpg.connect(cluster_url)
    for size, delay in CASES:
        print(f"Resolving phases, {size} at once, {CAMPAIGNS} campaigns, {delay} ms commit delay")
        await postgres.execute(f"ALTER SYSTEM SET commit_delay = {delay * 1000}")
        await postgres.execute("SELECT pg_reload_conf()")
        await compare(Crowd(ours, size), Crowd(plain, size), parties)
    await postgres.close()


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster(fsync="on", commit_siblings=0))
        our_url, plain_url = (stack.enter_context(scratch_database(cluster.url)) for _ in "ab")
        ours = stack.enter_context(Server(folder, our_url, **SETTINGS))
        plain = stack.enter_context(PlainServer(folder, plain_url))
        uvloop.run(measure(cluster.url, ours, plain))


if __name__ == "__main__":
    main()
