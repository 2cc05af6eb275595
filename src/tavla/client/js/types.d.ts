// Types that many modules share. `make api-types` generates "server-api" from the server.

type Schemas = import("server-api").components["schemas"];

// Short names for the server's schemas.
type Choices = Schemas["ChoicesView"];
type ClientMessage = Schemas["ClientMessage"];
type Ladder = Schemas["LadderView"];
type Member = Schemas["SeasonMemberView"];
type Objection = Schemas["ObjectionView"];
type Offer = Schemas["MatchOfferView"];
type Pairing = Schemas["PairingView"];
type Player = Schemas["PlayerView"];
type RankedPlay = Schemas["RankedPlayView"];
type Refusal = Schemas["Refusal"];
type ReviewedGame = Schemas["ReviewedGameView"];
type ReviewedTurn = Schemas["ReviewedTurnView"];
type Season = Schemas["SeasonPage"];
type SeasonAction =
  import("server-api").operations["change_season"]["requestBody"]["content"]["application/json"];
type ServerMessage = Schemas["ServerMessage"] | Schemas["LobbyMessage"] | Schemas["ChangedMessage"];
type Situation = Schemas["Situation"];
type Standing = Schemas["StandingView"];
type Step = Schemas["StepView"];
type TableView = Schemas["TableView"];
type Tournament = Schemas["TournamentView"];
type TournamentAction =
  import("server-api").operations["change_tournament"]["requestBody"]["content"]["application/json"];
/** An edge in a turn's graph of steps: source, target, die, whether it hits, and the next node. */
type Branch = Schemas["Node"]["steps"][number];
type Mark = NonNullable<ReviewedTurn["mark"]>;

// A table as seen from the visitor's seat; model/perspective.js makes these.
type Setup = Omit<TableView["setup"], "seats"> & {
  seats: (TableView["setup"]["seats"][number] & {
    mine: boolean;
    deleted: boolean;
    bot: boolean;
  })[];
};
type Summary = Omit<Schemas["SummaryView"], "setup"> & { setup: Setup };
type View = Omit<TableView, "setup" | "proof"> & {
  setup: Setup;
  /** The table as its host sent it, which is what the proof of the dice is about. */
  sent: TableView;
  /** When the view came, by `performance.now`. */
  arrived: number;
};
/** An action in the visitor's seat order, before the number of events seen is added. */
type Action<M = ClientMessage> = M extends { sequence: number } ? Omit<M, "sequence"> : never;

/** A function for each type of message that is wanted. */
type Handlers = { [M in ServerMessage as M["type"]]?: (message: M) => void };

/** What comes on the page's socket. */
type SocketMessage =
  | Extract<ServerMessage, { type: "done" | "refused" | "fault" }>
  | { type: "news"; channel: number; message: ServerMessage };

type Pair<T = number> = [T, T];
/** Each side's checkers by point, in its own numbering: 0 is off, 25 is the bar. */
type Sides = number[][];
/** One side's checkers as {point: count}. */
type Points = Record<number, number>;
/** A position as a picture. `play` is drawn as arrows; it and `roll` are those of `player`. */
type Diagram = {
  sides: Pair<Points>;
  player?: number;
  roll?: Pair;
  play?: string;
  marked?: number[];
};
type XY = { x: number; y: number };
/** `sides` has the mover first, and `away` the points that each side still needs. */
type Decision = { sides: Sides; roll: Pair | null; away: Pair | null; hit_and_run: boolean };

/** A part of the texts and style sheets that the first screen does without; see app/later.js. */
type LaterPart = "table" | "others" | "club";

/** What `condition && value` gives. */
type Optional<T> = T | "" | false | null | undefined;
/** What an element can be given as content. */
type Child = Optional<Node | string>;
/** Shows a failure, or without one removes it. */
type ShowRefusal = (refusal?: Refusal) => void;
/** What a button says and does. Without `run` it is disabled. */
type Command = { label: string; run?: (() => unknown) | false | null };
/**
 * What the router shows. A screen is made with a signal, which aborts before the next is made.
 * One with state that its address does not hold has `reopen`, which goes on where it was.
 */
type AppScreen = { element: HTMLElement; reopen?: (signal: AbortSignal) => AppScreen };
/** Screens by the first part of their address. */
type Routes = Record<string, (signal: AbortSignal, ...parts: string[]) => AppScreen>;
