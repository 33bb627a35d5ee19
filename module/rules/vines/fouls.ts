import { choose, type Rule, type Topic } from "../steps/ask";
import { otherTeam } from "../team";
import { judged, rollPlain, type Play } from "./asking";
import { CALLS } from "./choices";
import { returnToReferee, toStartPositions, turnOver } from "./cordon";
import type { Test } from "./events";
import { sendAway } from "./harm";
import { OFFENCE_RULES, type Offence, type Penalty } from "./offences";
import { REFEREE } from "./quick";
import type { FullMatch, Player } from "./state";

/** The referee's Perception + Awareness (V24, V27). */
export const REFEREE_DICE = 5;

const SUSPENSION_ROUNDS = 10;

/** V24 */
function penaltyFor(match: FullMatch, offence: Offence, offender: Player): Penalty {
  const { penalty } = OFFENCE_RULES[offence];
  if (penalty !== "byPossession") return penalty;
  return match.cordon.team === offender.team ? "turnover" : "suspension";
}

function penalize(play: Play, offence: Offence, offender: Player, key: string, sight: Test | null): void {
  const { match } = play;
  const penalty = penaltyFor(match, offence, offender);
  const { causesGrudge, rounds = SUSPENSION_ROUNDS } = OFFENCE_RULES[offence];
  offender.tally.fouls += 1;
  play.events.push({ type: "foul", offence, player: offender.slot, key, sight, penalty });
  if (causesGrudge) match.teams[otherTeam(offender.team)].grudge = offender.slot;
  if (penalty === "suspension") {
    sendAway(play, offender, "suspended", rounds);
  } else if (penalty === "turnover") {
    turnOver(play, offender.team);
  } else {
    toStartPositions(match);
    returnToReferee(match);
    turnOver(play, offender.team, "restart");
  }
}

/**
 * Puts an offence to the referee, and returns whether it was called. Unless the GM is asked, it is called if the
 * referee's roll notices it or, where no roll is needed, if `plain` is true.
 */
export function* foul(play: Play, offence: Offence, offender: Player, plain = true): Rule<boolean> {
  const sight = OFFENCE_RULES[offence].needsSight ? judged(yield* rollPlain(REFEREE, "sight", REFEREE_DICE), 2) : null;
  return yield* decideCall(play, offence, offender, { sight, plain, waits: play.match.options.askReferee });
}

/** The call is stored as an answer even when nobody is asked, so that the GM can reverse it. */
export function* decideCall(
  play: Play,
  offence: Offence,
  offender: Player,
  { sight, plain, waits }: { sight: Test | null; plain: boolean; waits: boolean },
): Rule<boolean> {
  // Seen and unseen offences are different questions, so that editing the referee's roll drops the old call.
  const topic: Topic<"vines"> = {
    purpose: sight && !sight.success ? "callUnseen" : "call",
    detail: { offence, player: offender.slot },
  };
  const { key, value } = yield* choose({
    who: REFEREE,
    ...topic,
    waits,
    options: CALLS,
    coach: () => ((sight?.success ?? plain) ? "call" : "waveOff"),
  });
  if (value === "call") penalize(play, offence, offender, key, sight);
  else play.events.push({ type: "foul", offence, player: offender.slot, key, sight, penalty: null });
  return value === "call";
}
