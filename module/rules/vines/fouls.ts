import { choose, type Rule, type Topic } from "../steps/ask";
import { otherTeam } from "../team";
import { judged, rollPlain, type Play } from "./asking";
import { CALLS, type Offence } from "./choices";
import { returnToReferee, toStartPositions, turnOver } from "./cordon";
import type { Penalty, Test } from "./events";
import { sendAway } from "./harm";
import { REFEREE } from "./quick";
import type { FullMatch, Player } from "./state";

/** The referee's Perception + Awareness (V24, V27). */
export const REFEREE_DICE = 5;

const SUSPENSION = { bareHands: 60, withoutCordon: 10 };

/** V24 */
function penaltyFor(match: FullMatch, offence: Offence, offender: Player): Penalty {
  if (offence === "scooping" || offence === "strapAttack" || offence === "clawAttack") return "restart";
  if (offence === "bareHands") return "suspension";
  return offence === "offSides" || match.cordon.team === offender.team ? "turnover" : "suspension";
}

export function penalize(
  play: Play,
  offence: Offence,
  offender: Player,
  key: string | null = null,
  sight: Test | null = null,
): void {
  const { match } = play;
  const penalty = penaltyFor(match, offence, offender);
  offender.tally.fouls += 1;
  play.events.push({ type: "foul", offence, player: offender.slot, key, sight, penalty });
  if (offence === "goalieContact") match.teams[otherTeam(offender.team)].grudge = offender.slot;
  if (penalty === "suspension") {
    sendAway(play, offender, "suspended", SUSPENSION[offence === "bareHands" ? offence : "withoutCordon"]);
  } else if (penalty === "turnover") {
    turnOver(play, offender.team);
  } else {
    toStartPositions(match);
    returnToReferee(match);
    turnOver(play, offender.team, "restart");
  }
}

/** Puts an offence to the referee, who calls it unless `plain` is false or he does not see it. Returns whether he did. */
export function* foul(play: Play, offence: Offence, offender: Player, plain = true): Rule<boolean> {
  const furtive = offence === "strapAttack" || offence === "clawAttack";
  const sight = furtive ? judged(yield* rollPlain(REFEREE, "sight", REFEREE_DICE), 2) : null;
  // A call that the dice made must not outlive a change to those dice, so each kind has a purpose of its own.
  const topic: Topic<"vines"> = {
    purpose: sight && !sight.success ? "callUnseen" : "call",
    detail: { offence, player: offender.slot },
  };
  const { key, value } = yield* choose({
    who: REFEREE,
    ...topic,
    waits: play.match.options.askReferee,
    options: CALLS,
    coach: () => ((sight?.success ?? plain) ? "call" : "waveOff"),
  });
  if (value === "call") penalize(play, offence, offender, key, sight);
  else play.events.push({ type: "foul", offence, player: offender.slot, key, sight, penalty: null });
  return value === "call";
}
