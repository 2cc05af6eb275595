"""Running another version of Tavla, as the yardstick of this one.

It runs on the libraries that are installed. The server of 0.1.0 also needs `pip install segno`.
"""

import argparse
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"


def source_folder(text: str) -> Path:
    """Checked, because with a wrong path the installed version would be measured."""
    if not (Path(text) / "tavla" / "__init__.py").exists():
        raise argparse.ArgumentTypeError(f"{text} has no package tavla")
    return Path(text).resolve()
