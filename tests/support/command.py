"""Running `tavla` as a user does: in the test's process, or where that matters in its own."""

import contextlib
import io
import os
import subprocess
import sys
from unittest import mock

import pytest

from tavla.cli.main import main
from tavla.server.common.log import log

TAVLA = (sys.executable, "-m", "tavla")
UTF_8 = {"LC_ALL": "C.UTF-8", "PYTHONUTF8": "1"}


def tavla(*arguments, typed="", cwd=".", **environment):
    """Run a command in this process. It borrows the process's streams, so only one at a time."""
    argv = ["tavla", *map(str, arguments)]
    stdin, stdout, stderr = (
        io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
        for text in (typed, "", "")
    )
    streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
    with (
        mock.patch.multiple(sys, argv=argv, path=list(sys.path), **streams),
        mock.patch.dict(os.environ, UTF_8 | environment),
        mock.patch.object(log, "handlers", list(log.handlers)),
        contextlib.chdir(cwd),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    printed = (stream.buffer.getvalue().decode() for stream in (stdout, stderr))
    return subprocess.CompletedProcess(argv, ending.value.code or 0, *printed)


def run_process(*arguments, typed="", command=TAVLA, cwd=None, **environment):
    """The same in a process of its own, or with another `command` in the place of `tavla`."""
    return subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | UTF_8 | environment,
        cwd=cwd,
        timeout=400,
    )


def python(*arguments, **options):
    return run_process(*arguments, command=[sys.executable], **options)


def start_tavla(*arguments, **environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*TAVLA, *map(str, arguments)]
    return subprocess.Popen(
        command, encoding="utf-8", env=os.environ | UTF_8 | environment, **pipes
    )
