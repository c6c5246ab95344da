"""Resolving and rewriting over HTTP."""

import socket

from aforesaid.errors import MissingExtraError

try:
    import fastapi
    import uvicorn
except ImportError as error:
    raise MissingExtraError.of("serve", error) from error

from aforesaid.integrations.server.app import create_app

__all__ = ["create_app"]


def serve(app: fastapi.FastAPI, listener: socket.socket) -> None:
    """Answer requests until the process is told to stop."""
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
