import { dig, type ReadableActor } from "../../data/documents";
import { toNumber } from "../../data/fields";
import type { Host, RawStats } from "../host";
import { greatest, itemsOf, systemOf, total } from "../reading";
import { ABILITIES, ATTRIBUTES, boxesOf, markedLevels } from "./exalted";

function readCharacter(actor: ReadableActor): RawStats {
  const get = systemOf(actor);
  const attribute = (name: string): unknown =>
    total(get(`attributes.${name}.value`), get(`attributes.${name}.upgrade`));
  const ability = (name: string): unknown => get(`abilities.${name}.value`);
  const styles = [...actor.items].filter(
    ({ type, system }) => type === "martialart" || dig(system, "abilitytype") === "martialart",
  );
  return {
    ...Object.fromEntries(ATTRIBUTES.map((name) => [name, attribute(name)])),
    ...Object.fromEntries(ABILITIES.map((name) => [name, ability(name)])),
    martialArts: greatest([ability("martialarts"), ...styles.map(({ system }) => dig(system, "points"))]),
  };
}

/** A pool of 0 is one that nobody filled in. */
function readNpc(actor: ReadableActor): RawStats {
  const get = systemOf(actor);
  const pool = (name: string): unknown => get(`pools.${name}.value`) || undefined;
  const attack = (...kinds: unknown[]): number | undefined =>
    greatest(
      itemsOf(actor, "weapon")
        .filter(({ system }) => kinds.includes(dig(system, "weapontype")))
        .map(({ system }) => dig(system, "witheringaccuracy")),
    ) || undefined;
  return {
    athleticsPool: pool("movement"),
    grabPool: pool("grapple") ?? pool("movement"),
    resistancePool: pool("resistance"),
    orderPool: pool("joinbattle"),
    meleePool: attack("melee"),
    brawlPool: attack("melee") ?? pool("grapple"),
    thrownPool: attack("thrown", "ranged") ?? attack("melee"),
    // Evasion is half a pool.
    dodgePool: toNumber(get("evasion.value")) * 2 || undefined,
  };
}

export const exaltedthird: Host = {
  systems: ["exaltedthird"],
  unconscious: "incapacitated",
  paths: () => ({ bashing: "system.health.bashing", lethal: "system.health.lethal" }),

  read(actor) {
    const get = systemOf(actor);
    const soak = get("soak.value") || undefined;
    return {
      ...(actor.type === "npc" ? readNpc(actor) : readCharacter(actor)),
      healthLevels: boxesOf(get("health.levels")),
      wounds: markedLevels(actor),
      bashingSoak: soak,
      lethalSoak: soak,
    };
  },
};
