// What the server sends (see view.py), and the few shapes that many modules share.

/** A side's checkers in its own numbering: 0 is off, 25 is the bar. */
type Counts = number[];
type Sides = Counts[];
type XY = { x: number; y: number };
type Details = Record<string, string | number>;

type Step = { source: number; target: number; hit: boolean };
type Branch = [source: number, target: number, die: number, hit: boolean, next: number];
type Choices = { nodes: { steps: Branch[]; held: number[] }[]; forced: boolean };
type Situation = { position: string; roll: number[]; hit_and_run: boolean };
type TurnView = { sides: Sides; roll_name: string; choices: Choices };

type Seat = { name: string; level: number | null };
type Setup = { seats: Seat[]; length: number; hit_and_run: boolean; typed_dice: boolean };
type PlayedTurn = { player: number; roll: number[]; play: string; steps: Step[] };

type View = {
  id: string;
  sequence: number;
  event: string | null;
  setup: Setup;
  phase: "opening" | "roll" | "play" | "answer" | "next_game" | "over";
  game: number;
  score: number[];
  results: { winner: number; points: number; resigned: boolean }[];
  opening_throws: number[][];
  player: number | null;
  position: string;
  sides: Sides;
  contact: boolean;
  roll: number[] | null;
  roll_name: string | null;
  turns: PlayedTurn[];
  offer: { player: number; points: number } | null;
  assisted: boolean;
  choices: Choices | null;
};

type Summary = {
  id: string;
  setup: Setup;
  score: number[];
  finished: boolean;
  assisted: boolean;
  updated_at: number;
};

type RankedPlay = {
  play: string;
  steps: Step[];
  equity: number;
  win: number;
  win_mars: number;
  lose_mars: number;
};
type Objection = {
  played: RankedPlay;
  best: RankedPlay;
  facts: { code: string; details: Details }[];
};
type Refusal = { code: string | null; details: Details; message: string };

/** What a button says and does. Without `run` it is disabled. */
type Command = { label: string; run?: (() => unknown) | false | null };
type Page = { element: HTMLElement; close?: () => void };
