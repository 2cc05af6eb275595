"""The client's modules in Node, for tests that need Python's answers or a server too."""

import json
import subprocess
from pathlib import Path

BRIDGE = Path(__file__).parents[1] / "client" / "support" / "bridge.js"


class Script:
    """One page's modules and storage. Its code has `load`, `speak`, `storage` and `python`."""

    def __init__(self, node):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = subprocess.Popen([node, BRIDGE], encoding="utf-8", **pipes)

    def close(self):
        self._process.communicate()

    def _send(self, message):
        print(json.dumps(message), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, "the script has failed: see the standard error"
        return json.loads(line)

    def run(self, function, *arguments):
        """The result of a JavaScript function. Its `python(name, ...)` calls a method here."""
        answer = self._send([function, arguments])
        while "call" in answer:
            name, *given = answer["call"]
            answer = self._send(getattr(self, name)(*given))
        return answer["result"]

    def call(self, module, name, *arguments):
        function = "async (module, name, given) => (await load(module))[name](...given)"
        return self.run(function, module, name, arguments)
