// What a folded card says: a portrait, a headline, a few sentences and the consequences.
import { t, type Substitutions } from "../foundry/i18n";
import { canSee, findToken } from "../foundry/tokens";
import type { Check } from "../rules/dice/d20";
import type { Line } from "./lines";

/** How much a moment matters. A formality is told only as the headline of a card that has nothing better. */
export const RANK = { formality: -1, routine: 0, notable: 1, telling: 2, big: 3, decisive: 4, result: 5 } as const;

/** Something that a card may tell. Of those that a user may know, the highest in rank, and then the latest, is the headline. */
export interface Moment extends Pick<Line, "icon" | "team" | "about"> {
  /**
   * A sentence, or the language key of one. Under the key may be several wordings, numbered from 1, and one called `again`
   * that leaves out `{name}`.
   */
  says: string | { key: string; words: Substitutions };
  rank: number;
  /** The UUID of the token whose picture goes with it. */
  who?: string;
  /** A picture for what has no token. */
  image?: string;
}

/** A change that outlasts the step, in a few words: "Griffon", "7 damage". */
export interface Consequence extends Pick<Line, "text" | "icon" | "team" | "about"> {
  name?: string;
}

export interface Story {
  /** In the order in which they happened. */
  moments: Moment[];
  /** The gravest first. */
  consequences: Consequence[];
}

/** The rows of small text that a folded card has room for, and the letters that surely fit in one. */
const ROWS = 5;
const LETTERS_IN_ROW = 44;
/** What a long stretch of play keeps for its commentary, however many consequences it has. */
const ROWS_FOR_STRETCH = 3;
const MOST_SENTENCES = 4;
const MOST_CONSEQUENCES = 3;

const isKnown = ({ about = [] }: Pick<Line, "about">): boolean => about.every(canSee);

const hashOf = (text: string): number =>
  [...text].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1_000_003, 0);

/** Every client picks the same wording for a step, and the next of them each time that the same thing happens in it. */
function worded(moment: Moment, moments: Moment[], stepId: string): string {
  if (typeof moment.says === "string") return moment.says;
  const { key, words } = moment.says;
  let count = 0;
  while (game.i18n.has(`${key}.${count + 1}`)) count++;
  if (count === 0) return t(key, words);
  const turn = moments.filter(({ says }) => typeof says !== "string" && says.key === key).indexOf(moment);
  return t(`${key}.${((hashOf(stepId + key) + turn) % count) + 1}`, words);
}

/** The wording that does not repeat the name in the sentence before it, if there is one. */
function wordedAfter({ says }: Moment, previous: Moment | undefined): string | undefined {
  if (typeof says === "string" || typeof previous?.says !== "object") return undefined;
  const key = `${says.key}.again`;
  return says.words.name === previous.says.words.name && game.i18n.has(key)
    ? capitalised(t(key, says.words))
    : undefined;
}

/** Only the words for an unseen token are changed. A name stays as it was typed. */
export const capitalised = (sentence: string): string =>
  sentence.startsWith(t("SWV.unseen")) ? sentence.charAt(0).toLocaleUpperCase() + sentence.slice(1) : sentence;

/** The token's own picture, and never its actor's, which may be what a disguise hides. */
function portraitOf({ who, image }: Moment): string | undefined {
  const src = who && canSee(who) ? findToken(who)?.texture.src : undefined;
  return src && !/\.(webm|mp4|m4v|ogv)(\?|$)/i.test(src) ? src : image;
}

/** The data of the story on a card, or null if this user may know nothing of the story. `outcomes` always get a row. */
export function storyView(
  { moments, consequences }: Story,
  stepId: string,
  hasScore: boolean,
  outcomes: Consequence[],
): object | null {
  const [lead, ...lesser] = moments
    .filter(isKnown)
    .reverse()
    .sort((a, b) => b.rank - a.rank);
  if (!lead) return null;
  const others = lesser.filter(({ rank }) => rank > RANK.formality);
  const known = consequences.filter(isKnown);
  const allRows = hasScore ? ROWS - 1 : ROWS;
  const shown = known.slice(0, others.length > MOST_SENTENCES ? allRows - ROWS_FOR_STRETCH : MOST_CONSEQUENCES);
  const rows = allRows - shown.length - outcomes.length;
  const headline = capitalised(worded(lead, moments, stepId));

  const told = new Map<Moment, string>();
  let room = rows * LETTERS_IN_ROW;
  for (const moment of others.slice(0, MOST_SENTENCES)) {
    const sentence = capitalised(worded(moment, moments, stepId));
    if (sentence.length > room) break;
    if (sentence === headline || [...told.values()].includes(sentence)) continue;
    told.set(moment, sentence);
    room -= sentence.length + 1;
  }
  const sentences = moments
    .filter((moment) => told.has(moment))
    .map((moment, index, all) => wordedAfter(moment, all[index - 1]) ?? told.get(moment));
  const rest = known.slice(shown.length);
  return {
    headline,
    portrait: portraitOf(lead),
    icon: lead.icon,
    team: lead.team,
    isBig: lead.rank >= RANK.decisive,
    commentary: sentences.join(" "),
    rows,
    shown: [...shown, ...outcomes],
    rest,
    more: rest.length > 0 && t("SWV.card.more", { count: rest.length }),
  };
}

/** A line that is its own sentence in the story. */
export const momentOf = ({ text, icon, team, about }: Line, rank: number, who = about?.[0]): Moment => ({
  says: text,
  icon,
  team,
  about,
  rank,
  who,
});

/** What was burned on a check, to follow the name of whoever burned it. */
export const luckBurned = (points: number | undefined): Consequence[] =>
  points ? [{ text: t("SWV.card.luck", { points }), icon: "clover" }] : [];

export const pointsBurned = ({ burned }: Check): number => burned?.points ?? 0;
