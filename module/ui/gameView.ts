import type { Game } from "../referee/game";
import type { Match } from "../referee/match";
import type { Question } from "../rules/steps/replay";
import type { Pair } from "../rules/team";
import type { Button, Block } from "./draw";
import type { FormField } from "./fields";
import type { Line } from "./lines";

export type Theme = "scorpion" | "aerial" | "vines";

/** Teams' own colours, which the styles get as `--swv-fill-0` and `--swv-fill-1`. */
interface Coloured {
  colours?: Pair<string | null>;
}

export function applyColours(element: HTMLElement, { colours }: Coloured): void {
  colours?.forEach((colour, team) => element.style.setProperty(`--swv-fill-${team}`, colour));
}

export interface CardView extends Coloured {
  title: string;
  subtitle?: string;
  /** A Font Awesome Free name. */
  icon: string;
  lines: Line[];
  /** Drawn under the lines. */
  blocks?: Block[];
  /** Tokens that the card would give away. Whoever cannot see one of them gets no card. */
  about?: string[];
}

export interface Prompt {
  text: string;
  blocks?: Block[];
  fields?: FormField[];
  actions: Button[];
}

export interface WindowView extends Coloured {
  title: string;
  body: Block;
}

/** How a game looks. Everything is drawn again from the match whenever it changes, for whoever is looking. */
export interface GameView<State = unknown, Report = unknown> {
  game: Game<State, unknown, unknown, Report>;
  theme: Theme;
  nameOf(match: Match<State, Report>, who: string): string;
  card(report: Report): CardView;
  /**
   * For someone who may answer. Without one, a question gets its text from `SWV.<game>.ask.<purpose>`, and either a
   * button to roll, `SWV.<game>.roll.<purpose>`, or one for each option, `SWV.<game>.option.<option>`.
   */
  prompt?(match: Match<State, Report>, question: Question): Prompt | undefined;
  /** What this user can press while no question is open: on the latest card, and in the window. */
  actions(match: Match<State, Report>): Button[];
  window?: {
    width: number;
    /** For everyone who is on its scene, when the match begins and after a reload. */
    opensItself: boolean;
    view(match: Match<State, Report>): WindowView;
  };
}
