"""Students bring files, search them, keep collections and practise."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tavla.study.course import course_puzzles

from support.course import answer_body, counts_lesson, right, wrong
from support.loop import run_async
from support.reviews import practise
from support.simulation import studying
from support.simulation.draws import ANY, pick
from support.study_hosts import AtServer


def _host_of(person, who):
    return AtServer(pick(person.devices, who))


class StudyRules:
    @rule(who=ANY, answer=st.sampled_from([wrong, right, lambda _: None]))
    def do_an_exercise(self, who, answer):
        if not (person := pick(self.active(), who)):
            return
        device, deck = pick(person.devices, who), f"lesson-{counts_lesson().id}"
        while not (puzzle := practise(device, "next", deck)["puzzle"]):
            practise(device, "again", deck)
        exercise = course_puzzles()[puzzle["id"]].exercise
        body = answer_body(exercise, answer(exercise))
        if not practise(device, "answer", deck, **body)["is_right"]:
            person.failed.add(exercise.id)

    @rule(who=ANY, query=st.sampled_from(studying.QUERIES), is_named=st.booleans())
    def search_a_new_file_and_keep_or_practise_the_result(self, who, query, is_named):
        if not (person := pick(self.active(), who)):
            return
        run_async(studying.bring_a_file(host := _host_of(person, who), who))
        run_async(host.settle())
        kept = run_async(studying.keep_a_search(host, "Kapı" if is_named else None, query))
        if kept and is_named:
            person.collections.add(kept)
        elif kept:
            run_async(studying.practise_a_deck(host, 0, unnamed=kept))

    @rule(who=ANY, first=ANY)
    def practise_three_decks(self, who, first):
        if person := pick(self.active(), who):
            for number in (0, first, first + 1):
                run_async(studying.practise_a_deck(_host_of(person, who), number))

    @rule(who=ANY)
    def delete_a_collection(self, who):
        if person := pick((one for one in self.active() if one.collections), who):
            person.collections.remove(kept := pick(sorted(person.collections), who))
            person.devices[-1].request("DELETE", f"/api/collections/{kept}").raise_for_status()
