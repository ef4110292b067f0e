"""A command leaves its connection to the next, unless that would hold anyone up or be unsafe."""

import asyncio
from contextlib import closing
from time import monotonic

import pytest
from sqlalchemy import event, text

from daymarch_service.base.settings import Settings
from daymarch_service.storage import outages
from daymarch_service.storage.dialects import open_database
from daymarch_service.storage.outages import pool_of

pytestmark = pytest.mark.xdist_group("spare_connections")

WHO = "SELECT pg_backend_pid()"


@pytest.fixture
def with_one_connection(shared_url, monkeypatch):
    monkeypatch.setattr(outages, "_TRUSTED_SECONDS", 600)

    def run(test):
        async def opened():
            settings = Settings(database_url=shared_url, database_connections=1)
            async with open_database(settings) as database:
                return await test(database)

        return asyncio.run(opened())

    return run


async def command(database):
    with closing(await database.open_autocommit()) as connection:
        return (await connection.exec_driver_sql(WHO, ())).scalar_one()


async def read(database):
    async with database.reader.begin() as connection:
        return await connection.scalar(text(WHO))


def test_commands_in_a_row_share_one_checkout(with_one_connection):
    async def checkouts(database):
        made = []
        event.listen(database.writer.sync_engine, "checkout", lambda *_: made.append(1))
        for _ in range(3):
            await command(database)
        return len(made)

    assert with_one_connection(checkouts) == 1


def test_a_reader_gets_the_spare_whether_it_comes_later_or_is_waiting(with_one_connection):
    async def backends(database):
        found = [await command(database), await read(database)]
        return found + await asyncio.gather(command(database), read(database), command(database))

    assert len(set(with_one_connection(backends))) == 1


def test_a_spare_from_before_an_outage_is_made_afresh(with_one_connection):
    async def backends(database):
        before = await command(database)
        pool_of(database.writer).outage_at = monotonic()
        return before, await command(database)

    before, after = with_one_connection(backends)
    assert before != after


def test_a_spare_that_has_lain_long_is_tried_before_it_is_used(with_one_connection, monkeypatch):
    async def backends(database):
        before = await command(database)
        monkeypatch.setattr(outages, "_TRUSTED_SECONDS", 0)
        assert pool_of(database.writer).take_spare() is None
        return before, await command(database)

    before, after = with_one_connection(backends)
    assert before == after
