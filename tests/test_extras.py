import shlex
import sys

import pytest

from support.command import python


@pytest.mark.parametrize(
    ("module", "extra", "code"),
    [
        ("distributed", "cluster", "main(['duel', '1', '2', '--scheduler', '127.0.0.1:1'])"),
        ("psycopg", "postgres", "main(['matches', '--database', 'postgresql://127.0.0.1:1/x'])"),
        ("pettingzoo", "rl", "import tavla; tavla.rl.env()"),
    ],
)
@pytest.mark.thorough
def test_a_missing_extra_is_named_with_its_install_command(module, extra, code):
    program = f"""if True:
        import sys
        sys.modules[{module!r}] = None
        def main(arguments):
            from tavla.cli.main import main
            sys.argv[1:] = arguments
            main()
        try: {code}
        except ImportError as error: sys.exit(str(error))"""
    (line,) = python("-c", program).stderr.splitlines()
    interpreter, *words = shlex.split(line.partition("run: ")[2])
    assert (interpreter, words[:3]) == (sys.executable, ["-m", "pip", "install"])
    assert f"tavla[{extra}]" in line
    assert any(word.startswith(module) for word in words)
