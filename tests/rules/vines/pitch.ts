import { VINES_TRAITS, type Athlete } from "../../../module/rules/creature";
import type { Move } from "../../../module/rules/vines/choices";
import type { VinesEvent } from "../../../module/rules/vines/events";
import { newFullMatch, type Setup } from "../../../module/rules/vines/open";
import { playMove } from "../../../module/rules/vines/play";
import type { FullMatch } from "../../../module/rules/vines/state";
import { fromKeys, LINE_UP, mortalAthlete, type Roster } from "../../../module/rules/vines/teams";
import { scripted } from "../../support/script";

/** The first team's slots, then the second's. */
export const [CAPTAIN, ATTACKER, DEFENDER, GOALIE] = [0, 1, 3, 5];
export const [THEIR_CAPTAIN, THEIR_DEFENDER, THEIR_BACK, THEIR_GOALIE] = [6, 9, 10, 11];

/** Three dots in everything: every pool is 6 dice, a leap is 12 yards by 6, and soak is 3. */
export const roster = (name: string, changes: Partial<Athlete> = {}): Roster => ({
  name,
  players: LINE_UP.map((role, index) => ({
    id: `${name}.${index}`,
    name: `${name} ${index}`,
    athlete: {
      ...mortalAthlete(
        role,
        fromKeys(VINES_TRAITS, () => 3),
      ),
      ...changes,
    },
  })),
});

export const ready = (setup: Setup = {}): FullMatch => newFullMatch([roster("Herons"), roster("Lynxes")], setup);

/** On the line between the goals, unless told otherwise. */
export const spot = (x: number, y = 50, z = 25) => ({ x, y, z });

interface Scene extends Setup {
  holder: number;
  mover?: number;
  at?: Record<number, ReturnType<typeof spot>>;
}

/** The first round, with everyone at their start position but those who are placed. */
export function inPlay({ holder, mover = holder, at = {}, ...setup }: Scene): FullMatch {
  const match = ready(setup);
  for (const [slot, point] of Object.entries(at)) match.players[Number(slot)].at = point;
  const initiative = [mover, ...match.players.map(({ slot }) => slot).filter((slot) => slot !== mover)];
  Object.assign(match, { phase: "play", round: 1, roundsPlayed: 1, initiative, order: [...initiative] });
  Object.assign(match.cordon, { holder, team: match.players[holder].team });
  return match;
}

/** Faces with so many successes, and no botch. */
export const hits = (successes: number, dice = 6): number[] =>
  Array.from({ length: dice }, (_, die) => (die < successes - dice ? 10 : die < successes ? 7 : 2));

export const botch = (dice = 6): number[] => [1, ...hits(0, dice - 1)];

export type Script = Record<string, unknown[]>;

/** The mover makes a move. */
export function move(match: FullMatch, chosen: Move, script: Script = {}): VinesEvent[] {
  const events: VinesEvent[] = [];
  scripted(playMove(match, match.order[0], chosen, events), script);
  return events;
}

export const only = <Type extends VinesEvent["type"]>(events: VinesEvent[], type: Type) =>
  events.filter((event): event is Extract<VinesEvent, { type: Type }> => event.type === type);
