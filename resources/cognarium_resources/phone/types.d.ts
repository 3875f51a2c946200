// What the pages are given. `core/games/phone_page.py`, `saved_page.py` and
// `core/rooms/phone_views.py` make these.

interface GameInfo {
  name: string;
  title: string;
  question: string;
  html: string;
  keys_html: string;
  buttons: { name: string; label: string; keys: string[] }[];
  constants: any;
}

interface Turn {
  number: number;
  scene: any;
  words: string;
  clock: string;
  share_done: number;
  is_finished: boolean;
}

/** The player's move and the reply, each as the place of its button. */
type Round = [number, number];

interface Picture {
  draw(scene: any, game: GameInfo): Element;
  /** For a saved page: the scene after these rounds, whose scores add up to `totals`. */
  sceneAfter?(rounds: Round[], totals: Record<string, number>, game: GameInfo): unknown;
}

interface Prompt {
  key: string;
  heading: string;
  html: string;
  choices: string[];
  is_current: boolean;
  answer: string | number | null;
  result: { right: number[]; tally: number[] } | null;
}

interface LecturersPart {
  game: (GameInfo & { number: number }) | null;
  prompts: Prompt[];
  leads_with_game: boolean;
  typed_name: string;
}

interface RoomView {
  version: number;
  code_name: string;
  room?: LecturersPart;
  phase?: "waiting" | "playing" | "paused" | "ended" | "revealed";
  has_debrief?: boolean;
  turn?: Turn;
}

interface ChartSeries {
  label: string;
  colour: number;
  dash: number;
  has_points: boolean;
  x: number[];
  y: (number | null)[];
  error: (number | null)[];
}

interface ChartData {
  title: string;
  x_label: string;
  y_label: string;
  y_range: [number, number] | null;
  references: { label: string; y: number }[];
  series: ChartSeries[];
}

interface DebriefData {
  own: { headline: string; remarks: string[]; charts: ChartData[] } | null;
  class: { sentence: string; chart: ChartData } | null;
}

interface RoomData {
  dashes: number[][];
  longest_answer: number;
  longest_name: number;
}

interface ReplyTables {
  replies: Record<string, string>;
  memory: number;
  scores: Record<string, number[][]>;
  words: string[][];
  averaged: string[];
}

interface SavedData {
  id: string;
  game: GameInfo;
  deals: { seed: number; draws: string; tables: number; secret: number }[];
  tables: ReplyTables[];
  secrets: string[][];
  first_words: string;
  step: string;
  measures: Record<string, [string, string]>;
  moves: object[];
  file: object;
  code: { start: string; end: string; options: object; per_byte: number };
  names: { parts: string[][]; longest: number };
}

/** What a saved page remembers of its game. */
interface Progress {
  deal: number;
  moves: number[];
  attempt: number;
  after_debrief: boolean;
  code_name: string;
}
