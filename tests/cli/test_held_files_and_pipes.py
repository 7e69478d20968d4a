import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tracker.cli.main import _is_closed_pipe
from tracker.errors import Refusal
from tracker.storage import disk


@pytest.mark.parametrize("code", [5, 32, 33])
def test_a_file_that_is_held_on_windows_is_left_whole(tmp_path, monkeypatch, code):
    def held(source, target):
        error = PermissionError(errno.EACCES, "Access is denied", source, None, target)
        error.winerror = code
        raise error

    (folder := tmp_path / "fights").mkdir()
    (file := folder / "a.encounter").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held)
    with pytest.raises(Refusal, match="another program has it open"):
        disk.write_safely(file, b"new")
    assert (list(folder.iterdir()), file.read_bytes()) == ([file], b"old")


def test_windows_calls_a_closed_pipe_an_invalid_argument():
    assert _is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"), "win32")
    assert not _is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b"), "win32")
    assert not _is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"), "linux")


def test_help_is_quiet_when_nobody_reads_it():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "tracker", "--help"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert done.stderr == b""
