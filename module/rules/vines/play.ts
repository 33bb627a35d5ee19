import { Refusal } from "../refusal";
import { choose, type Rule } from "../steps/ask";
import { isInside } from "./arena";
import { isThrowing, parseInput, type Play } from "./asking";
import { awaitedPlayer, isAskedToMove } from "./awaited";
import { lengthenLeap } from "./charms";
import { MoveSchema, NO_SECRETS, type Move, type Secrets, type Slot } from "./choices";
import { beginRound } from "./clock";
import { moveWithCordon } from "./coach/holder";
import { moveWithoutCordon, wouldCheck } from "./coach/positions";
import { chooseDefences, defendersToAsk, newAttacker } from "./defence";
import type { VinesEvent } from "./events";
import { decideCall } from "./fouls";
import { bar, setDown } from "./harm";
import { countQuestion, isAskedTo, playsHighlights } from "./highlights";
import { inspect } from "./inspection";
import type { Offence } from "./offences";
import { leapRange } from "./options";
import { holds, moverOf, playerAt } from "./players";
import { reactionsTo } from "./reactions";
import type { ArenaPoint } from "./space";
import type { FullMatch, Player } from "./state";
import { tipOff, tipOffAsks } from "./tipOff";
import { continueTurn, checkMove, makeMove, settleCordon } from "./turns";

const coachMove = (play: Play, player: Player): Move =>
  (holds(play.match, player) ? moveWithCordon : moveWithoutCordon)(play.match, player, isThrowing(play, player));

/** Whether the coach's next move may put a question to a person. */
export function reactionAhead(match: FullMatch, secrets: Secrets = NO_SECRETS): boolean {
  if (match.players.every(({ standing }) => standing.control === "coach")) return false;
  if (match.phase !== "play") return tipOffAsks(match);
  if (defendersToAsk(match).length > 0) return true;
  const player = moverOf(match);
  if (!player) return false;
  const move = coachMove({ match, events: [], secrets }, player);
  return reactionsTo(match, player, move).some(([other, reaction]) => isAskedTo(match, other, reaction));
}

/** The coach's move, stored as an answer. */
function* coachChoice(play: Play, player: Player): Rule<Move> {
  const { match } = play;
  const { value } = yield* choose({
    who: player.id,
    purpose: "move",
    waits: false,
    coach: () => coachMove(play, player),
    check: (given) => checkMove(match, player, parseInput(MoveSchema, given, "notAnOption")),
  });
  return value;
}

function* resume(play: Play): Rule {
  const { match } = play;
  if (match.phase === "play") return yield* beginRound(play);
  if (match.phase !== "tipOff") {
    yield* inspect(play);
    yield* settleCordon(play);
  }
  if (match.result) return;
  yield* tipOff(play);
  yield* settleCordon(play);
}

/** The coach makes at least one move, and goes on until `stop` returns true. */
function* playUntil(play: Play, stop: () => boolean): Rule {
  const { match } = play;
  if (match.phase === "over") throw new Refusal("vinesOver");
  do {
    const attacker = newAttacker(match);
    // Questions about defending take the place of a move, so that they are asked with everyone where they stand.
    if (attacker && (yield* chooseDefences(play, attacker))) continue;
    const player = moverOf(match);
    if (!player) {
      yield* resume(play);
      continue;
    }
    const matters = holds(match, player) || wouldCheck(match, player);
    const move = matters ? yield* coachChoice(play, player) : moveWithoutCordon(match, player, false);
    if (isAskedToMove(match, player, move)) countQuestion(player);
    yield* makeMove(play, player, move);
  } while (!match.result && !stop());
}

/**
 * How far the coach plays. `move` is one leap or action, and `turn` goes on to the next player's turn. `person` stops
 * before a person must move or may have to react, and after a foul, a goal or a half. `half` stops at half-time.
 */
export const UNTILS = ["move", "turn", "person", "half", "end"] as const;
export type Until = (typeof UNTILS)[number];

export const isCalledFoul = (event: VinesEvent): boolean => event.type === "foul" && event.penalty !== null;

/** Lets the coach play. If a user's move is already awaited, the coach makes that one too. */
export function playOn(match: FullMatch, until: Until, events: VinesEvent[], secrets: Secrets = NO_SECRETS): Rule {
  const mover = moverOf(match);
  const round = match.roundsPlayed;
  const first = events.length;
  const turnIsOver = (): boolean => match.order.length > 0 && (moverOf(match) !== mover || match.roundsPlayed > round);
  const whistled = (): boolean => events.some((event, index) => index >= first && isCalledFoul(event));
  const stops = {
    move: () => true,
    turn: () => match.phase !== "play" || turnIsOver(),
    person: () =>
      match.phase !== "play" || awaitedPlayer(match) !== null || whistled() || reactionAhead(match, secrets),
    half: () => match.phase === "halfTime",
    end: () => false,
  };
  return playUntil({ match, events, secrets }, stops[until]);
}

/** Plays from any state between steps to the end. */
export function* playFullMatch(match: FullMatch, events: VinesEvent[], secrets: Secrets = NO_SECRETS): Rule {
  if (!match.result) yield* playOn(match, "end", events, secrets);
}

/** A move that a person chose. */
export function* playMove(match: FullMatch, slot: Slot, move: Move, events: VinesEvent[], secrets = NO_SECRETS): Rule {
  const player = playerAt(match, slot);
  checkMove(match, player, move);
  if (awaitedPlayer(match) === player) countQuestion(player);
  if (playsHighlights(match, player)) match.turn.byPerson = true;
  yield* makeMove({ match, events, secrets }, player, move);
}

/** V29: the mover pays for a longer leap, before making it. */
export function playLeapCharm(match: FullMatch, slot: Slot, charm: string, events: VinesEvent[]): void {
  const player = playerAt(match, slot);
  checkMove(match, player, { type: "leap", to: { ...player.at } });
  const use = lengthenLeap(player, charm);
  if (playsHighlights(match, player)) match.turn.byPerson = true;
  events.push({ type: "leapCharm", player: slot, use, yards: leapRange(player).horizontal });
}

/** A change that the GM makes between moves may end the mover's turn, or forfeit the match. */
const afterChange = (play: Play, mover: Player | null): Rule =>
  mover ? continueTurn(play, mover) : settleCordon(play);

function* intervene(match: FullMatch, events: VinesEvent[], secrets: Secrets, change: (play: Play) => void): Rule {
  if (match.result) throw new Refusal("vinesOver");
  const play = { match, events, secrets };
  const mover = moverOf(match);
  change(play);
  yield* afterChange(play, mover);
}

/** V24: the GM calls a foul that play did not detect. Waving it off takes back the coma too, as nothing was grasped. */
export function* callFoul(
  match: FullMatch,
  offence: Offence,
  slot: Slot,
  events: VinesEvent[],
  secrets = NO_SECRETS,
): Rule {
  if (match.phase !== "play") throw new Refusal(match.result ? "vinesOver" : "vinesNotInPlay");
  const [play, mover, offender] = [{ match, events, secrets }, moverOf(match), playerAt(match, slot)];
  if (!(yield* decideCall(play, offence, offender, { sight: null, plain: true, waits: false }))) return;
  if (offence === "bareHands" && !offender.immune) bar(play, offender, "coma");
  yield* afterChange(play, mover);
}

/** Takes players out for good, because the GM has ejected them or their tokens have been deleted. */
export const removePlayers = (
  match: FullMatch,
  slots: Slot[],
  reason: "ejected" | "left",
  events: VinesEvent[],
  secrets = NO_SECRETS,
): Rule =>
  intervene(match, events, secrets, (play) => {
    for (const slot of slots) bar(play, playerAt(match, slot), reason);
  });

/** Takes in the statuses that have been put on players' sheets, or taken off them. */
export const applyStatuses = (
  match: FullMatch,
  changes: [Slot, down: boolean][],
  events: VinesEvent[],
  secrets = NO_SECRETS,
): Rule =>
  intervene(match, events, secrets, (play) => {
    for (const [slot, down] of changes) setDown(play, playerAt(match, slot), down);
  });

/** The GM puts a player somewhere, outside the rules. */
export function placePlayer(match: FullMatch, slot: Slot, to: ArenaPoint): void {
  const player = playerAt(match, slot);
  if (player.role === "goalie") throw new Refusal("vinesGoalieStays", { name: player.name });
  if (!isInside(match.arena, to)) throw new Refusal("vinesOutside", { name: player.name });
  player.at = to;
  // Being put in the other half is no attack to be met, and must not take the turn from a person.
  if (newAttacker(match) === player) match.cordon.defences = [];
}

/** A copy to play on, several times faster than `structuredClone`. What no rule changes in place is shared. */
export const copyMatch = (match: FullMatch): FullMatch => ({
  ...match,
  teams: [{ ...match.teams[0] }, { ...match.teams[1] }],
  players: match.players.map((player) => ({
    ...player,
    away: player.away && { ...player.away },
    tally: { ...player.tally },
  })),
  bench: match.bench?.map((player) => ({ ...player })),
  order: [...match.order],
  turn: { ...match.turn },
  cordon: { ...match.cordon },
  score: [...match.score],
});
