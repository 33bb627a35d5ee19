import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { prepareActivities } from "../../sandbox/hosts/dnd5eActivities";
import { assign, SYSTEMS } from "./actors";

/** Exports from the real systems. They are other people's data, so they are kept outside the project. */
const FOLDER = process.env.HOST_ACTORS ?? join(import.meta.dirname, "../../..", "shared", "host-actors");

export const HAS_HOST_ACTORS = existsSync(FOLDER);
export const NO_HOST_ACTORS = "Set HOST_ACTORS to a folder of exported actors to run this.";

const modifiers = (path: string, values: Record<string, number>) =>
  Object.fromEntries(Object.entries(values).map(([id, mod]) => [`system.${path}.${id}.mod`, mod]));

function fifthEdition({ mods, saves, ac, maxHp, athletics }) {
  return {
    ...modifiers("abilities", mods),
    "system.abilities.str.attack": mods.str + 2,
    "system.abilities.dex.attack": mods.dex + 2,
    "system.abilities.con.save": { value: saves.con },
    "system.abilities.dex.save": { value: saves.dex },
    "system.attributes.ac.value": ac,
    "system.attributes.hp.effectiveMax": maxHp,
    "system.attributes.init.total": mods.dex,
    "system.skills.ath.total": athletics,
    "system.attributes.prof": 2,
  };
}

/** What each system works out when it prepares an actor, and so is missing from an export. */
const PREPARED = {
  "dcc/warrior.json": modifiers("abilities", { str: 1, agl: 1, sta: -1, int: -1, lck: 0 }),
  "dcc/level0-halfling-trader.json": modifiers("abilities", { str: -2, agl: 1, lck: 2 }),
  "dcc/thief.json": modifiers("abilities", { str: 2, agl: 1, lck: 0 }),
  "dcc/constructed-flying-npc.json": modifiers("abilities", { str: 0, agl: 0, sta: 0, int: 0, lck: 0 }),
  "ose/constructed-fighter.json": {
    ...modifiers("scores", { str: 2, dex: 1, con: 0, wis: 0 }),
    "system.scores.dex.init": 1,
    "system.aac.value": 16,
  },
  "dnd5e/fighter.json": fifthEdition({
    mods: { str: 3, dex: 2, con: 2, wis: 1 },
    saves: { con: 4, dex: 2 },
    ac: 19,
    maxHp: 12,
    athletics: 5,
  }),
  "dnd5e/griffon-2014.json": fifthEdition({
    mods: { str: 4, dex: 2, con: 3, wis: 1 },
    saves: { con: 3, dex: 2 },
    ac: 12,
    maxHp: 59,
    athletics: 4,
  }),
  "dnd5e/guard-2024.json": fifthEdition({
    mods: { str: 1, dex: 1, con: 1, wis: 0 },
    saves: { con: 1, dex: 1 },
    ac: 16,
    maxHp: 11,
    athletics: 1,
  }),
  "exalted2e/constructed-character.json": { "system.totalSoak": { bashing: 3, lethal: 1 } },
};

const read = (path: string) => JSON.parse(readFileSync(join(FOLDER, path), "utf8"));

function prepared(path: string) {
  const actor = assign(read(path), PREPARED[path] ?? {});
  if (path.startsWith("dnd5e/")) prepareActivities(actor);
  return actor;
}

/** Every exported actor, with its prepared values laid over it, and the numbers that it should yield. */
export function hostActors() {
  if (!HAS_HOST_ACTORS) return [];
  return SYSTEMS.flatMap((system) =>
    Object.entries(read(`${system}/expected.json`).actors).map(([file, expected]) => ({
      system,
      file,
      expected,
      data: prepared(`${system}/${file}`),
    })),
  );
}
