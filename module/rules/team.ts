import * as v from "valibot";

export const TeamSchema = v.picklist([0, 1]);
export type Team = 0 | 1;
export type Pair<T> = [T, T];

export const TEAMS: Readonly<Pair<Team>> = [0, 1];

export const otherTeam = (team: Team): Team => (team === 0 ? 1 : 0);

/** The team that is ahead, or null when they are level. */
export const leader = ([first, second]: Readonly<Pair<number>>): Team | null =>
  first === second ? null : first > second ? 0 : 1;
