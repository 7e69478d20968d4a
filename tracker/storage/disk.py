"""Reading and writing whole files without ever leaving half of one."""

import glob
import os
import secrets
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.errors import Refusal

MEGABYTE = 1_000_000
_HELD = "another program has it open. Close it there and try again"
_ACCESS_DENIED, _SHARING_VIOLATION, _LOCK_VIOLATION = 5, 32, 33
"""Windows' numbers for its errors."""


def why(error: OSError) -> str:
    code = getattr(error, "winerror", None)
    if code in (_SHARING_VIOLATION, _LOCK_VIOLATION):
        return _HELD
    if code == _ACCESS_DENIED and error.filename2:  # All that Windows says of replacing an open file.
        return "another program has it open, or you may not replace it. Close it there and try again"
    return (error.strerror or str(error)).rstrip(".")


def exists(path: Path) -> bool:
    """False also where we may not look."""
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises in that case


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {why(error)}.") from None


def read_bytes(path: Path, limit: int) -> bytes:
    """A file that is too large is refused before it is read."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal("it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not an ordinary file")
        if status.st_size > limit:
            raise Refusal(f"it is larger than {limit // MEGABYTE} MB")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(why(error)) from None


def write_safely(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of `data`, or is as it was."""
    try:
        _write(Path(os.path.realpath(path)), data)
    except FileNotFoundError:
        raise Refusal(f"Cannot save {path.name}: the folder {path.parent} is not there.") from None
    except OSError as error:
        raise Refusal(f"Cannot save {path.name}: {why(error)}.") from None


def _write(target: Path, data: bytes) -> None:
    mode = None
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode is not None and not stat.S_ISREG(mode):
        raise OSError("that is not an ordinary file")
    # Replacing a file needs no right to write to it, so that has to be asked.
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError("the file is read-only")
    with scratch_file(target) as temporary:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        if mode is not None:
            temporary.chmod(stat.S_IMODE(mode))
        _replace(temporary, target)
    if sys.platform != "win32":
        with suppress(OSError):  # Some network file systems cannot sync a folder; the file itself is safe.
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                _sync(folder)
            finally:
                os.close(folder)


@contextmanager
def scratch_file(target: Path) -> Iterator[Path]:
    """A free name beside `target`. Whatever is left under it is removed, now or after a kill."""
    remove_scratch_files(target)
    scratch = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def remove_scratch_files(target: Path) -> None:
    with suppress(OSError):
        for leftover in target.parent.glob(f".{glob.escape(target.name[:40])}.{'[0-9a-f]' * 8}.tmp*"):
            leftover.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # Its fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _replace(temporary: Path, target: Path) -> None:
    # On Windows a virus scanner or sync client may hold the file for a moment.
    for pause in (0.05, 0.1, 0.2, 0.4) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(pause)
    temporary.replace(target)


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, under a name that no earlier one has."""
    aside = path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")
    path.rename(aside)
    return aside


def backup_path(path: Path, version: int) -> Path:
    """Where a store is kept as it was before an upgrade."""
    return path.with_name(f"{path.name}.version-{version}")
