"""The container of weights, checkpoints and tables: NumPy arrays and a JSON header, zipped."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavla.formats.saving import output_file
from tavla.rules.errors import FileError

Arrays = Mapping[str, NDArray[Any]]

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


def write_archive(
    path: Path, kind: str, version: int, header: Mapping[str, Any], arrays: Arrays
) -> None:
    """Write an archive whole, or leave the old file as it is."""
    text = json.dumps({"format": f"tavla-{kind}", "version": version, **header})
    members: dict[str, Any] = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
    with output_file(path) as file:
        np.savez(file, **members)


def read_archive(path: Path, kind: str, version: int) -> tuple[dict[str, Any], Arrays]:
    """The header and arrays of an archive in this version or an earlier one.

    The zip's checksums catch damage, and nothing is unpickled.
    """
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            arrays = {name: archive[name] for name in archive.files}
        header = json.loads(arrays.pop("header").tobytes())
        found_kind, found_version = header["format"], header["version"]
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise FileError(f"{path} is damaged, or is not a Tavla {kind} file") from error
    if found_kind != f"tavla-{kind}":
        raise FileError(f"{path} is a {found_kind} file, not a Tavla {kind} file")
    if found_version not in range(1, version + 1):
        raise FileError(
            f"{path} has {kind} format {found_version}, and this Tavla reads up to {version}"
        )
    return header, arrays
