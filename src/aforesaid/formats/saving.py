"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from aforesaid.errors import InputError


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A UTF-8 stream whose content takes the place of `path` only if the block ends well."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
            with _open(Path(path), "w") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
        try:
            with _open(draft, "x") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror or error})") from error


def _open(path: Path, mode: str) -> TextIO:
    # A lone surrogate has no UTF-8 form. Its escape is also what JSON reads back as the same character.
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")  # type: ignore[return-value]
