import { changedFacts, latestStep, playedStep, type Check, type Moment, type Press } from "../press";
import { StepStarts } from "../stepStarts";
import type { World } from "../world";

type Tried = Parameters<Check>[1];

const LOSSES = [
  /^(.+) takes (\d+)(?: and is out)?\.$/,
  /^(.+) is stung for (\d+) damage/,
  // A Vines player's own sheet shows health levels as HP.
  /^On the sheet of (.+): (\d.*)/,
];
const MOVES = /^(.+?) (?:takes off and )?(?:flies|drifts|leaps|carries the cordon) ([\d.]+) (?:ft|yd)/;
/** The events of Vines that move nobody but a leaper. A goal, a foul, a check or a fall moves players again. */
const LEAVES_IN_PLACE = /^(leap|round|pass|shot|intercept|save|possession|sap)$/;

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The steps from this one on that have ended. An open step has not reached the sheets yet. */
const endedSteps = ({ world: { match } }: Moment, first: number) =>
  match.steps.slice(0, match.question ? -1 : undefined).filter(({ number }) => number >= first);

const linesOf = (moment: Moment, steps) =>
  moment.screens.gm.cards.filter((card) => steps.some(({ id }) => id === card.id)).flatMap(({ lines }) => lines);

/** A card names a token and no more, so one that shares its name cannot be told apart. */
const namedOnce = ({ tokens }: World) =>
  tokens.filter((token) => tokens.every((other) => other === token || other.name !== token.name));

/** What the cards say was lost grows and shrinks, through play, edits and Undo, as the sheets' HP does. */
function hitPoints({ before, after }: Press, tried: Tried): string[] {
  const first = Math.min(before.world.match.stepCount, after.world.match.stepCount);
  const [was, is] = [before, after].map((moment) => endedSteps(moment, first));
  // The circle's automatic play posts a summary without the stings, and abandoning a match posts nothing.
  const isSummary = after.world.match.game === "scorpion" && [...was, ...is].some(({ automatic }) => automatic);
  if (isSummary || after.world.match.abandoned) return [];
  const lossesOf = (lines, name: string) =>
    lines.flatMap(({ text, badge }) => {
      const [, who, amount] = LOSSES.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
      return who === name ? { amount: sum(amount.match(/\d+/g)!.map(Number)), badge } : [];
    });

  return namedOnce(after.world).flatMap(({ uuid, name, hp }) => {
    const had = before.world.tokens.find((token) => token.uuid === uuid)?.hp;
    if (!(had > 0)) return [];
    const [earlier, now] = [linesOf(before, was), linesOf(after, is)].map((lines) => lossesOf(lines, name));
    const lost = sum(now.map(({ amount }) => amount)) - sum(earlier.map(({ amount }) => amount));
    if (lost !== 0) tried("HP");
    if (Math.max(0, hp) !== Math.max(0, had - lost))
      return `${name} went from ${had} to ${hp} HP, and the cards say ${lost} lost`;
    const left = lost > 0 && /^(-?\d+)\//.exec(now.at(-1).badge)?.[1];
    return left && Number(left) !== hp ? `${name} has ${hp} HP, and the card says ${left}` : [];
  });
}

/** A straight move is as long as its card says, and one with turns ends no further off. */
function distances({ after }: Press, starts: StepStarts, pushed: string[], tried: Tried): string[] {
  const { match, perPixel } = after.world;
  const start = starts.of(match.stepCount);
  if (!start || match.question || !match.report || latestStep(after).automatic) return [];
  const lines = linesOf(after, [latestStep(after)]);
  const isVines = match.game === "vines";
  const movesOthers = ({ type, success }) => !LEAVES_IN_PLACE.test(type) && !(type === "landing" && success);
  // A summary leaves out most leaps.
  if (isVines && (match.report.summary || match.report.events.some(movesOthers))) return [];

  return namedOnce(after.world).flatMap(({ uuid, name, label, x, y, elevation }) => {
    const from = start.world.tokens.find((token) => token.uuid === uuid);
    const moves = lines.flatMap(({ text }) => (MOVES.exec(text)?.[1] === name ? Number(MOVES.exec(text)![2]) : []));
    if (!from || moves.length === 0 || [...start.changedSince].some((path) => path.includes(label))) return [];
    // A Vines player leaps from where the rules have them, and not from where their token has been pushed.
    if (isVines && pushed.some((path) => path.startsWith(`token ${label}`))) return [];
    const rise = isVines ? elevation - from.elevation : 0;
    const gone = Math.hypot(Math.hypot(x - from.x, y - from.y) * perPixel, rise);
    const isStraight = moves.length === 1 && !match.report.events.some((event) => event.who === uuid && event.turns);
    tried(isVines ? "leap" : "distance");
    const short = sum(moves) - gone;
    return short < -1 || (isStraight && short > 1) ? `${name} moved ${gone}, and the card says ${moves}` : [];
  });
}

function copperIn(text: string, copper: World["copper"]): number {
  const coins = [...text.matchAll(/(\d+) (pp|ep|gp|sp|cp|jade|chip)/g)].map(
    ([, count, coin]) => Number(count) * copper[coin],
  );
  return sum(coins) * (/^[−-]/.test(text) ? -1 : 1);
}

/** Each purse has changed by its takings, less its share of what is at stake. */
function coins({ after }: Press, { purses, tokens, copper: worth }: World, tried: Tried): string[] {
  const { wagers } = after.screens.gm;
  // An unlinked token takes its purse with it when it is deleted.
  if (!wagers || after.world.tokens.length < tokens.length) return [];
  const takings = new Map(wagers.takings);
  const staked = Object.entries(after.world.purses)
    .map(([name, copper]) => ({
      name,
      amount: purses[name] + copperIn(takings.get(name) ?? "", worth) - copper,
    }))
    .filter(({ amount }) => amount);
  const pot = copperIn(/[^·]* at stake/.exec(wagers.summary)?.[0] ?? "", worth);
  if (pot > 0) tried("stakes");
  if (takings.size > 0) tried("winnings");
  const agrees = staked.every(({ amount }) => amount > 0) && sum(staked.map(({ amount }) => amount)) === pot;
  return agrees ? [] : [`The card says ${JSON.stringify(wagers)}, and the purses lack ${JSON.stringify(staked)}`];
}

/** Every distance, HP and coin on a card equals the change in the world. */
export function cardsTellTheTruth(): Check {
  const starts = new StepStarts();
  /** The paths that have ever been changed by something other than a step. */
  const pushed: string[] = [];
  let opening: World;
  return (press, tried) => {
    starts.follow(press);
    opening ??= press.before.world;
    if (!playedStep(press)) pushed.push(...changedFacts(press.before.world, press.after.world));
    const moved = playedStep(press) ? distances(press, starts, pushed, tried) : [];
    return [...hitPoints(press, tried), ...moved, ...coins(press, opening, tried)];
  };
}
