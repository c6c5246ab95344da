"""Resolving corpora on Ray Data. `BatchResolver` is public; the other modules serve `aforesaid batch`."""

from aforesaid.errors import MissingExtraError

try:
    import pyarrow  # noqa: F401
    import ray.data  # noqa: F401
except ImportError as error:
    raise MissingExtraError.of("ray", error) from error

from aforesaid.integrations.ray.columns import BatchResolver

__all__ = ["BatchResolver"]
