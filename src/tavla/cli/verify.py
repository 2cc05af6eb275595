"""`tavla verify`."""

from pathlib import Path
from typing import Annotated

import typer

from tavla.cli.common.storage import record_in
from tavla.formats import proof
from tavla.text.user_text import printable


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match's JSON record.")],
    shown: Annotated[
        str | None,
        typer.Option("--hash", metavar="HASH", help="The hash that was shown before the match."),
    ] = None,
) -> None:
    """Check a finished match's dice. Exits with 1 if they are wrong, or there is no proof."""
    record = record_in(file)
    try:
        throws = proof.verify(record)
        assert record.proof is not None
        commitment = record.proof.commitment
        if shown is not None and "".join(shown.lower().split()) != commitment:
            raise proof.FailedProofError(f"the record has another hash, {commitment}")
    except (proof.NoProofError, proof.FailedProofError) as error:
        verdict = "no proof" if isinstance(error, proof.NoProofError) else "failed"
        print(printable(f"{file}: {verdict}: {error}"))
        raise typer.Exit(1) from error
    found = f"all {throws} throws follow from the secret with the hash {commitment}"
    print(printable(f"{file}: verified: {found}"))
    if shown is None:
        print("That hash must be the one that you were shown before the match; --hash compares it.")
