"""Tells a database that is away or overloaded from a fault of ours, and outlasts it."""

from time import monotonic
from typing import Any, NamedTuple, cast

from sqlalchemy import AsyncAdaptedQueuePool, PoolProxiedConnection, event, exc
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.util import await_

# A connection is trusted for so long after a checkout. A ping before every use would add a round
# trip to each command.
_TRUSTED_SECONDS = 1
_PING_SECONDS = 2


class UnusableDatabase(Exception):
    """Its message tells the operator what to change."""


class DatabaseAway(Exception):
    """Trying again later may work. It is no `Refusal`: a commit may have gone through unheard."""


class DatabaseBusy(DatabaseAway):
    """Every connection of the pool stayed in use, or the campaign's turn did not come."""


class ConnectionPool(AsyncAdaptedQueuePool):
    # Under this module's name, its messages would pass for ours and be logged with their values.
    _sqla_logger_namespace = "sqlalchemy.pool"

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.outage_at = 0.0
        """Every connection from before this time is made afresh."""
        self._spares: list[PoolProxiedConnection] = []
        self._waiting = 0

    def keep_as_spare(self, connection: PoolProxiedConnection) -> None:
        """Gives it back, but lets the next command have it without the cost of a checkout."""
        if self._waiting:
            connection.close()
        else:
            self._spares.append(connection)

    def take_spare(self) -> PoolProxiedConnection | None:
        trusted_from = max(self.outage_at, monotonic() - _TRUSTED_SECONDS)
        while self._spares:
            spare = self._spares.pop()
            driver: Any = spare.driver_connection
            if spare.info["checked_out"] > trusted_from and not driver.is_closed():
                return spare
            spare.close()
        return None

    def dispose(self) -> None:
        self._check_in_spares()
        super().dispose()

    def _check_in_spares(self) -> None:
        while self._spares:
            self._spares.pop().close()

    def connect(self) -> PoolProxiedConnection:
        self._check_in_spares()
        self._waiting += 1
        try:
            return super().connect()
        except exc.TimeoutError as error:
            raise DatabaseBusy from error
        except DatabaseAway:
            raise
        except Exception as error:
            raise DatabaseAway from error
        finally:
            self._waiting -= 1


def pool_of(engine: AsyncEngine) -> ConnectionPool:
    return cast(ConnectionPool, engine.pool)


class OutageCodes(NamedTuple):
    """The driver's errors carry a code in `attribute`. Those of an outage start with a prefix."""

    attribute: str
    prefixes: tuple[str, ...]

    def match(self, error: Exception) -> bool:
        code: str = getattr(error, self.attribute, None) or ""
        return isinstance(error, OSError) or code.startswith(self.prefixes)


def report_outages(engine: AsyncEngine, codes: OutageCodes) -> None:
    @event.listens_for(engine.sync_engine, "handle_error")
    def translate(context: ExceptionContext) -> None:
        error = context.original_exception
        if not isinstance(error, Exception):
            return  # A cancellation.
        if context.is_disconnect or codes.match(error):
            # After a failover, even a connection that still answers may lead to the wrong server.
            context.is_disconnect = context.invalidate_pool_on_disconnect = True
            pool_of(engine).outage_at = monotonic()
            raise DatabaseAway from error


def replace_stale_connections(engine: AsyncEngine) -> None:
    """For asyncpg. The pool answers these errors by connecting afresh, unseen by the request."""

    @event.listens_for(engine.sync_engine, "checkout")
    def check(connection: Any, entry: ConnectionPoolEntry, _: object) -> None:
        driver, now = connection.driver_connection, monotonic()
        last, entry.info["checked_out"] = entry.info.get("checked_out", now), now
        if driver.is_closed() or last < pool_of(engine).outage_at:
            raise exc.InvalidatePoolError
        if now - last > _TRUSTED_SECONDS:
            try:
                await_(driver.execute("SELECT 1", timeout=_PING_SECONDS))
            except Exception as error:
                driver.terminate()
                raise exc.InvalidatePoolError from error
