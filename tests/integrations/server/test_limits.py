import asyncio

import pytest

pytest.importorskip("fastapi")

import fastapi

from aforesaid.integrations.server.limits import WorkQueue


def test_no_work_is_done_for_a_client_that_has_gone():
    async def receive():
        return {"type": "http.disconnect"}

    queue, done = WorkQueue(1), []
    with pytest.raises(fastapi.HTTPException, match="gave up"):
        asyncio.run(queue.run(lambda: done.append(1), fastapi.Request({"type": "http"}, receive)))
    assert (done, queue.jobs) == ([], 0)
