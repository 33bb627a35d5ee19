import type { Rule } from "../steps/ask";
import { leader, TEAMS, type Pair } from "../team";
import { yardsUpPitch } from "./arena";
import { react, rolledOption, rollPool, unrolled, type Play } from "./asking";
import { REACTIONS } from "./choices";
import { vineTowards } from "./coach/routes";
import { catchCordon, toStartPositions } from "./cordon";
import type { PoolRoll } from "./events";
import { foul } from "./fouls";
import { isAskedTo } from "./highlights";
import { leapRange } from "./options";
import { captainOf, diceOf, isActive } from "./players";
import type { FullMatch, Player } from "./state";

const mayJump = (player: Player): boolean => player.role !== "goalie" && isActive(player);

/** V13: a free leap up the pitch. Returns whether the player was called off-sides. */
function* jump(play: Play, player: Player): Rule<boolean> {
  const { match } = play;
  const { choice } = yield* react(play, player, {
    purpose: "jump",
    against: null,
    options: REACTIONS.jump.map(unrolled),
    good: player.role === "defender" ? "wait" : "toTheLine",
    bad: "wait",
  });
  if (choice === "wait") return false;
  const from = player.at;
  const toLine = match.arena.length / 2 - yardsUpPitch(match.arena, player.team, from);
  const yards = choice === "rush" ? leapRange(player).horizontal : Math.max(0, toLine - 2);
  const to = vineTowards(match, player, { ...from, x: from.x + (player.team === 0 ? yards : -yards) });
  if (!to) return false;
  player.at = to;
  play.events.push({ type: "leap", player: player.slot, from, to, withCordon: false });
  return yardsUpPitch(match.arena, player.team, to) > match.arena.length / 2 && (yield* foul(play, "offSides", player));
}

function* contest(play: Play, captain: Player, rival: Player): Rule<PoolRoll> {
  const { boost } = yield* react(play, captain, {
    purpose: "contest",
    against: rival,
    options: [rolledOption("roll", diceOf(captain, "athletics"), { dice: diceOf(rival, "athletics"), tie: "again" })],
    good: "roll",
    bad: "roll",
  });
  return yield* rollPool(play, captain, "athletics", "tipOff", boost);
}

function asksCaptains(match: FullMatch): boolean {
  const captains = TEAMS.flatMap((team) => captainOf(match, team) ?? []);
  const isRolled = captains[0]?.charmRank === captains[1]?.charmRank;
  return isRolled && captains.some((captain) => isAskedTo(match, captain, "contest"));
}

/** Whether the next part of the tip-off will put a question to a person. */
export const tipOffAsks = (match: FullMatch): boolean =>
  match.linedUp ?? match.players.some((player) => mayJump(player) && isAskedTo(match, player, "jump"));

/** Returns whether the captains roll now. If a person is to be asked, play pauses so that the map shows the line-up. */
function* lineUp(play: Play): Rule<boolean> {
  const { match } = play;
  toStartPositions(match);
  for (const player of match.players) if (mayJump(player) && (yield* jump(play, player))) return false;
  if (!asksCaptains(match)) return true;
  match.phase = "tipOff";
  match.linedUp = true;
  return false;
}

/** V13 */
export function* tipOff(play: Play): Rule {
  const { match, events } = play;
  match.phase = "play";
  if (match.linedUp) match.linedUp = undefined;
  else if (!(yield* lineUp(play))) return;
  const [first, second] = [captainOf(match, 0), captainOf(match, 1)];
  if (!first || !second) return;
  const captains: Pair<number> = [first.slot, second.slot];
  let winner = leader([first.charmRank, second.charmRank]);
  if (winner !== null) events.push({ type: "tipOff", captains, rolls: null, winner });
  while (winner === null) {
    const rolls: Pair<PoolRoll> = [yield* contest(play, first, second), yield* contest(play, second, first)];
    winner = leader([rolls[0].successes, rolls[1].successes]);
    events.push({ type: "tipOff", captains, rolls, winner });
  }
  yield* catchCordon(play, winner === 0 ? first : second, "tipOff");
}
