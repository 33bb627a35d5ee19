import { moduleTypeOf } from "../../../data/typeData";
import { isFriendly } from "../../../foundry/tokens";
import { MAX_A_SIDE } from "../../../rules/scorpion/circle";
import type { Pair } from "../../../rules/team";

/** Tokens' UUIDs, with null for a nomad who is yet to be made. */
export interface Sides {
  teams: Pair<(string | null)[]>;
  bench: string[];
}

const partyAmong = (tokens: TokenDocument[]): TokenDocument[] =>
  tokens.some(isFriendly) ? tokens.filter(isFriendly) : tokens;

/** Six a side at most: everyone else goes to the bench, and nomads even the teams out. */
function sidesOf(tokens: TokenDocument[], first: TokenDocument[], second: TokenDocument[]): Sides {
  const seated = (team: TokenDocument[]): string[] => team.slice(0, MAX_A_SIDE).map(({ uuid }) => uuid);
  const teams: Pair<string[]> = [seated(first), seated(second)];
  const bench = tokens.map(({ uuid }) => uuid).filter((uuid) => !teams.flat().includes(uuid));
  return filled({ teams, bench });
}

export function filled({ teams, bench }: Sides): Sides {
  const size = Math.max(teams[0].length, teams[1].length) || MAX_A_SIDE;
  const fill = (team: (string | null)[]): (string | null)[] =>
    Array.from({ length: size }, (_, seat) => team[seat] ?? null);
  return { teams: [fill(teams[0]), fill(teams[1])], bench };
}

/** Friends and players' own characters against everyone else. */
export function byAllegiance(tokens: TokenDocument[]): Sides {
  const party = partyAmong(tokens);
  return sidesOf(
    tokens,
    party,
    tokens.filter((token) => !party.includes(token)),
  );
}

/** The selected tokens, joined by the scene's party if none of it is among them. `isFree` is false in another circle. */
export function withParty(selected: TokenDocument[], scene: Scene, isFree: (uuid: string) => boolean): TokenDocument[] {
  if (selected.some(isFriendly)) return selected;
  const canSit = ({ actor, hidden, uuid }: TokenDocument): boolean =>
    actor !== null && !hidden && isFree(uuid) && !["mount", "scorpion"].includes(moduleTypeOf(actor) ?? "");
  const party = scene.tokens.filter((token) => isFriendly(token) && canSit(token));
  const onceEach = party.filter(({ actor }, index) => party.findIndex((other) => other.actor === actor) === index);
  return [...onceEach, ...selected];
}

export function splitParty(tokens: TokenDocument[]): Sides {
  const half = (team: number): TokenDocument[] => partyAmong(tokens).filter((_, index) => index % 2 === team);
  return sidesOf(tokens, half(0), half(1));
}
