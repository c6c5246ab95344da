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
        if _is_stream(Path(path)):
            with _open(Path(path), "a") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):  # replacing it would need no permission
            raise PermissionError("it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
        try:
            with _open(draft, "x") as stream:
                if target.exists():  # at once, so that a private file's draft is private too
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror or error})") from error


def _is_stream(path: Path) -> bool:
    """A device or a pipe cannot be replaced, and a file behind standard output is the shell's to keep."""
    is_descriptor = path.as_posix().startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/"))
    return is_descriptor or (path.exists() and not path.is_file())


def _open(path: Path, mode: str) -> TextIO:
    # A lone surrogate has no UTF-8 form. Its escape is also what JSON reads back as the same character.
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")  # type: ignore[return-value]
