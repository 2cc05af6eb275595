// The course that follows the rules. A lesson's title is the text course.ID, and its idea
// course.ID.idea; `tavla.analysis.course` has its slides and exercises.

/** The lessons in order, each with the kinds of mistake that it teaches to avoid. */
const KINDS = {
  reading: ["other"],
  race: ["stayed_too_long"],
  shots: ["needless_blot"],
  points: ["missed_point", "point_given_up", "missed_slot"],
  openings: [],
  anchors: ["missed_anchor", "missed_split", "needless_split"],
  hitting: ["missed_hit", "needless_hit", "wrong_hit"],
  ban: [],
  attack: [],
  primes: ["buried_checker"],
  holding: ["anchor_given_up", "ran_too_early"],
  bearing: ["point_not_cleared", "slow_bearing"],
  mars: [],
  score: [],
};

/** The lessons' IDs, in order. */
export const COURSE = Object.keys(KINDS);

const LESSON_OF_KIND = Object.fromEntries(
  Object.entries(KINDS).flatMap(([lesson, kinds]) => kinds.map((kind) => [kind, lesson])),
);

/** @param {string} kind of mistake @returns {string} */
export const lessonFor = (kind) => LESSON_OF_KIND[kind];

/** The last lesson has none. @param {string} lesson @returns {string | undefined} */
export const lessonAfter = (lesson) => COURSE[COURSE.indexOf(lesson) + 1];

/** @param {string} lesson */
export const courseLink = (lesson) => `#/course/${lesson}`;

/** Its name among the finished lessons, where those on the rules have bare IDs. @param {string} lesson */
export const courseName = (lesson) => `course-${lesson}`;

/**
 * The lesson whose kinds of mistake have cost most, with those kinds. "Other" teaches nothing in
 * particular, and is left out.
 * @param {Schemas["KindLossView"][]} losses
 */
export function costliestLesson(losses) {
  const lessons = COURSE.map((lesson) => {
    const kinds = losses.filter(({ kind }) => kind !== "other" && lessonFor(kind) === lesson);
    const loss = kinds.reduce((sum, one) => sum + one.loss, 0);
    const mistakes = kinds.reduce((sum, one) => sum + one.mistakes, 0);
    return { lesson, kinds: kinds.map(({ kind }) => kind), loss, mistakes };
  });
  return lessons.filter(({ mistakes }) => mistakes).sort((one, other) => other.loss - one.loss)[0];
}
