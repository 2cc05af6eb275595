// What the screens for playing and analysing are handed. They do not know who answers: `net/` asks
// a server, or the worker on a device. Whatever fails rejects with a `RefusalError`.

interface Host {
  /** Set up a table, and give its ID. */
  createTable(setup: Schemas["Setup-Input"], signal: AbortSignal): Promise<string>;
  /** Making a session costs nothing, and only `send` needs it to be open. */
  session(table: string): Session;
  /** The record at each of the computer's levels, and whether she is ready for the next. */
  ladder(signal: AbortSignal): Promise<Ladder>;
  analyst: Analyst;
  practice: Practice;
}

/** One table, with its seats in the host's order. */
interface Session {
  /** Get the table now and after each change. No game begins before `look` has been sent. */
  open(handlers: Handlers, onConnection: (online: boolean) => void): void;
  /** Resolves after the table that the message has changed has been handled. */
  send(message: ClientMessage): Promise<unknown>;
  close(): void;
  hint(sequence: number): Promise<Schemas["HintView"]>;
  tutor(sequence: number, play: string): Promise<Schemas["TutorView"]>;
  /** An address from which the match can be saved. */
  record(format: "json" | "mat"): Promise<string>;
  table(): Promise<TableView>;
  dice(): Promise<Schemas["DiceView"]>;
  people(signal: AbortSignal): Promise<Schemas["PeopleView"]>;
  remarks(signal: AbortSignal): Promise<Schemas["RemarkView"][]>;
  say(remark: Schemas["Remark"], signal: AbortSignal): Promise<unknown>;
  /** The code with which another device takes the visitor's seat. */
  recoveryCode(): Promise<string>;
  /** Give up the visitor's seat. */
  leave(): Promise<unknown>;
}

/** Work that reports its findings as they improve. Aborting ends it, and it then resolves. */
type Search<Question, Found> = (
  question: Question,
  signal: AbortSignal,
  onFound: (found: Found) => void,
) => Promise<void>;

/** Answers questions about one position. */
interface Analyst {
  /** The graph of a roll's legal steps. */
  turn(situation: Situation, signal: AbortSignal): Promise<Schemas["SituationView"]>;
  /** The rule that a step breaks, if any. */
  why(attempt: Schemas["Attempt"]): Promise<Refusal | null>;
  rank: Search<Schemas["Turn"], Schemas["BestPlaysView"]>;
  more: Search<Schemas["More"], Schemas["BestPlaysView"]>;
  deep: Search<Schemas["Turn"], Schemas["BestPlaysView"]>;
  rollout: Search<Schemas["Rollout"], Schemas["RolloutView"]>;
  /** The 21 replies to a play, or without one the mover's own 21 rolls. */
  rolls(question: Schemas["Rolls"], signal: AbortSignal): Promise<Schemas["RollMapView"]>;
  /** The chances and the equity before the roll. */
  evaluate(board: Schemas["Board"], signal: AbortSignal): Promise<Schemas["EvaluationView"]>;
  /** Why the first of some ranked plays beats each one. */
  reasons(turn: Schemas["JudgedTurn"], signal: AbortSignal): Promise<Schemas["ReasonJson"][][]>;
  /** What a GNU ID or an XGID holds. */
  read(id: string, signal: AbortSignal): Promise<Schemas["PositionView"]>;
  /** A position's XGID and GNU ID, with its roll and score. */
  ids(named: Schemas["Named"], signal: AbortSignal): Promise<Schemas["IdsView"]>;
  /** The shots, or in a race the effective pip counts. */
  figures(counted: Schemas["Counted"], signal: AbortSignal): Promise<Schemas["FiguresView"]>;
  /** The address of a position's SVG picture, with a play's arrows. `dark` is the mover's colour. */
  diagram(drawing: {
    position: string;
    roll: string;
    play: string;
    hit_and_run: boolean;
    dark: boolean;
  }): Promise<string>;
  /** Tell whether the engine is still loading: now, and when that changes. */
  watchLoading(signal: AbortSignal, tell: (isLoading: boolean) => void): void;
}

/** Chooses puzzles, and remembers how they went. */
interface Practice {
  /** What each kind of mistake has cost in her recent matches. */
  losses(signal: AbortSignal): Promise<Schemas["KindLossView"][]>;
  /** The slides of a lesson of the course. Its exercises are the deck `lesson-ID`. */
  lesson(id: string, signal: AbortSignal): Promise<Schemas["LessonView"]>;
  next(round: Schemas["Practising"], signal: AbortSignal): Promise<Schemas["NextView"]>;
  /** Begin another round. */
  again(round: Schemas["Practising"], signal: AbortSignal): Promise<unknown>;
  answer(
    answer: Schemas["PuzzleAnswer"],
  ): Promise<Schemas["PlayVerdictView"] | Schemas["CountVerdictView"]>;
}
