import type { Game } from "../referee/game";
import type { Match } from "../referee/match";
import type { Question } from "../rules/steps/replay";
import type { Pair } from "../rules/team";
import type { Button, Block } from "./draw";
import type { FormField } from "./fields";
import type { Line } from "./lines";
import type { Story } from "./story";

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
  /** What the card says while it is folded. Without one, the lines are always shown. */
  story?: Story;
  /** Always shown. */
  blocks?: Block[];
  /** Drawn under the lines, and folded away with them. */
  details?: Block[];
  /** The UUIDs of the tokens that the card would reveal. A user who cannot see one of them gets no card. */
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

/** How a game looks. Each client calls these again whenever the match changes, so they can depend on `game.user`. */
export interface GameView<State = unknown, Report = unknown> {
  game: Game<State, unknown, unknown, Report>;
  theme: Theme;
  /** The name of whoever a question is put to. */
  nameOf(match: Match<State, Report>, who: string): string;
  /** The text and dice of one step's chat card. Its buttons come from `prompt` and `actions`. */
  card(report: Report): CardView;
  /** Lines that only a GM gets, on the latest card, for the choices that no line of `card` lets them change. */
  choices?(match: Match<State, Report>): Line[];
  /** What Undo would take back, as a key under `SWV.undo.<theme>`. The report is null if the latest step has no card. */
  stepKind(report: Report | null, match: Match<State, Report>): string | undefined;
  /**
   * The text, fields and buttons of an open question, for a user who may answer it. The default takes its text from
   * `SWV.<game>.ask.<purpose>`, and has either a roll button, `SWV.<game>.roll.<purpose>`, or one for each option,
   * `SWV.<game>.option.<option>`.
   */
  prompt?(match: Match<State, Report>, question: Question): Prompt | undefined;
  /**
   * The buttons on the latest card and in the match window, while no question is open. To add a button to a card:
   *
   * 1. Return it from this method in the game's view, which `games/<game>/definition.ts` lists under `views`:
   *    `{ label: t(key), icon: "bullhorn", run: () => sendScorpion(match, "taunt") }`.
   * 2. Put the label in lang/en.json, under that key. No template or listener is needed.
   * 3. If it changes the match, add its command to `commands` in `games/<game>/referee/game.ts`. Check there who may
   *    send it, since hiding a button stops nobody.
   *
   * A button that answers a question goes in `prompt`, and one for every game in `toolsFor` in ui/cards.ts.
   */
  actions(match: Match<State, Report>): Button[];
  /** The names of those whom play waits for while no question is open. Undefined leaves it to the GM. */
  awaited?(match: Match<State, Report>): string[] | undefined;
  window?: {
    width: number;
    /** Whether it opens for everyone on the match's scene, when the match begins and after a reload. */
    opensItself: boolean;
    view(match: Match<State, Report>): WindowView;
  };
}
