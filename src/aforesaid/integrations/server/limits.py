"""What keeps the server's memory and waiting times bounded."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from fastapi import HTTPException, Request
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

T = TypeVar("T")


class SizeLimit:
    """Middleware that stops reading a request once it is too large, whether or not it states its length."""

    def __init__(self, app: ASGIApp, max_bytes: int) -> None:
        self._app = app
        self._max_bytes = max_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def limited() -> Message:
            nonlocal received
            stated = Headers(scope=scope).get("content-length", "")
            self._check(int(stated) if stated.isdecimal() else 0)
            message = await receive()
            received += len(message.get("body", b""))
            self._check(received)
            return message

        await self._app(scope, limited if scope["type"] == "http" else receive, send)

    def _check(self, size: int) -> None:
        if size > self._max_bytes:
            raise HTTPException(413, f"the request is over the limit of {self._max_bytes:,} bytes")


class WorkQueue:
    """Runs jobs in order, off the event loop. One runs at a time, because the model uses every core."""

    def __init__(self, size: int) -> None:
        self.jobs = 0  # running or waiting
        self._size = size
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], T], request: Request) -> T:
        if self.jobs > self._size:
            raise HTTPException(503, "the queue is full; try again shortly", {"Retry-After": "1"})
        self.jobs += 1
        try:
            async with self._turn:
                if await request.is_disconnected():
                    raise HTTPException(408, "the client gave up waiting")
                return await asyncio.to_thread(job)
        finally:
            self.jobs -= 1
