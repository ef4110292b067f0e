"""All that differs between Postgres and SQLite."""

import asyncio
import logging
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any, Self

import asyncpg
import orjson
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    String,
    Table,
    any_,
    event,
    func,
    literal,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.sql import Executable
from sqlalchemy.util import await_

from daymarch_service.base.settings import Settings
from daymarch_service.storage.direct import DbConnection, DirectConnection, direct_transaction
from daymarch_service.storage.outages import (
    ConnectionPool,
    OutageCodes,
    UnusableDatabase,
    replace_stale_connections,
    report_outages,
)
from daymarch_service.storage.postgres_sessions import SessionSettings
from daymarch_service.storage.postgres_url import PostgresUrl, read_postgres_url
from daymarch_service.storage.writes import Write, as_one_statement

# Ordered by code point on both databases, whatever the server's locale.
BYTEWISE_TEXT = String().with_variant(String(collation="C"), "postgresql")

# Records are JSON text already, and must come back to the letter.
_JSON_AS_TEXT: dict[str, Any] = {"json_serializer": str, "json_deserializer": str}
_MIGRATION_LOCK = 0x6461796D
_LONGEST_MIGRATION_SECONDS = 600
_CLOSE_SECONDS = 2
# Connection trouble, read-only after a failover, a deadlock, out of resources, a lock not
# given in time, stopped by an operator, and a failing disk.
_POSTGRES_OUTAGES = OutageCodes("sqlstate", ("08", "25006", "40", "53", "55P03", "57", "58"))
_SQLITE_OUTAGES = OutageCodes(
    "sqlite_errorname", ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")
)
STATEMENT_ERRORS = (DBAPIError, asyncpg.PostgresError)

log = logging.getLogger(__name__)


class Database(ABC):
    writer: AsyncEngine
    """Its transactions may lock a campaign."""
    reader: AsyncEngine
    """Each of its transactions sees one moment."""

    def commanding(self) -> AbstractAsyncContextManager[DbConnection]:
        """The quickest kind of writer's transaction."""
        return self.writer.begin()

    async def open_autocommit(self) -> DirectConnection | None:
        """A connection on which each statement commits by itself, where that saves round trips."""
        return None

    @abstractmethod
    async def write(self, connection: DbConnection, writes: Sequence[Write]) -> None:
        """No two of the writes may be to one table."""

    @abstractmethod
    def among(self, column: Any, texts: Collection[str]) -> ColumnElement[bool]:
        """As one parameter, so that any number of texts make the same statement."""

    @abstractmethod
    def lock_for_migration(self, connection: Connection) -> None: ...

    @abstractmethod
    def check_encoding(self, connection: Connection) -> None: ...

    async def close(self) -> None:
        await self.writer.dispose()
        await self.reader.dispose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class Postgres(Database):
    def __init__(self, url: PostgresUrl, connections: int, timeout: int, migrating: bool) -> None:
        # asyncpg reads the URL itself, so that libpq's options, such as sslmode, work.
        self.writer = create_async_engine(
            "postgresql+asyncpg://",
            connect_args={
                "dsn": url.dsn,
                "timeout": url.connect_timeout or timeout,
                "command_timeout": None if migrating else timeout,
            },
            poolclass=ConnectionPool,
            pool_size=connections,
            pool_timeout=timeout,
            pool_use_lifo=True,  # The one used last needs no ping, and has its statements prepared.
            max_overflow=0,
            hide_parameters=True,
            # Alembic reads the catalogue as parsed JSON.
            **({} if migrating else _JSON_AS_TEXT),
        )
        self.reader = self.writer.execution_options(isolation_level="REPEATABLE READ")
        replace_stale_connections(self.writer)
        report_outages(self.writer, _POSTGRES_OUTAGES)

        # Else a worker that froze or was cut off would hold its campaign until TCP gave up.
        settings = {"idle_in_transaction_session_timeout": f"{3 * timeout}s"}
        if not migrating:
            # Else the backend of a command that gave up would wait on, and fill a slot.
            settings["lock_timeout"] = f"{timeout}s"
            event.listen(self.writer.sync_engine, "connect", _pass_json_as_text)
        self._settings = SessionSettings(self.writer, settings, timeout)

    async def close(self) -> None:
        with suppress(TimeoutError):  # A database that hangs never acknowledges it.
            await asyncio.wait_for(super().close(), _CLOSE_SECONDS)

    def commanding(self) -> AbstractAsyncContextManager[DbConnection]:
        return direct_transaction(self.writer, _POSTGRES_OUTAGES, self._settings)

    async def open_autocommit(self) -> DirectConnection | None:
        connection = DirectConnection(self.writer, _POSTGRES_OUTAGES)
        if not self._settings.has_connected:
            await connection.open()
        if not self._settings.for_transaction:
            return connection
        connection.close()  # Behind a pooler, the time limits hold only within a transaction.
        return None

    async def write(self, connection: DbConnection, writes: Sequence[Write]) -> None:
        # A round trip costs the worker more than the rules do.
        await connection.exec_driver_sql(*as_one_statement(writes))

    def among(self, column: Any, texts: Collection[str]) -> ColumnElement[bool]:
        found: ColumnElement[bool] = column == any_(literal(list(texts), postgresql.ARRAY(String)))
        return found

    def lock_for_migration(self, connection: Connection) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))

    def check_encoding(self, connection: Connection) -> None:
        encoding = connection.scalar(select(func.current_setting("server_encoding")))
        if encoding not in ("UTF8", "SQL_ASCII"):  # The latter stores any bytes as they come.
            raise UnusableDatabase(
                f"Its encoding, {encoding}, cannot hold every name. Create one with `-E UTF8`."
            )


class Sqlite(Database):
    def __init__(self, path: Path, timeout: int) -> None:
        # SQLite ignores FOR UPDATE, so a writer takes the whole file from its first statement.
        self.writer = self._engine(path, "BEGIN IMMEDIATE", timeout, connections=1)
        self.reader = self._engine(path, "BEGIN", timeout, connections=4)

    async def write(self, connection: DbConnection, writes: Sequence[Write]) -> None:
        assert isinstance(connection, AsyncConnection)
        for how, table, rows in writes:
            if how == "update":
                for row in rows:
                    same = (key == row[key.name] for key in table.primary_key)
                    values = {name: row[name] for name in row if not table.c[name].primary_key}
                    await connection.execute(table.update().where(*same), values)
            else:
                await connection.execute(_sqlite_insert(table, how == "upsert"), rows)

    def among(self, column: Any, texts: Collection[str]) -> ColumnElement[bool]:
        each = func.json_each(orjson.dumps(list(texts)).decode()).table_valued("value")
        found: ColumnElement[bool] = column.in_(select(each.c.value))
        return found

    def lock_for_migration(self, connection: Connection) -> None:
        """The writer's transaction already excludes all others."""

    def check_encoding(self, connection: Connection) -> None:
        """SQLite has none but Unicode."""

    @staticmethod
    def _engine(path: Path, begin: str, timeout: int, connections: int) -> AsyncEngine:
        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            connect_args={"timeout": timeout, "isolation_level": None},
            poolclass=ConnectionPool,
            pool_timeout=timeout,
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,
            **_JSON_AS_TEXT,
        )

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _: object) -> None:
            _switch_to_wal(connection, timeout)
            for pragma in ("synchronous = FULL", "foreign_keys = ON"):
                connection.cursor().execute(f"PRAGMA {pragma}")

        @event.listens_for(engine.sync_engine, "begin")
        def start(connection: Connection) -> None:
            connection.exec_driver_sql(begin)

        report_outages(engine, _SQLITE_OUTAGES)
        return engine


def _pass_json_as_text(connection: Any, _: object) -> None:
    """asyncpg's own codec does so, with no call into Python."""
    await_(connection.driver_connection.reset_type_codec("json", schema="pg_catalog"))


@cache
def _sqlite_insert(table: Table, or_update: bool) -> Executable:
    insert = sqlite.insert(table)
    if not or_update:
        return insert
    changed = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)


def _switch_to_wal(connection: Any, timeout: int) -> None:
    """Of two that open a new file at once, SQLite refuses one here without waiting."""
    deadline = monotonic() + timeout
    while True:
        try:
            connection.cursor().execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or monotonic() > deadline:
                raise
        await_(asyncio.sleep(0.05))


def open_database(settings: Settings, migrating: bool = False) -> Database:
    """When `migrating`, a statement may take any time."""
    if settings.database_url is None:
        timeout = _LONGEST_MIGRATION_SECONDS if migrating else settings.database_timeout
        return Sqlite(settings.sqlite_file(), timeout)
    url = read_postgres_url(settings.database_url.get_secret_value())
    if url.warning and not migrating:
        log.warning(url.warning)
    return Postgres(url, settings.database_connections, settings.database_timeout, migrating)
