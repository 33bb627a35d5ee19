import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { t } from "../../../foundry/i18n";
import { findToken } from "../../../foundry/tokens";
import { readPayload, requireGM } from "../../../referee/command";
import { Refusal } from "../../../rules/refusal";
import { SideSchema, type Member, type Side } from "../referee/sides";
import { teamsSetting } from "../settings";

const StoreSchema = v.object({ teams: v.array(SideSchema) });

/** Refuses if the stored teams are damaged or from a newer version, so that no change can overwrite them. */
export function savedTeams(): Side[] {
  const text = teamsSetting.get();
  return text ? decode("vinesTeams", StoreSchema, text, t("SWV.vines.setUp.saved")).teams : [];
}

const isNamed = (team: Side, name: string): boolean => team.name.toLowerCase() === name.trim().toLowerCase();

export const savedTeam = (name: string): Side | undefined => savedTeams().find((team) => isNamed(team, name));

/** A linked token is kept as its actor, who outlasts the scene. */
function asActorIfLinked(member: Member): Member {
  const token = "uuid" in member ? findToken(member.uuid) : null;
  return token?.actorLink && token.actor ? { uuid: token.actor.uuid, role: member.role } : member;
}

export const asSaved = (team: Side): Side =>
  readPayload(SideSchema, { ...team, name: team.name.trim(), players: team.players.map(asActorIfLinked) });

let writing: Promise<unknown> = Promise.resolve();

/** Replaces the saved team of a name. Writes are queued, since each one reads what the last one wrote. */
function replace(name: string, teams: Side[]): Promise<unknown> {
  requireGM(game.user);
  const write = (): Promise<unknown> => {
    const kept = [...savedTeams().filter((team) => !isNamed(team, name)), ...teams];
    return teamsSetting.set(encode("vinesTeams", { teams: kept.sort((a, b) => a.name.localeCompare(b.name)) }));
  };
  return (writing = writing.then(write, write));
}

/** Saves a team, replacing any of the same name. */
export async function saveTeam(team: Side): Promise<void> {
  if (!team.name.trim()) throw new Refusal("vinesNoTeamName");
  await replace(team.name, [asSaved(team)]);
}

export async function deleteTeam(name: string): Promise<void> {
  await replace(name, []);
}
