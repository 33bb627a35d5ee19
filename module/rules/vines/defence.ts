// V31: how people meet an attack that has entered their half.
import type { Rule } from "../steps/ask";
import { yardsUpPitch } from "./arena";
import { react, unrolled, type Play } from "./asking";
import { DEFENCES, type Slot, type Defence } from "./choices";
import { defendingSpot } from "./coach/positions";
import { isAskedTo, playsHighlights } from "./highlights";
import { leapRange } from "./options";
import { holderOf, isActive } from "./players";
import { yardsBetween } from "./space";
import type { FullMatch, Player } from "./state";

/** The holder, if they are in the other team's half and its players have yet to choose how to defend. */
export function newAttacker(match: FullMatch): Player | null {
  const holder = match.cordon.defences === null ? holderOf(match) : null;
  return holder && yardsUpPitch(match.arena, holder.team, holder.at) > match.arena.length / 2 ? holder : null;
}

const outfieldAgainst = (match: FullMatch, attacker: Player): Player[] =>
  match.players.filter((player) => player.team !== attacker.team && player.role !== "goalie" && isActive(player));

/** The most leaps that a defender has time for before an attack is over. */
const LEAPS_IN_TIME = 3;

const yardsTo = (match: FullMatch, player: Player, attacker: Player, defence: Defence): number =>
  yardsBetween(player.at, defendingSpot(match, player, attacker, defence));

/** Highlights leave out a place that the player could not reach in time. Going there would only take them out of their own. */
function defencesOpen(match: FullMatch, player: Player, attacker: Player): readonly Defence[] {
  if (!playsHighlights(match, player)) return DEFENCES;
  if (match.options.halfRounds - match.round < LEAPS_IN_TIME) return [];
  const reach = LEAPS_IN_TIME * leapRange(player).horizontal;
  return DEFENCES.filter((defence) => yardsTo(match, player, attacker, defence) <= reach);
}

/** In highlights only the person who has been asked least is asked, or of several such the nearest to the attack. */
export function defendersToAsk(match: FullMatch): Player[] {
  const attacker = newAttacker(match);
  if (!attacker) return [];
  const people = outfieldAgainst(match, attacker).filter(
    (player) => isAskedTo(match, player, "defend") && defencesOpen(match, player, attacker).length > 0,
  );
  const away = (player: Player): number => yardsBetween(player.at, attacker.at);
  const [leastAsked] = people
    .filter((player) => playsHighlights(match, player))
    .sort((a, b) => (a.asked ?? 0) - (b.asked ?? 0) || away(a) - away(b));
  return people.filter((player) => player === leastAsked || !playsHighlights(match, player));
}

function* askDefender(play: Play, player: Player, attacker: Player): Rule<Defence | "role"> {
  const options = defencesOpen(play.match, player, attacker).map((choice) => ({
    ...unrolled(choice),
    yards: Math.round(yardsTo(play.match, player, attacker, choice)),
  }));
  const { choice } = yield* react(play, player, {
    purpose: "defend",
    against: attacker,
    options: [...options, unrolled("role")],
    good: "role",
    bad: "role",
  });
  play.events.push({ type: "defence", player: player.slot, choice });
  return choice;
}

/** Returns whether anyone was asked. Those who were not follow their standing orders. */
export function* chooseDefences(play: Play, attacker: Player): Rule<boolean> {
  const { match } = play;
  const asked = defendersToAsk(match);
  const defences: { player: Slot; defence: Defence }[] = [];
  for (const player of outfieldAgainst(match, attacker)) {
    const choice = asked.includes(player) ? yield* askDefender(play, player, attacker) : player.standing.answers.defend;
    const defence = DEFENCES.find((one) => one === choice);
    if (defence && defencesOpen(match, player, attacker).includes(defence))
      defences.push({ player: player.slot, defence });
  }
  // Someone who is down for a few rounds still gets their say on their return, if nobody else has had one.
  const isReturning = (player: Player): boolean =>
    player.team !== attacker.team && player.away !== null && isAskedTo(match, player, "defend");
  if (asked.length + defences.length > 0 || !match.players.some(isReturning)) match.cordon.defences = defences;
  return asked.length > 0;
}
