"""The course's exercises, and a student who does a lesson in a browser."""

from tavla.analysis.course import CountExercise, PlayExercise, lessons
from tavla.text import message


def lesson_with(sort):
    """The first lesson that begins with this sort of exercise."""
    return next(one for one in lessons().values() if isinstance(one.exercises[0], sort))


def plays_lesson():
    return lesson_with(PlayExercise)


def counts_lesson():
    return lesson_with(CountExercise)


def right(exercise):
    """The answer, as a `Play` or a number."""
    return exercise.answer if isinstance(exercise, CountExercise) else exercise.plays[0].play


def wrong(exercise):
    """A likely wrong answer, which has a note."""
    return next(iter(exercise.notes))


def answer_body(exercise, answer=None):
    """The fields of a request. Without an answer it asks for the solution."""
    if answer is None:
        return {"puzzle": exercise.id}
    given = {"count": answer} if isinstance(answer, int) else {"play": str(answer)}
    return {"puzzle": exercise.id, **given}


class Pupil:
    """A `Visitor` in a lesson, who checks that each text is the one that is due."""

    def __init__(self, player, language="en"):
        self.player, self._language = player, language

    def says(self, key, **details):
        return message(key, self._language, **details)

    def reads(self, text):
        self.player.sees(self.says(text.key, **text.details), ".status")

    def press(self, key):
        self.player.press(self.player.button(self.says(key)))

    def give(self, exercise, answer):
        player = self.player
        if isinstance(answer, int):
            player.choose(str(answer))
            return
        player.page.locator(".can-move").first.wait_for()
        first = answer.steps[0]
        if (die := first.source - first.target) in exercise.roll and die != player.faces()[0]:
            player.press(player.page.locator(".dice .reach").first)  # a tap takes the first die
        player.tap(*(step.source for step in answer.steps))
        self.press("action.confirm")

    def do(self, lesson, erring=1):
        """Yields each step's name. At the first `erring` exercises she has a wrong try."""
        for number, slide in enumerate(lesson.slides, 1):
            self.reads(slide.text)
            yield f"slide-{number}"
            self.player.press(self.player.page.locator(".buttons .primary"))
        for number, exercise in enumerate(lesson.exercises, 1):
            self.player.sees(
                self.says("practice.place", number=number, total=len(lesson.exercises))
            )
            self.reads(exercise.task)
            yield f"exercise-{number}"
            if number <= erring:
                self.give(exercise, wrong(exercise))
                self.reads(exercise.notes[wrong(exercise)])
                self.player.page.locator('.primary[aria-disabled="false"]').wait_for()
                yield f"exercise-{number}-wrong"
                self.press("tutor.try_again")
                self.reads(exercise.task)
            self.give(exercise, right(exercise))
            self.player.page.locator(
                '[data-outcome="right"] .primary[aria-disabled="false"]'
            ).wait_for()
            self.reads(exercise.explanation)
            yield f"exercise-{number}-right"
            self.press("learn.next")
        total = len(lesson.exercises)
        self.player.sees(self.says("practice.done", count=max(total - erring, 0), total=total))
        yield "end"
