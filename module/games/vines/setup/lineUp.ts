import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { findActor, isFriendly } from "../../../foundry/tokens";
import { readCreature } from "../../../hosts/creature";
import type { VinesRole } from "../../../rules/creature";
import { at } from "../../../rules/lists";
import { Refusal, required } from "../../../rules/refusal";
import type { Pair, Team } from "../../../rules/team";
import { openQuickMatch, type QuickMatch } from "../../../rules/vines/quick";
import { generatePlayers, LINE_UP, lineUpProblems, openPlaces, STRENGTHS } from "../../../rules/vines/teams";
import { actorFor, checkNobodyTwice, rosterOf, type Member, type Side } from "../referee/sides";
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

/** Makes new players for every place that no actor holds. */
export function generated(side: Side, strength: number, rival?: Side): Side {
  const actors = side.players.filter((member) => !isGenerated(member));
  const roles = openPlaces(actors.map(({ role }) => role)).slice(0, Math.max(0, LINE_UP.length - actors.length));
  const taken = [...actors, ...(rival?.players ?? [])].map(nameOf);
  const made = generatePlayers(strength, Math.floor(Math.random() * 2 ** 32), "made", roles, taken).map(
    ({ name, athlete }): Member => ({
      name,
      role: required(athlete.role, "vinesNoRole", { name }),
      traits: athlete.traits,
    }),
  );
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
