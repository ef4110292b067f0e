"""Queues a worker's requests by campaign, so that those who wait hold no connection."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary

from daymarch_service.storage.outages import DatabaseBusy


class CampaignQueue:
    """It only spares the pool. The campaign's row lock is what keeps commands apart."""

    def __init__(self, timeout: float, at_once: int = 1) -> None:
        self._at_once = at_once
        self._timeout = timeout
        self._queues = WeakValueDictionary[str, _Queue]()

    @property
    def serves_several(self) -> bool:
        """Whether requests to more than one campaign are under way."""
        return len(self._queues) > 1

    def at(self, campaign: str) -> AbstractAsyncContextManager[None]:
        if (queue := self._queues.get(campaign)) is None:
            queue = self._queues[campaign] = _Queue(self._at_once, self._timeout)
        return queue


class _Queue(asyncio.Semaphore):
    def __init__(self, at_once: int, timeout: float) -> None:
        super().__init__(at_once)
        self._timeout = timeout

    async def __aenter__(self) -> None:
        try:
            async with asyncio.timeout(self._timeout) if self.locked() else nullcontext():
                await self.acquire()
        except TimeoutError as error:
            raise DatabaseBusy from error
