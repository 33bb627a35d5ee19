import { dice } from "../dice/formula";
import { at } from "../lists";
import { askRoll, roll, type Rule } from "../steps/ask";
import { killPlayer, putDown, type Fallen } from "./blows";
import { charge, wakeSleepers } from "./charge";
import { isStanding, type Circle, type CirclePlayer, type CircleStats } from "./circle";
import { SCORPION, type CircleEvent } from "./events";
import { callDraw, checkDefault, endInning } from "./score";
import { coachTaunt } from "./taunts";

const COIN = dice(1, 2);
const BURN = dice(1, 4);

/** How much one step plays. */
export type PlaySpan = "charge" | "inning" | "match";

/** Plays on, lighting scorpions as needed. A level match waits for the GM's call, unless `span` is "result" (S23). */
export function* play(circle: Circle, span: PlaySpan | "result", events: CircleEvent[], fallen?: Fallen): Rule {
  while (circle.phase === "playing") {
    if (!circle.burning) yield* light(circle, events);
    if (circle.burning) {
      wakeSleepers(circle, events);
      if (circle.taunts) coachTaunt(circle, span !== "charge", events);
      yield* charge(circle, events, fallen);
    }
    if (span === "charge" || (span === "inning" && !circle.burning)) return;
  }
  if (span === "result" && circle.phase === "level") callDraw(circle, events);
}

/** Plays until the result stands, with level scores called a draw. A generator of its own would slow every roll. */
export const playOut = (circle: Circle, events: CircleEvent[]): Rule => play(circle, "result", events);

/** S3 to S5, S25 */
function* light(circle: Circle, events: CircleEvent[]): Rule {
  if (circle.lighters === null) {
    const toss = yield roll(SCORPION, "toss", COIN);
    circle.lighters = toss.total === 1 ? 0 : 1;
    events.push({ type: "tossed", roll: toss, losers: circle.lighters });
  }
  const losers = circle.seats.filter((player) => player.team === circle.lighters && isStanding(player));
  const lighter = at(losers, circle.innings.length % losers.length);
  const inning = circle.innings.push({ rounds: 0, end: null, points: [0, 0] });

  const hitDice = yield roll(SCORPION, "hitDice", circle.scorpion.hitDice);
  const burn = yield circle.ownRolls
    ? askRoll(lighter.id, BURN, lighter.isPerson, { purpose: "burn", detail: inning })
    : roll(SCORPION, "burn", BURN);
  const hp = Math.max(0, hitDice.total - burn.total);
  events.push({ type: "lit", inning, who: lighter.id, hitDice, burn, hp });
  if (hp > 0) {
    circle.burning = { hp, maxHp: hitDice.total };
  } else {
    events.push({ type: "burnedUp" });
    endInning(circle, "burned", events);
  }
}

/** What a player's sheet says now. `condition` is there only if a status has changed it. */
export interface News extends CircleStats {
  isPerson?: boolean;
  condition?: "standing" | "down" | "dead";
}

/** Those who have come round go first, so that a team does not lose by default with one of them about to stand. */
export function takeNews(circle: Circle, news: [who: string, news: News | null][], events: CircleEvent[]): void {
  const rises = ([, stats]: (typeof news)[number]): number => Number(stats?.condition === "standing");
  for (const [who, stats] of news.toSorted((a, b) => rises(b) - rises(a))) {
    const player = circle.seats.find(({ id }) => id === who);
    if (player) updatePlayer(circle, player, stats, events);
  }
}

/** Applies what has happened to a player outside the game: new numbers, or null if their token has been deleted. */
export function updatePlayer(circle: Circle, player: CirclePlayer, stats: News | null, events: CircleEvent[]): void {
  if (player.condition === "dead" || player.condition === "gone") return;
  if (stats) {
    // A defence that has lapsed is missing from the new numbers.
    for (const key of ["defences", "immuneTo", "unreadDefences"] as const) Reflect.deleteProperty(player, key);
    Object.assign(player, structuredClone(stats));
    if (player.hp <= 0) killPlayer(circle, player, events);
    else if (stats.condition === "standing") events.push({ type: "woke", who: player.id });
    else if (stats.condition) putDown(circle, player, stats.condition, events);
  } else {
    player.condition = "gone";
    events.push({ type: "left", who: player.id });
    checkDefault(circle, player.team, events);
  }
}
