"""The errors and warnings that aforesaid raises on purpose."""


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
        return cls(
            f"this needs the '{extra}' extra ({cause}). "
            f'In your clone of aforesaid, run: pip install ".[{extra}]"'
        )


def refuse_newer(version: object, newest: int, what: str) -> None:
    """For a stored thing whose format is from a later release."""
    if isinstance(version, int) and version > newest:
        raise InputError(f"{what} format {version} needs a newer aforesaid; this one reads {newest}")


class AforesaidWarning(UserWarning):
    """Something was done, but not quite as the caller may expect."""
