// What the server sends (see shapes.py), and the few shapes that many modules share.

/** A side's checkers in its own numbering: 0 is off, 25 is the bar. */
type Counts = number[];
type Sides = Counts[];
/** A side's checkers as {point: count}, in its own numbering. */
type Points = Record<number, number>;
type XY = { x: number; y: number };
type Details = Record<string, string | number>;

type Step = { source: number; target: number; hit: boolean };
type Branch = [source: number, target: number, die: number, hit: boolean, next: number];
type Choices = { nodes: { steps: Branch[]; held: number[] }[]; forced: boolean };
type Situation = { position: string; roll: number[]; hit_and_run: boolean };
type TurnView = { sides: Sides; roll_name: string; choices: Choices };

/** `mine` is the client's own: see perspective.js. */
type Seat = { name: string; level: number | null; invite?: boolean; mine?: boolean };
type Setup = {
  seats: Seat[];
  length: number;
  hit_and_run: boolean;
  typed_dice: boolean;
  start?: string | null;
  clock?: { delay: number; reserve: number } | null;
  teaching?: boolean;
};
type PlayedTurn = { player: number; roll: number[]; play: string };
type Proof = { commitment: string; seeds: (string | null)[]; secret: string | null };
type Figure = { found: number; expected: number; deviation: number };
type DiceView = { throws: number[][]; statistics: Record<string, Figure>[] };

type View = {
  id: string;
  revision: number;
  sequence: number;
  event: string | null;
  setup: Setup;
  phase: "waiting" | "opening" | "roll" | "play" | "answer" | "next_game" | "over";
  game: number;
  score: number[];
  results: { winner: number; points: number; resigned: boolean; forfeit: string | null }[];
  opening_throws: number[][];
  throws: number;
  player: number | null;
  awaited: number | null;
  position: string;
  sides: Sides;
  contact: boolean;
  roll: number[] | null;
  roll_name: string | null;
  turns: PlayedTurn[];
  last_steps: Step[];
  offer: { player: number; points: number } | null;
  assisted: boolean;
  proof: Proof | null;
  rematch: string | null;
  you: number[];
  seats: { open: boolean; ready: boolean; present: boolean; gone: boolean }[];
  watchers: number;
  choices: Choices | null;
  clock: { running: number | null; delays: number[]; reserves: number[] } | null;
  claim_in: number | null;
  /** The client's own: whether it has swapped the seats, and when the view came. */
  turned: boolean;
  arrived: number;
};

type Summary = {
  id: string;
  setup: Setup;
  you: number[];
  score: number[];
  finished: boolean;
  assisted: boolean;
  updated_at: number;
};

type RankedPlay = {
  play: string;
  steps: Step[];
  equity: number;
  plies: number;
  standard_error: number | null;
  win: number;
  win_mars: number;
  lose_mars: number;
};
type Objection = {
  played: RankedPlay;
  best: RankedPlay;
  facts: { code: string; details: Details }[];
};
type Mark = "doubtful" | "bad" | "very_bad";
/** `sides` has the mover first, and `played` is an index in `plays`. */
type ReviewedTurn = {
  player: number;
  sides: Sides;
  roll: number[];
  away: number[] | null;
  plays: RankedPlay[];
  played: number;
  forced: boolean;
  mark: Mark | null;
  luck: number;
};
/** `players` says which of the review's players has each seat. */
type ReviewedGame = {
  number: number;
  players: number[];
  hit_and_run: boolean;
  score: number[] | null;
  result: { winner: number; points: number } | null;
  turns: ReviewedTurn[];
};
type Tally = {
  name: string;
  pr: number;
  error_rate: number;
  luck: number;
  marks: Record<Mark, number>;
};
type Problem = { line: number; game: number; text: string; error: Refusal };
/** A roll to play; `sides` has the mover first. */
type Decision = {
  sides: Sides;
  roll: number[] | null;
  away: number[] | null;
  hit_and_run: boolean;
};
type Refusal = { code: string | null; details: Details; message: string };

/** What a button says and does. Without `run` it is disabled. */
type Command = { label: string; run?: (() => unknown) | false | null };
type AppScreen = { element: HTMLElement; close?: () => void };

type ServerMessage =
  | { type: "table"; table: View }
  | { type: "done" }
  | { type: "refused"; error: Refusal }
  | { type: "fault"; error: Refusal };
