"""The errors and warnings that aforesaid raises on purpose."""

import json
from contextlib import suppress


class AforesaidError(Exception):
    """The base of every error raised on purpose. Its message is one line, fit to show to a user."""


class InputError(AforesaidError, ValueError):
    """A text, file or argument that cannot be used."""


class ModelError(AforesaidError):
    """A model that cannot be found, opened or trained."""


class MissingExtraError(AforesaidError, ImportError):
    """A feature whose optional dependencies are not installed."""

    @classmethod
    def of(cls, extra: str, cause: ImportError) -> "MissingExtraError":
        return cls(f"this needs the '{extra}' extra ({cause}). {_how_to_install(extra)}")


def _how_to_install(extra: str) -> str:
    """The project is not on PyPI, so the command must name the source that this copy came from."""
    from importlib import metadata  # slow to import

    with suppress(metadata.PackageNotFoundError, KeyError, ValueError):
        source = json.loads(metadata.distribution("aforesaid").read_text("direct_url.json") or "{}")
        url = source["url"]
        if vcs := source.get("vcs_info"):
            url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
        if "dir_info" not in source:
            return f'Run: pip install "aforesaid[{extra}] @ {url}"'
    return f'In your clone of aforesaid, run: pip install ".[{extra}]"'


def refuse_newer(version: object, newest: int, what: str) -> None:
    """For a stored thing whose format is from a later release."""
    if isinstance(version, int) and version > newest:
        raise InputError(f"{what} format {version} needs a newer aforesaid; this one reads {newest}")


class AforesaidWarning(UserWarning):
    """Something was done, but not quite as the caller may expect."""
