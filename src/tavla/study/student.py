"""What a student does that takes several steps. Each host supplies its own way to take them."""

import abc
import contextlib
import functools
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, TypeVar

import sqlalchemy as sa

from tavla.analysis.course import PlayExercise
from tavla.api.errors import ForbiddenError, NotFoundError, StoreError, error_body
from tavla.formats.bundles import Member
from tavla.formats.transcript import Transcript
from tavla.rules.errors import FileError
from tavla.rules.options import Rules
from tavla.study import practice, verdicts
from tavla.study.decisions import Decision
from tavla.study.names import lone_person
from tavla.study.review_views import damage_view
from tavla.study.schedule import Day
from tavla.study.schemas.practice import NextView, Practising, PuzzleAnswer, RoundView, VerdictView
from tavla.study.schemas.reviews import (
    Outcome,
    Reading,
    RefusedUploadView,
    ReviewChange,
    UploadView,
)
from tavla.study.sources import Source
from tavla.study.store import counting, reviews
from tavla.study.store.decks import deck_named, note_confirmed
from tavla.study.store.reviews import Quota, Review
from tavla.study.store.rounds import DecisionPuzzle, Deck, Puzzle

if TYPE_CHECKING:
    from tavla.engine import Engine

T = TypeVar("T")
Work = Callable[[sa.Connection], T]
"""One transaction. A host may run it more than once, so it changes nothing but the database."""


class Student(abc.ABC):
    """One student at one host."""

    identity: bytes
    quota: Quota
    now: Callable[[], float]

    @abc.abstractmethod
    async def read(self, work: Work[T]) -> T:
        """The result of work that changes nothing."""

    @abc.abstractmethod
    async def write(self, work: Work[T]) -> T:
        """The result of a change, once it is stored. No other change of hers overlaps it."""

    @abc.abstractmethod
    async def read_file(
        self, name: str, content: bytes, reading: Reading | None, *, is_kept: bool = False
    ) -> Source:
        """The match in a file that she has just given, or in one that `is_kept` with its review."""

    @abc.abstractmethod
    async def ask_engine(self, rules: Rules, job: "Callable[[Engine], T]") -> T:
        """The result of a job that she waits for."""

    def enqueue(self, connection: sa.Connection, review_id: str) -> None:  # noqa: B027
        """Hear that a review is to be judged from its start."""

    async def check_puzzle(self, decision: Decision, *, is_exercise: bool) -> None:  # noqa: B027
        """Refuse a puzzle whose solution she may not see now."""

    async def add_member(
        self, member: Member, reading: Reading | None
    ) -> UploadView | RefusedUploadView:
        """Add one of several files, whose refusal does not stop the others."""
        try:
            return await self.add_file(member.name, member.read(), reading)
        except (FileError, ForbiddenError) as error:
            return {"name": member.name, "refusal": error_body(error)["error"]}

    async def add_file(
        self, name: str, content: bytes, reading: Reading | None, *, is_own: bool = False
    ) -> UploadView:
        """A file's review. A `reading` also changes that of a match that she has already.

        In a match that `is_own`, she is the computer's opponent under any name.
        """

        def keep(connection: sa.Connection) -> tuple[Review, Outcome]:
            review, outcome = reviews.keep_file(connection, self.identity, source, self.quota)
            if outcome == "added":
                self.enqueue(connection, review.id)
            if is_own and review.nameless:
                counting.claim(connection, review, is_mine=True)
            return review, outcome

        source = await self.read_file(name, content, reading)
        if is_own and lone_person(source.columns["names"]) is not None:
            source = source.having(nameless=True)
        review, outcome = await self.write(keep)
        if outcome == "replaced":
            read_as = source.columns["read_as"]
            if read_as and not reading and review.read_as not in (None, read_as):
                source = await self.read_file(name, content, review.read_as)
            await self._replace(review.id, source)
        elif reading and review.read_as not in (None, reading):
            await self.change_review(review.id, ReviewChange(read_as=reading))
        damage = damage_view(source.columns["problems"])
        return {"name": name, "id": review.id, "outcome": outcome, "damage": damage}

    async def change_review(self, review_id: str, change: ReviewChange) -> None:
        """Share a file's review or stop that, read it in another way, or say whether she played."""

        def find(connection: sa.Connection) -> tuple[Review, bytes | None]:
            review = reviews.owned(connection, review_id, self.identity)
            is_due = review.read_as and change.read_as not in (None, review.read_as)
            return review, reviews.file_of(connection, review_id) if is_due else None

        def note(connection: sa.Connection) -> None:
            review = reviews.owned(connection, review_id, self.identity)
            if change.is_mine is not None and review.nameless:
                counting.claim(connection, review, is_mine=change.is_mine)
            if change.shared is not None:
                reviews.share(connection, review_id, shared=change.shared)

        review, content = await self.read(find)
        if content:
            source = await self.read_file(review.file_name, content, change.read_as, is_kept=True)
            await self._replace(review_id, source)
        await self.write(note)

    async def transcript_of(self, review_id: str) -> Transcript:
        """The games in her own review's file, read as they are in the review."""

        def find(connection: sa.Connection) -> tuple[Review, bytes]:
            review = reviews.owned(connection, review_id, self.identity)
            return review, reviews.file_of(connection, review.id)

        review, content = await self.read(find)
        source = await self.read_file(review.file_name, content, review.read_as, is_kept=True)
        return Transcript(source.games, list(source.problems))

    async def round_of(self, asked: Practising) -> RoundView:
        """How far today's round of a deck is."""
        return await self.read(lambda c: practice.round_view(self._deck(asked, c)))

    async def begin_round(self, asked: Practising) -> None:
        """Begin another round today."""
        await self.write(lambda c: self._deck(asked, c).begin_round())

    async def next_puzzle(self, asked: Practising) -> NextView:
        """The puzzle that is open, or else the next one whose mistake a deeper search confirms."""

        def note(connection: sa.Connection, mistake: sa.Row[Any], *, confirmed: bool) -> None:
            note_confirmed(connection, mistake, confirmed)
            deck(connection).deal()

        deck, refuted = functools.partial(self._deck, asked), set[str]()
        if await self.read(lambda c: deck(c).needs_dealing()):
            with contextlib.suppress(StoreError):  # on a full disk she can still see a puzzle
                await self.write(lambda c: deck(c).deal())
        while True:
            view, puzzle = await self.read(lambda c: practice.next_puzzle(deck(c, refuted)))
            if (
                not isinstance(puzzle, DecisionPuzzle)
                or not puzzle.mistake
                or puzzle.mistake.confirmed
            ):
                return view
            is_right = (await self._judge_play(puzzle, puzzle.mistake.play))["is_right"]
            try:
                await self.write(
                    functools.partial(note, mistake=puzzle.mistake, confirmed=not is_right)
                )
            except StoreError:  # on a full disk it is judged again next time
                if not is_right:
                    return view
                refuted.add(puzzle.decision.key)

    async def answer_puzzle(self, answer: PuzzleAnswer) -> VerdictView:
        """Judge an answer, or show the solution. The first try sets when the puzzle comes back."""
        deck = functools.partial(self._deck, answer)
        if not (puzzle := await self.read(lambda c: deck(c).find(answer.puzzle))):
            raise NotFoundError.of("unknown_puzzle")
        view = await self._judge(puzzle, answer)
        is_right = view["is_right"]
        is_open = not is_right and (answer.play, answer.count) != (None, None)
        await self.write(
            lambda c: deck(c).note_try(answer.puzzle, is_right=is_right, is_open=is_open)
        )
        return view

    async def _replace(self, review_id: str, source: Source) -> None:
        def replace(connection: sa.Connection) -> None:
            if review := reviews.by_id(connection, review_id):
                reviews.replace_source(connection, review, source)
                self.enqueue(connection, review_id)

        await self.write(replace)

    def _deck(
        self, asked: Practising, connection: sa.Connection, without: Collection[str] = ()
    ) -> Deck:
        day = Day.at(self.now(), asked.utc_offset)
        return deck_named(connection, self.identity, asked.deck, day, without)

    async def _judge(self, puzzle: Puzzle, answer: PuzzleAnswer) -> VerdictView:
        if isinstance(puzzle, DecisionPuzzle):
            await self.check_puzzle(puzzle.decision, is_exercise=False)
            return await self._judge_play(puzzle, answer.only_play())
        if isinstance(exercise := puzzle.exercise, PlayExercise):
            decision, play = practice.decision_of(exercise), answer.only_play()
            await self.check_puzzle(decision, is_exercise=True)
            job = functools.partial(verdicts.on_exercise, exercise=exercise, answer=play)
            return await self.ask_engine(decision.rules, job)
        return verdicts.on_count(exercise, answer.only_count())

    async def _judge_play(self, puzzle: DecisionPuzzle, play: str | None) -> VerdictView:
        job = functools.partial(verdicts.on_decision, puzzle=puzzle, answer=play)
        return await self.ask_engine(puzzle.decision.rules, job)
