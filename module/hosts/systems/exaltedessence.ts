import { dig, members, type Readable } from "../../data/documents";
import { toNumber } from "../../data/fields";
import type { Host, RawStats } from "../host";
import { systemOf, text } from "../reading";
import { boxesOf, healthLevels, markedLevels } from "./exalted";

function readCharacter(actor: Readable): RawStats {
  const get = systemOf(actor);
  const [finesse, athletics] = [get("attributes.finesse.value"), get("abilities.athletics.value")];
  const close = get("abilities.close.value");
  return {
    strength: get("attributes.force.value"),
    dexterity: finesse,
    stamina: get("attributes.fortitude.value"),
    wits: finesse,
    athletics,
    dodge: athletics,
    thrown: get("abilities.ranged.value"),
    melee: close,
    brawl: close,
    martialArts: close,
    resistance: get("abilities.physique.value"),
    healthLevels: boxesOf(get("health.levels")),
  };
}

function readNpc(actor: Readable): RawStats {
  const get = systemOf(actor);
  // Each pool says in free text what it covers. The secondary one is for whatever none names.
  const pool = (covers: RegExp): unknown => {
    const named = members(get("pools")).find((candidate) => covers.test(text(dig(candidate, "actions"))));
    return dig(named, "value") ?? get("pools.secondary.value");
  };
  const athletics = pool(/athlet|move|acrobat|climb|vines/i);
  const close = pool(/combat|fight|melee|brawl/i);
  // The last box is Incapacitated, and two dice are lost once half of them, rounded down, are marked.
  const boxes = toNumber(get("health.max")) || toNumber(get("health.levels"));
  const unhindered = Math.max(0, Math.floor(boxes / 2) - 1);
  return {
    athleticsPool: athletics,
    dodgePool: athletics,
    grabPool: athletics,
    orderPool: pool(/combat|sense|aware/i),
    meleePool: close,
    brawlPool: close,
    thrownPool: pool(/combat|ranged|throw/i),
    resistancePool: pool(/physique|endur|resist/i),
    healthLevels: healthLevels([
      [unhindered, 0],
      [Math.max(1, boxes - 1 - unhindered), 2],
    ]),
  };
}

export const exaltedessence: Host = {
  systems: ["exaltedessence"],
  unconscious: "incapacitated",
  // The game has no bashing damage.
  paths: () => ({ bashing: "system.health.lethal", lethal: "system.health.lethal" }),

  read(actor) {
    const soak = systemOf(actor)("soak.value");
    return {
      ...(actor.type === "npc" ? readNpc(actor) : readCharacter(actor)),
      wounds: markedLevels(actor),
      bashingSoak: soak,
      lethalSoak: soak,
    };
  },
};
