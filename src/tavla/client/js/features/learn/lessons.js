// The lessons. A task's text is in the catalogue under lesson.<id>.<its number>, and .done.

/**
 * @typedef {object} Task
 * @property {string} [position] a name in POSITIONS; without one, there is only the text to read
 * @property {Pair} [roll] without one, the task is to set the checkers up
 * @property {(sides: Sides) => boolean} [goal] without one, any play will do
 * @property {string} [refusal] the code of a refusal that the player must meet first; .first says how
 */
/** @typedef {{id: string, tasks: Task[]}} Lesson */

/** @type {Lesson[]} */
export const LESSONS = [
  { id: "setup", tasks: [{}, { position: "start" }] },
  {
    id: "moving",
    tasks: [
      { position: "start", roll: [6, 5] },
      { position: "start", roll: [3, 1], goal: ([own]) => own[5] === 2 },
    ],
  },
  { id: "doubles", tasks: [{ position: "start", roll: [4, 4] }] },
  {
    id: "hitting",
    tasks: [{ position: "blot", roll: [4, 2], goal: ([, enemy]) => enemy[25] === 1 }],
  },
  {
    id: "entering",
    tasks: [
      { position: "onBar", roll: [6, 3] },
      { position: "onBar", roll: [6, 5] },
    ],
  },
  {
    id: "ban",
    tasks: [
      {
        position: "blotAtHome",
        roll: [3, 1],
        goal: ([own]) => own[5] === 2,
        refusal: "hit_and_run",
      },
    ],
  },
  {
    id: "bearing_off",
    tasks: [{ position: "allHome", roll: [6, 3], goal: ([own]) => own[0] === 2 }],
  },
  { id: "mars", tasks: [{ position: "lastTwo", roll: [3, 2], goal: ([own]) => own[0] === 15 }] },
];
