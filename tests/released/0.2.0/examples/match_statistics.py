"""Each player's figures over a folder of match files: `python match_statistics.py FOLDER`."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import tavla
from tavla.analysis import review_match


def main(folder: str) -> None:
    """Print a line a player, the one with most games first."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(filter(Path.is_file, Path(folder).rglob("*"))):
        try:
            transcript = tavla.read_match(path)
        except tavla.TavlaError as error:
            print(f"Skipped {path.name}: {error}", file=sys.stderr)
            continue
        for game in transcript.games:
            for seat, name in enumerate(game.names):
                rolls = [turn.roll for turn in game.turns if turn.player == seat]
                won = game.result is not None and game.result.winner == seat
                doubles = sum(high == low for high, low in rolls)
                totals[name].update(games=1, won=won, rolls=len(rolls), doubles=doubles)
        for player in review_match(transcript, plies=1).players:
            totals[player.name].update(decisions=player.decisions, pr=player.pr * player.decisions)
    print(f"{'Player':<24} Games    Won  Doubles     PR")
    for name, own in sorted(totals.items(), key=lambda entry: -entry[1]["games"]):
        doubles, pr = own["doubles"] / max(own["rolls"], 1), own["pr"] / max(own["decisions"], 1)
        print(f"{name!r:<24}{own['games']:6}{own['won']:7}{doubles:9.1%}{pr:7.1f}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else ".")
