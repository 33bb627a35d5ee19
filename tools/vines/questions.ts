import { seededRoller } from "../../module/rules/dice/seeded";
import { NO_DICE, type Rule } from "../../module/rules/steps/ask";
import { simulate } from "../../module/rules/steps/simulate";
import { awaitedPlayer } from "../../module/rules/vines/awaited";
import { defaultOrders, type ReactionDetail, type Slot } from "../../module/rules/vines/choices";
import { moveWithCordon } from "../../module/rules/vines/coach/holder";
import { moveWithoutCordon } from "../../module/rules/vines/coach/positions";
import type { VinesEvent } from "../../module/rules/vines/events";
import { copyMatch, playOn, reactionAhead } from "../../module/rules/vines/play";
import { holds, isActive } from "../../module/rules/vines/players";
import type { FullMatch, Player } from "../../module/rules/vines/state";

/** Four people, as a table might seat them. Slots 0 to 5 are the first team, in the order of its line-up. */
export const TABLES = {
  "captain, two attackers, defender": [0, 1, 2, 3],
  "captain, attacker, defender, goalie": [0, 1, 3, 5],
  "two attackers, two defenders": [1, 2, 3, 4],
  "captain and defender against attacker and goalie": [0, 4, 8, 11],
};

export interface Asked {
  player: Slot;
  half: number;
  /** A question's purpose, or "move". */
  purpose: string;
  /** Whether it leads straight to a roll that could take a Charm. */
  isRoll: boolean;
}

export interface Watched {
  match: FullMatch;
  events: VinesEvent[];
  asked: Asked[];
  /** Goals against a team with people in play, of whom none was asked anything after the scorers got the cordon. */
  unopposed: number;
}

function isAboutToRoll(match: FullMatch, player: Player): boolean {
  const { type } = (holds(match, player) ? moveWithCordon : moveWithoutCordon)(match, player, false);
  return type !== "leap" && type !== "endTurn";
}

/**
 * Plays a match in the referee's steps, with people in these slots on the default standing orders. The coach answers for
 * them, and each time that the match would have waited is noted. With `presses`, they press the holder whenever they may.
 */
export function playWithPeople(start: FullMatch, slots: Slot[], seed: number, presses = false): Watched {
  const match = copyMatch(start);
  const people = match.players.filter(({ slot }) => slots.includes(slot));
  for (const person of people) Object.assign(person, { isPerson: true, standing: defaultOrders(true) });
  const watched: Watched = { match, events: [], asked: [], unopposed: 0 };
  let [attack, isAgainstPeople, opposed, goals] = [match.cordon.team, false, false, 0];

  function follow(): void {
    if (match.score[0] + match.score[1] > goals) {
      goals += 1;
      if (isAgainstPeople && !opposed && match.result?.by !== "quickPlay") watched.unopposed += 1;
    }
    if (match.cordon.team !== attack) [attack, opposed] = [match.cordon.team, false];
    isAgainstPeople = attack !== null && people.some((person) => person.team !== attack && isActive(person));
  }
  function note(who: string, purpose: string, isRoll: boolean): void {
    const person = people.find(({ id }) => id === who);
    if (!person) return;
    watched.asked.push({ player: person.slot, half: match.half, purpose, isRoll });
    opposed ||= person.team !== attack;
  }
  function* watching(): Rule {
    while (!match.result) {
      const awaited = awaitedPlayer(match);
      if (awaited) note(awaited.id, "move", isAboutToRoll(match, awaited));
      const step = playOn(match, awaited || reactionAhead(match) ? "move" : "person", watched.events);
      for (let next = step.next(NO_DICE); !next.done;) {
        const ask = next.value;
        follow();
        const offered = ask.waits ? ((ask.detail as Partial<ReactionDetail>).options ?? []) : [];
        if (ask.waits)
          note(
            ask.who,
            ask.purpose,
            offered.some(({ dice }) => dice !== null),
          );
        const isPressing = presses && ask.kind === "choice" && offered.some(({ choice }) => choice === "press");
        if (isPressing) ask.take("", "press");
        next = step.next(isPressing ? NO_DICE : yield ask);
      }
      follow();
    }
  }
  simulate(watching(), seededRoller(seed));
  return watched;
}

export const timesAsked = ({ asked }: Watched, slot: Slot, half?: number): number =>
  asked.filter((one) => one.player === slot && (half ?? one.half) === one.half).length;
