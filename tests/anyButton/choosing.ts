import { seededRoller } from "../../module/rules/dice/seeded";
import type { Press } from "./press";
import type { Offer, Screen } from "./screen";

export class Chance {
  readonly roll: (sides: number) => number;

  constructor(seed: number) {
    this.roll = seededRoller(seed);
  }

  oneIn = (times: number): boolean => this.roll(times) === 1;
  any = <T>(list: T[]): T => list[this.roll(list.length) - 1];

  weighted<T extends { weight: number }>(list: T[]): T | undefined {
    let left = (this.roll(2 ** 20) / (2 ** 20 + 1)) * list.reduce((total, { weight }) => total + weight, 0);
    return list.find(({ weight }) => (left -= weight) < 0);
  }
}

/** Weights for buttons by their labels. The first that matches counts. */
export type Liking = [RegExp, number][];

/** How often each kind of button is pressed, however many of that kind there are. */
const KINDS = { answer: 14, primary: 10, edit: 9, price: 12, wager: 2, play: 2, other: 5, fold: 1, close: 1 };

const ENDS_THE_MATCH = /^(Play the match|To the end)$/;
/** These have a weight of their own. Those that end the match are rare, until the session is nearly over. */
const NAMED: Liking = [
  [/^Undo\b/, 4],
  [/^Burn/, 25],
  // A roll on which Luck was burned, to be changed.
  [/\+\d+ Luck/, 40],
  [/d20.* (vs AC|needs|DC) /, 10],
  [/^(Apply|Cast|Call the foul)$/, 25],
  [/^(Place the bet|Offer the side bet|Accept)$/, 30],
  [/^(Abandon|Switch off here|Land all|End rounds|Play the inning|To half-time)$/, 0.1],
  [/^(Orders|Standing orders|Games profile|More$|Whole pitch)/, 0.7],
  [/^Play it out$/, 2],
  [ENDS_THE_MATCH, 0.05],
  // It is open already.
  [/^Match window$/, 0],
];

/** What keeps a session moving, as impatience does a person. */
export class Urges {
  #pressesInWindow = 0;
  #refused = "";
  #hasBet = false;

  follow({ user, offer, after }: Press): void {
    const { front, notices } = after.screens[user];
    this.#pressesInWindow = front ? this.#pressesInWindow + 1 : 0;
    this.#hasBet ||= after.screens.gm.text.includes(" at stake");
    if (notices.length > 0) this.#refused = offer?.label ?? "";
    else if (!front) this.#refused = "";
  }

  liking({ isEnding, untried }: { isEnding: boolean; untried: string[] }): Liking {
    const urges: Liking = [
      [new RegExp(`^${RegExp.escape(this.#refused)}$`), 0.5],
      [/^(Close Window|Cancel)$/, 3 ** this.#pressesInWindow / 10],
    ];
    if (untried.join() === "rematch") urges.push([ENDS_THE_MATCH, 100], [/^Rematch$/, 100]);
    else if (isEnding) urges.push([ENDS_THE_MATCH, 100]);
    else if (untried.length > 0) urges.push([ENDS_THE_MATCH, 0], [/^(Abandon|Switch off here)$/, 0]);
    // In Vines, the chance of an interception rests on the throw's dice.
    if (untried.includes("choice asked again")) urges.push([/d10.* needs /, 1000]);
    // By chance alone, a session can end before a character has just missed, burned Luck and had that roll changed.
    if (untried.includes("edit under Luck"))
      urges.push([/^Burn|\+\d+ Luck/, 1000], [/(Lance|Shortbow) → /, 60], [/^Let it stand$/, 0]);
    // Betting closes when play begins.
    if (!this.#hasBet) urges.push([/^Place a bet$/, 100], [/^Margin and coins$/, 0]);
    return urges;
  }
}

/** The buttons that a user could press now, each with how likely it is to be. */
export function weigh({ offers, front }: Screen, liking: Liking) {
  const open = offers.filter(({ disabled, inFront }) => !disabled && inFront === Boolean(front));
  const named = [...liking, ...NAMED];
  const groupOf = ({ label, kind }: Offer) => named.find(([pattern]) => pattern.test(label)) ?? kind;
  return [...Map.groupBy(open, groupOf)].flatMap(([group, members]) =>
    members.map((offer) => ({
      offer,
      weight: (Array.isArray(group) ? group[1] : KINDS[group]) / members.length / (offer.isOn ? 20 : 1),
    })),
  );
}

/** What might be typed into the boxes that open empty, by name. */
const TYPED = {
  damage: ["2d6", "1d8+3", "5"],
  // With no coin named, these are gold or jade, as the system has it.
  stake: ["0.3", "1", "0.17"],
  cover: ["a camel", "2"],
  text: ["It rains"],
  odds: ["3 to 1", "evens"],
};

type Field = NonNullable<Screen["front"]>["fields"][number];

/** A value for a field, or undefined to leave it as it is. */
export function valueFor({ name, type, label, value, options }: Field, chance: Chance): string | undefined {
  if (TYPED[name] && value === "") return chance.any(TYPED[name]);
  const sides = Number(/^d(\d+)$/.exec(label)?.[1]);
  // A roll that only just fails brings the question of Luck.
  if (sides === 20 && chance.oneIn(2)) return String(Math.max(2, Number(value) - chance.roll(8)));
  if (sides) return String(chance.any([1, sides, chance.roll(sides), chance.roll(sides)]));
  if (!chance.oneIn(3)) return undefined;
  if (options.length > 0) return chance.any(options);
  if (type === "checkbox") return "on";
  return name === "modifier" ? String(chance.roll(7) - 4) : undefined;
}
