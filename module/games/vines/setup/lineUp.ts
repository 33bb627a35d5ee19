import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { findActor, isFriendly } from "../../../foundry/tokens";
import { readCreature } from "../../../hosts/creature";
import { VINES_ROLES, type VinesRole } from "../../../rules/creature";
import { at } from "../../../rules/lists";
import { Refusal, required } from "../../../rules/refusal";
import type { Pair, Team } from "../../../rules/team";
import { openQuickMatch, type QuickMatch } from "../../../rules/vines/quick";
import { generatePlayers, LINE_UP, lineUpProblems, openPlaces, STRENGTHS } from "../../../rules/vines/teams";
import { actorFor, checkNobodyTwice, membersOf, rosterOf, type Member, type Side } from "../referee/sides";
import { COLOURS } from "./colours";

export const USUAL_STRENGTH = STRENGTHS.provincial;

const isGenerated = (member: Member): boolean => !("uuid" in member);

const nameOf = (member: Member): string => ("uuid" in member ? (findActor(member.uuid)?.name ?? "") : member.name);

const rankOf = ({ role }: Member): number => LINE_UP.findIndex((place) => place === role);

const inOrder = (players: Member[]): Member[] => players.toSorted((a, b) => rankOf(a) - rankOf(b));

/** A team with no players. Its name comes from the language file, and is not among those `taken` if possible. */
export function emptySide(team: Team, taken: string[]): Side {
  const names = t("SWV.vines.teamNames").split(", ");
  const free = names.filter((name) => !taken.includes(name));
  const from = free.length > 0 ? free : names;
  const name = at(from, Math.floor(Math.random() * from.length));
  return { name, color: team === 0 ? COLOURS.blue : COLOURS.orange, players: [] };
}

/** Adds an actor in their sheet's role if that place is open or has a generated player, or else in any such place. */
export function withPlayer(side: Side, uuid: string): Side {
  const wanted = readCreature(actorFor(uuid)).vines.role;
  const open = openPlaces(side.players.filter((member) => !isGenerated(member)).map(({ role }) => role));
  const role: VinesRole = open.find((place) => place === wanted) ?? open[0] ?? wanted ?? "attacker";
  const isVacant = openPlaces(side.players.map(({ role }) => role)).includes(role);
  const benched = isVacant ? undefined : side.players.findLast((member) => isGenerated(member) && member.role === role);
  return { ...side, players: inOrder([...side.players.filter((member) => member !== benched), { uuid, role }]) };
}

/** Adds several actors. Those whose sheets name a role go first, so that the others do not take their places. */
export function withPlayers(side: Side, uuids: string[]): Side {
  const hasRole = (uuid: string): number => Number(readCreature(actorFor(uuid)).vines.role !== null);
  return uuids.toSorted((a, b) => hasRole(b) - hasRole(a)).reduce(withPlayer, side);
}

/** A team with no substitutes has no `bench`, as it was saved before there were any. */
const withBench = ({ name, color, players }: Side, bench: Member[]): Side => ({
  name,
  color,
  players,
  ...(bench.length > 0 && { bench }),
});

export const withSubstitute = (side: Side, member: Member): Side => withBench(side, [...(side.bench ?? []), member]);

/** Replaces a member, or with null removes them. */
export function withMember(side: Side, old: Member, member: Member | null): Side {
  const swap = (members: Member[] = []): Member[] => members.flatMap((one) => (one === old ? (member ?? []) : one));
  return withBench({ ...side, players: swap(side.players) }, swap(side.bench));
}

export const BENCH = "bench";
export const PLACES = [...VINES_ROLES, BENCH] as const;

/** Gives a member a role, or a seat on the bench. A substitute who is given a role takes it from a generated player. */
export function withPlace(side: Side, member: Member, place: VinesRole | typeof BENCH): Side {
  const others = withMember(side, member, null);
  if (place === BENCH) return withSubstitute(others, member);
  if (side.players.includes(member)) return withMember(side, member, { ...member, role: place });
  const isVacant = openPlaces(side.players.map(({ role }) => role)).includes(place);
  const replaced = isVacant ? undefined : side.players.findLast((one) => isGenerated(one) && one.role === place);
  const rest = replaced ? withPlace(others, replaced, BENCH) : others;
  return { ...rest, players: inOrder([...rest.players, { ...member, role: place }]) };
}

function generateMembers(strength: number, roles: VinesRole[], others: Member[]): Member[] {
  return generatePlayers(strength, Math.floor(Math.random() * 2 ** 32), "made", roles, others.map(nameOf)).map(
    ({ name, athlete }) => ({ name, role: required(athlete.role, "vinesNoRole", { name }), traits: athlete.traits }),
  );
}

export function withGeneratedSubstitute(side: Side, strength: number, rival?: Side): Side {
  const others = [side, ...(rival ? [rival] : [])].flatMap(membersOf);
  // Each leans towards another role than the one before: an attacker, a defender, a goalie.
  const role = at(LINE_UP, ((side.bench?.length ?? 0) * 2 + 1) % LINE_UP.length);
  return generateMembers(strength, [role], others).reduce(withSubstitute, side);
}

/** Seats actors on the bench, and a generated player for each null. */
export const withSubstitutes = (side: Side, uuids: (string | null)[], strength: number, rival?: Side): Side =>
  uuids.reduce(
    (team, uuid) =>
      uuid === null ? withGeneratedSubstitute(team, strength, rival) : withSubstitute(team, { uuid, role: null }),
    side,
  );

/** Makes new players for every place that no actor holds. */
export function generated(side: Side, strength: number, rival?: Side): Side {
  const actors = side.players.filter((member) => !isGenerated(member));
  const roles = openPlaces(actors.map(({ role }) => role)).slice(0, Math.max(0, LINE_UP.length - actors.length));
  const made = generateMembers(strength, roles, [...actors, ...(side.bench ?? []), ...(rival ? membersOf(rival) : [])]);
  return { ...side, players: inOrder([...actors, ...made]) };
}

/** The players' characters and their friends against everyone else, with the open places filled. */
export function sidesFor(tokens: TokenDocument[], taken: string[]): Pair<Side> {
  const home = tokens.some(isFriendly) ? tokens.filter(isFriendly) : tokens.slice(0, LINE_UP.length);
  const away = tokens.filter((token) => !home.includes(token));
  const uuidsOf = (own: TokenDocument[]): string[] => own.map(({ uuid }) => uuid);
  const first = generated(withPlayers(emptySide(0, taken), uuidsOf(home)), USUAL_STRENGTH);
  return [first, generated(withPlayers(emptySide(1, [...taken, first.name]), uuidsOf(away)), USUAL_STRENGTH, first)];
}

/** Everything that is wrong with a line-up, in words. */
export function sideProblems(side: Side): string[] {
  try {
    return lineUpProblems(rosterOf(side)).map(({ reason, data }) => explain(new Refusal(reason, data)));
  } catch (error) {
    return [explain(error)];
  }
}

/** Refuses two teams that cannot play each other. */
export function matchUp(sides: Pair<Side>): QuickMatch {
  checkNobodyTwice(sides);
  if (sides[0].name === sides[1].name) throw new Refusal("vinesSameName", { name: sides[0].name });
  return openQuickMatch([rosterOf(sides[0], "first"), rosterOf(sides[1], "second")]);
}
