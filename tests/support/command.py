"""Running `tavla` as a user does."""

import os
import subprocess
import sys

TAVLA = (sys.executable, "-m", "tavla")
UTF_8 = {"LC_ALL": "C.UTF-8", "PYTHONUTF8": "1"}


def tavla(*arguments, typed="", command=TAVLA, cwd=None, **environment):
    return subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | UTF_8 | environment,
        cwd=cwd,
        timeout=400,
    )


def start_tavla(*arguments, **environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*TAVLA, *map(str, arguments)]
    return subprocess.Popen(
        command, encoding="utf-8", env=os.environ | UTF_8 | environment, **pipes
    )
