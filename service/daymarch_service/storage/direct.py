"""Runs a command's Core statements on asyncpg itself, over a connection from SQLAlchemy's pool.

SQLAlchemy's layers for connections, cursors and results took a quarter of a command's time.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing
from functools import lru_cache
from time import monotonic
from typing import Any, cast

import asyncpg
from sqlalchemy import ClauseElement, PoolProxiedConnection
from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine
from sqlalchemy.sql import Executable
from sqlalchemy.sql.compiler import SQLCompiler

from daymarch_service.storage.outages import DatabaseAway, OutageCodes, pool_of
from daymarch_service.storage.postgres_sessions import SessionSettings

_DIALECT = dialect()  # type: ignore[no-untyped-call]


class _Row(asyncpg.Record):  # type: ignore[misc]
    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        return self[name]


class Rows(list[Any]):
    """As much of SQLAlchemy's `Result` as the storage modules use."""

    def all(self) -> Sequence[Any]:
        return self

    def first(self) -> Any:
        return self[0] if self else None

    def scalar_one(self) -> Any:
        ((value,),) = self
        return value


class DirectConnection:
    """As much of `AsyncConnection` as the storage modules use."""

    def __init__(self, engine: AsyncEngine, outages: OutageCodes) -> None:
        self._engine = engine
        self._outages = outages
        self._pooled: PoolProxiedConnection | None = None
        self._driver: asyncpg.Connection = None

    async def open(self) -> None:
        """Takes it from the pool. Its first statement does so otherwise."""
        self._pooled = pool_of(self._engine).take_spare() or await self._engine.raw_connection()
        self._driver = self._pooled.driver_connection

    @property
    def is_in_transaction(self) -> bool:
        driver = self._driver
        return driver is not None and not driver.is_closed() and driver.is_in_transaction()

    def close(self) -> None:
        """Gives it back to the pool, or ends it if its transaction was cut off."""
        if self.is_in_transaction:
            self._driver.terminate()
        del self._driver  # It may be another request's from now on.
        if self._pooled is not None:
            pool_of(self._engine).keep_as_spare(self._pooled)

    async def execute(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Rows:
        compiled = _compiled(statement)
        if compiled.post_compile_params:
            expanded = compiled.construct_expanded_state(values)
            return await self.exec_driver_sql(expanded.statement, expanded.positional_parameters)
        named = compiled.construct_params(values)
        arguments = [named[name] for name in compiled.positiontup or ()]
        return await self.exec_driver_sql(compiled.string, arguments)

    async def scalar(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Any:
        rows = await self.execute(statement, values)
        return rows[0][0] if rows else None

    async def exec_driver_sql(self, sql: str, arguments: Sequence[object] | None = None) -> Rows:
        if self._driver is None:
            await self.open()
        try:
            if arguments is None:
                await self._driver.execute(sql)
                return Rows()
            return Rows(await self._driver.fetch(sql, *arguments, record_class=_Row))
        except asyncio.CancelledError:
            self._driver.terminate()
            raise
        except Exception as error:
            if self._driver.is_closed() or self._outages.match(error):
                self._driver.terminate()
                pool_of(self._engine).outage_at = monotonic()
                raise DatabaseAway from error
            raise


DbConnection = AsyncConnection | DirectConnection


@asynccontextmanager
async def direct_transaction(
    engine: AsyncEngine, outages: OutageCodes, settings: SessionSettings
) -> AsyncIterator[DirectConnection]:
    with closing(DirectConnection(engine, outages)) as connection:
        await connection.open()  # First, since that is how a pooler is met.
        try:
            await connection.exec_driver_sql(f"BEGIN;{settings.for_transaction}")
            yield connection
            await connection.exec_driver_sql("COMMIT;")
        except Exception:
            if connection.is_in_transaction:
                await connection.exec_driver_sql("ROLLBACK;")
            raise


@lru_cache(maxsize=256)
def _compiled(statement: ClauseElement) -> SQLCompiler:
    return cast(SQLCompiler, statement.compile(dialect=_DIALECT))
