"""Notices when an async source falls silent, without disturbing it."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager
from types import EllipsisType


@asynccontextmanager
async def with_pauses(
    pieces: AsyncIterable[str], timeout: float
) -> AsyncIterator[AsyncIterator[str | EllipsisType]]:
    """Give the pieces, with `...` wherever none has come for `timeout` seconds.

    One task reads them all. A timeout on each read would cancel the source, and a task for each would
    break a source that holds a timeout or a task group of its own.
    """
    if not timeout > 0:
        raise ValueError(f"timeout must be above 0, not {timeout}")
    queue: asyncio.Queue[str] = asyncio.Queue(maxsize=1)

    async def read() -> None:
        async for piece in pieces:
            await queue.put(piece)

    async def relay() -> AsyncIterator[str | EllipsisType]:
        while not (reader.done() and queue.empty()):
            getter = asyncio.ensure_future(queue.get())
            try:
                either = (getter, reader)
                if not (await asyncio.wait(either, timeout=timeout, return_when=asyncio.FIRST_COMPLETED))[0]:
                    yield ...
                    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
                if getter.done() or not queue.empty():
                    yield await getter
            finally:
                getter.cancel()
        await reader

    reader = asyncio.ensure_future(read())
    try:
        yield relay()
    finally:
        reader.cancel()
        await asyncio.wait([reader])
