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
        list[str] | None,
        typer.Option(
            "--hash",
            metavar="HASH",
            help="A hash that was shown during the match; repeat for more.",
        ),
    ] = None,
) -> None:
    """Check a finished match's dice. Exits with 1 if they are wrong, or there is no proof."""
    record = record_in(file)
    try:
        throws = proof.verify(record)
        assert record.proof is not None
        commitment, is_chained = record.proof.commitment, record.proof.links is not None
        hashes = [commitment, *filter(None, record.proof.seeds if is_chained else ())]
        for one in shown or ():
            if "".join(one.lower().split()) not in hashes:
                raise proof.FailedProofError(f"the record has not {one}, but {', '.join(hashes)}")
    except (proof.NoProofError, proof.FailedProofError) as error:
        verdict = "no proof" if isinstance(error, proof.NoProofError) else "failed"
        print(printable(f"{file}: {verdict}: {error}"))
        raise typer.Exit(1) from error
    found = f"all {throws} throws follow from the secret with the hash {commitment}"
    print(printable(f"{file}: verified: {found}"))
    if is_chained:
        seeds = ", ".join(dict.fromkeys(hashes[1:])) or "empty"
        print(f"The dice were chained. The players' seeds are {seeds}.")
        for sentence in proof.link_counts(record):
            print(printable(f"{sentence}."))
        for sentence in proof.uncovered_throws(record):
            print(printable(f"Not covered: {sentence}."))
    else:
        print("The dice were seeded, so whoever ran the server could foresee them.")
    if not shown:
        print("A hash must be the one that you were shown during the match; --hash compares it.")
