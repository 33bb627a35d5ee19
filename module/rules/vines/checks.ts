import type { Rule } from "../steps/ask";
import { isStopped, judged, react, rolledOption, rollPool, unrolled, type Play, type Reacted } from "./asking";
import type { VinesBlow, ReactionOption, Response } from "./choices";
import { adviseCheck, adviseMeeting } from "./coach/reactions";
import { loseFooting } from "./falls";
import { foul } from "./fouls";
import { damage, dropCordon, resistStun, sendAway } from "./harm";
import { blowsOf } from "./options";
import { diceOf, dodgingPool, isActive, strikingPool } from "./players";
import type { Boost } from "./pools";
import { considersCheck } from "./reactions";
import type { Player } from "./state";

/** V22, V26 */
const BLOW_DICE: Record<VinesBlow, number> = { shoulder: 0, knee: 2, strap: 4, claw: 2 };
const MOST_ROUNDS_DOWN = 3;

const counterBlow = (response: Response<"meet">): VinesBlow => (response === "strapTackle" ? "strap" : "knee");

/** V21: whether a player checks an opponent who leaps past, and with which blow. */
export function* chooseBlow(play: Play, player: Player, mover: Player): Rule<Reacted<"check">> {
  const { match } = play;
  if (!considersCheck(match, player, mover)) return { choice: "letGo" };
  const dodge = { dice: diceOf(mover, dodgingPool(mover)), tie: "loses" } as const;
  const blows = blowsOf(player).map((blow) => rolledOption(blow, diceOf(player, strikingPool(player, blow)), dodge));
  return yield* react(play, player, {
    purpose: "check",
    against: mover,
    options: [...blows, unrolled("letGo")],
    good: adviseCheck(match, player, mover),
    bad: "letGo",
  });
}

/** A Carry's chance is of slipping the blow, and a Tackle's of winning it. */
function* chooseMeeting(play: Play, mover: Player, player: Player, blow: VinesBlow): Rule<Reacted<"meet">> {
  const dice = diceOf(player, strikingPool(player, blow));
  const tackle = (choice: Response<"meet">): ReactionOption<"meet"> =>
    rolledOption(choice, diceOf(mover, strikingPool(mover, counterBlow(choice))), { dice, tie: "loses" });
  const carry = rolledOption("carry" as const, diceOf(mover, dodgingPool(mover)), { dice, tie: "wins" });
  const good = adviseMeeting(mover, dice);
  return yield* react(play, mover, {
    purpose: "meet",
    against: player,
    options: [carry, tackle("tackle"), tackle("strapTackle")],
    good,
    bad: good === "carry" ? "tackle" : "carry",
  });
}

function* landBlow(play: Play, striker: Player, victim: Player, blow: VinesBlow, margin: number): Rule {
  const team = play.match.teams[striker.team];
  if (team.grudge === victim.slot) team.grudge = null;
  striker.tally.tackles += 1;
  const levels = yield* damage(play, victim, striker.strength + BLOW_DICE[blow] + margin, blow === "claw", striker);
  yield* resistStun(play, victim, levels);
}

function* judgeBlow(play: Play, striker: Player, blow: VinesBlow): Rule {
  if (isStopped(play) || (blow !== "strap" && blow !== "claw")) return;
  yield* foul(play, `${blow}Attack`, striker);
}

/** V22: the blow's margin comes off the mover's roll to stay up, and they fall if no success is left. */
function* keepFooting(play: Play, mover: Player, striker: Player, margin: number): Rule<boolean> {
  const test = judged(yield* rollPool(play, mover, "athletics", "landing"), margin + 1);
  play.events.push({ type: "landing", player: mover.slot, cause: "blow", ...test });
  if (!test.success) yield* loseFooting(play, mover, striker);
  return test.success;
}

/** V21 to V23. Returns whether the mover's leap continues. */
export function* resolveCheck(
  play: Play,
  player: Player,
  mover: Player,
  blow: VinesBlow,
  boost?: Boost,
): Rule<boolean> {
  const meeting = yield* chooseMeeting(play, mover, player, blow);
  const response = meeting.choice;
  const carrying = response === "carry";
  const roll = yield* rollPool(play, player, strikingPool(player, blow), "strike", boost);
  const moverPool = carrying ? dodgingPool(mover) : strikingPool(mover, counterBlow(response));
  const moverRoll = yield* rollPool(play, mover, moverPool, carrying ? "carry" : "tackle", meeting.boost);
  const lead = roll.successes - moverRoll.successes;
  const margin = Math.abs(lead);
  const winner = lead > 0 ? player.slot : lead < 0 || carrying ? mover.slot : null;
  play.events.push({
    type: "check",
    player: player.slot,
    mover: mover.slot,
    blow,
    response,
    roll,
    moverRoll,
    winner,
    margin,
  });

  if (lead > 0) {
    yield* landBlow(play, player, mover, blow, margin);
    if (!carrying) dropCordon(play, mover);
  } else if (lead < 0 && !carrying) {
    yield* landBlow(play, mover, player, counterBlow(response), margin);
    if (isActive(player)) sendAway(play, player, "tackled", Math.min(MOST_ROUNDS_DOWN, margin));
  }
  yield* judgeBlow(play, player, blow);
  if (!carrying) yield* judgeBlow(play, mover, counterBlow(response));
  if (isStopped(play) || !isActive(mover)) return false;
  const standing = lead <= 0 || (yield* keepFooting(play, mover, player, margin));
  return standing && carrying;
}
