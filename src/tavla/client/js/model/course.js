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
  hitting: ["missed_hit", "needless_hit"],
  ban: [],
  attack: ["wrong_hit"],
  primes: ["buried_checker"],
  holding: ["anchor_given_up", "ran_too_early"],
  bearing: ["point_not_cleared", "slow_bearing"],
  mars: [],
  score: [],
};

/** The lessons' IDs, in order. */
export const COURSE = Object.keys(KINDS);

const LESSON_OF_KIND = new Map(
  Object.entries(KINDS).flatMap(([lesson, kinds]) => kinds.map((kind) => [kind, lesson])),
);

/** @param {string} kind of mistake */
export const lessonFor = (kind) => LESSON_OF_KIND.get(kind) ?? COURSE[0];

/** The last lesson has none. @param {string} lesson @returns {string | undefined} */
export const lessonAfter = (lesson) => COURSE[COURSE.indexOf(lesson) + 1];

/** @param {string} lesson */
export const courseLink = (lesson) => `#/course/${lesson}`;

/** Its name among the finished lessons, where those on the rules have bare IDs. @param {string} lesson */
export const courseName = (lesson) => `course-${lesson}`;
