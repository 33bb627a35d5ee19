import { getPath, members, type Readable } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { poolAsAttack, weightAsDamage } from "../../conversions";
import type { Host, RawStats, RawWeapon } from "../../host";
import { greatest, itemsOf, systemOf, text, total } from "../../reading";
import { essenceCharms, reservesOf } from "./charms";
import { boxesOf, healthLevels, markedLevels, signsOfFlight, waysOf, JADE } from "./common";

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
  // Each pool says in free text what it covers. The first that says nothing is for whatever none names.
  const rest = get("pools.secondary.actions") ? get("pools.tertiary.value") : undefined;
  const pool = (covers: RegExp): unknown => {
    const named = members(get("pools")).find((candidate) => covers.test(text(getPath(candidate, "actions"))));
    return getPath(named, "value") ?? (rest || get("pools.secondary.value"));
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

/** Accuracy is in successes, each worth two dice. Damage is 0 for a light weapon, and no attribute adds to it. */
function readWeapon(item: Readable, actor: Readable, stats: RawStats): RawWeapon[] {
  const [get, weapon] = [systemOf(actor), systemOf(item)];
  const attribute = greatest(["force", "finesse", "fortitude"].map((name) => get(`attributes.${name}.value`)));
  return waysOf(item, weapon("weapontype") === "ranged" ? "long" : "medium", (way) => {
    const close = way === "own" && weapon("weapontype") === "melee";
    const [pool, ability] = close ? [stats.meleePool, stats.melee] : [stats.thrownPool, stats.thrown];
    const dice = toNumber(pool ?? total(attribute, ability));
    return {
      attack: poolAsAttack(dice + 2 * toNumber(weapon("accuracy"))),
      damage: weightAsDamage(toNumber(weapon("damage"))),
    };
  });
}

const MOTE_PATHS = ["system.motes.value"];

export const exaltedessence: Host = {
  systems: ["exaltedessence"],
  coins: JADE,
  unconscious: "incapacitated",
  // The game has no bashing damage, and no Willpower.
  paths: () => ({ bashing: "system.health.lethal", lethal: "system.health.lethal", motes: MOTE_PATHS }),

  read(actor) {
    const soak = systemOf(actor)("soak.value");
    const stats = actor.type === "npc" ? readNpc(actor) : readCharacter(actor);
    return {
      ...stats,
      ...reservesOf(actor, MOTE_PATHS),
      charms: essenceCharms(actor),
      weapons: itemsOf(actor, "weapon").flatMap((item) => readWeapon(item, actor, stats)),
      unread: signsOfFlight(actor),
      wounds: markedLevels(actor),
      bashingSoak: soak,
      lethalSoak: soak,
    };
  },
};
