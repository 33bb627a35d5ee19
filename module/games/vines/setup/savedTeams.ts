import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { t } from "../../../foundry/i18n";
import { findActor, findToken } from "../../../foundry/tokens";
import { readCreature } from "../../../hosts/creature";
import { readPayload, requireGM } from "../../../referee/command";
import type { VinesRole } from "../../../rules/creature";
import { Refusal } from "../../../rules/refusal";
import { SideSchema, type Member, type Side } from "../referee/sides";
import { teamsSetting } from "../settings";

const StoreSchema = v.object({ teams: v.array(SideSchema) });

/** Refuses if the stored teams are damaged or from a newer version, so that no change can overwrite them. */
function storedTeams(): Side[] {
  const text = teamsSetting.get();
  return text ? decode("vinesTeams", StoreSchema, text, t("SWV.vines.setUp.saved")).teams : [];
}

function roleOnSheet(uuid: string): VinesRole | null {
  const actor = findActor(uuid);
  return actor ? readCreature(actor).vines.role : null;
}

const withRoles = (
  team: Side,
  roleOf: (stored: VinesRole | null, onSheet: VinesRole | null) => VinesRole | null,
): Side => ({
  ...team,
  players: team.players.map((one) => ("uuid" in one ? { ...one, role: roleOf(one.role, roleOnSheet(one.uuid)) } : one)),
});

/** A role is stored only where it differs from the sheet's, so that a saved team follows its players' sheets. */
const withoutSheetRoles = (team: Side): Side => withRoles(team, (role, onSheet) => (role === onSheet ? null : role));

export const savedTeams = (): Side[] =>
  storedTeams().map((team) => withRoles(team, (role, onSheet) => role ?? onSheet));

const isNamed = (team: Side, name: string): boolean => team.name.toLowerCase() === name.trim().toLowerCase();

export const savedTeam = (name: string): Side | undefined => savedTeams().find((team) => isNamed(team, name));

/** A linked token is kept as its actor, who outlasts the scene. */
function asActorIfLinked(member: Member): Member {
  const token = "uuid" in member ? findToken(member.uuid) : null;
  return token?.actorLink && token.actor ? { uuid: token.actor.uuid, role: member.role } : member;
}

export const asSaved = (team: Side): Side =>
  readPayload(SideSchema, {
    ...team,
    name: team.name.trim(),
    players: team.players.map(asActorIfLinked),
    bench: team.bench?.map(asActorIfLinked),
  });

let writing: Promise<unknown> = Promise.resolve();

/** Replaces the saved team of a name. Writes are queued, since each one reads what the last one wrote. */
function replace(name: string, teams: Side[]): Promise<unknown> {
  requireGM(game.user);
  const write = (): Promise<unknown> => {
    const kept = [...storedTeams().filter((team) => !isNamed(team, name)), ...teams];
    return teamsSetting.set(encode("vinesTeams", { teams: kept.sort((a, b) => a.name.localeCompare(b.name)) }));
  };
  return (writing = writing.then(write, write));
}

/** Saves a team, replacing any of the same name. */
export async function saveTeam(team: Side): Promise<void> {
  if (!team.name.trim()) throw new Refusal("vinesNoTeamName");
  await replace(team.name, [withoutSheetRoles(asSaved(team))]);
}

export async function deleteTeam(name: string): Promise<void> {
  await replace(name, []);
}
