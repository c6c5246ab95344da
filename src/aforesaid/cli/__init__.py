"""The `aforesaid` command."""

from aforesaid.cli.app import main

__all__ = ["main"]
