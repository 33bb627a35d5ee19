import { getPath, type Readable, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { poolAsAttack, weightAsDamage } from "../../conversions";
import type { Host, RawStats, RawWeapon } from "../../host";
import { greatest, hostSetting, itemsOf, systemOf, text, total } from "../../reading";
import { reservesOf, thirdCharms, WILLPOWER_PATH } from "./charms";
import { ABILITIES, ATTRIBUTES, boxesOf, markedLevels, signsOfFlight, tagsOf, waysOf, JADE } from "./common";

function readCharacter(actor: ReadableActor): RawStats {
  const get = systemOf(actor);
  const attribute = (name: string): unknown =>
    total(get(`attributes.${name}.value`), get(`attributes.${name}.upgrade`));
  const ability = (name: string): unknown => get(`abilities.${name}.value`);
  const styles = [...actor.items].filter(
    ({ type, system }) => type === "martialart" || getPath(system, "abilitytype") === "martialart",
  );
  return {
    ...Object.fromEntries(ATTRIBUTES.map((name) => [name, attribute(name)])),
    ...Object.fromEntries(ABILITIES.map((name) => [name, ability(name)])),
    martialArts: greatest([ability("martialarts"), ...styles.map(({ system }) => getPath(system, "points"))]),
  };
}

/** A pool of 0 is one that nobody filled in. */
function readNpc(actor: ReadableActor): RawStats {
  const get = systemOf(actor);
  const pool = (name: string): unknown => get(`pools.${name}.value`) || undefined;
  const attack = (...kinds: unknown[]): number | undefined =>
    greatest(
      itemsOf(actor, "weapon")
        .filter(({ system }) => kinds.includes(getPath(system, "weapontype")))
        .map(({ system }) => getPath(system, "witheringaccuracy")),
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

/** The withering damage of a light weapon. Each heavier class adds 2. */
const LIGHT_DAMAGE = 7;

/** A withering attack, the kind that a weapon's numbers count in. An NPC's are whole pools, with Strength in them. */
function readWeapon(item: Readable, actor: ReadableActor): RawWeapon[] {
  const [get, weapon] = [systemOf(actor), systemOf(item)];
  const attribute = (name: unknown): number =>
    toNumber(total(get(`attributes.${text(name)}.value`) ?? 0, get(`attributes.${text(name)}.upgrade`)));
  // A martial art or a custom ability is an item, which the weapon names by its id.
  const ability = (name: unknown): number =>
    toNumber(
      get(`abilities.${text(name)}.value`) ??
        getPath(
          [...actor.items].find(({ id }) => id === name),
          "system.points",
        ) ??
        0,
    );
  const [accuracy, damage] = [toNumber(weapon("witheringaccuracy")), toNumber(weapon("witheringdamage"))];
  const unread = weapon("poison.apply") ? [text(weapon("poison.name")) || item.name] : [];

  return waysOf(item, weapon("range"), (way) => {
    if (actor.type === "npc") {
      return { attack: poolAsAttack(accuracy), damage: weightAsDamage((damage - 2 - LIGHT_DAMAGE) / 2), unread };
    }
    const pool = attribute(weapon("attribute")) + ability(way === "thrown" ? "thrown" : weapon("ability")) + accuracy;
    const ownForce = tagsOf(item).some((tag) => tag === "flame" || tag === "crossbow");
    const strength = ownForce ? 4 : attribute(weapon("damageattribute") ?? "strength");
    return { attack: poolAsAttack(pool), damage: weightAsDamage((damage - LIGHT_DAMAGE) / 2, strength), unread };
  });
}

/** The pool that the sheet names for Charms comes first. One of the system's optional rules has a single pool instead. */
function motePaths(actor: Readable): string[] {
  if (hostSetting("gloryOverwhelming") === true) return ["system.motes.glorymotecap.value"];
  const paths = ["system.motes.peripheral.value", "system.motes.personal.value"];
  return systemOf(actor)("settings.charmmotepool") === "personal" ? paths.toReversed() : paths;
}

export const exaltedthird: Host = {
  systems: ["exaltedthird"],
  coins: JADE,
  unconscious: "incapacitated",
  paths: (actor) => ({
    bashing: "system.health.bashing",
    lethal: "system.health.lethal",
    motes: motePaths(actor),
    willpower: WILLPOWER_PATH,
  }),

  read(actor) {
    const get = systemOf(actor);
    const soak = get("soak.value") || undefined;
    const stats = actor.type === "npc" ? readNpc(actor) : readCharacter(actor);
    return {
      ...stats,
      ...reservesOf(actor, motePaths(actor)),
      charms: thirdCharms(actor, stats),
      healthLevels: boxesOf(get("health.levels")),
      wounds: markedLevels(actor),
      bashingSoak: soak,
      lethalSoak: soak,
      weapons: itemsOf(actor, "weapon").flatMap((item) => readWeapon(item, actor)),
      unread: signsOfFlight(actor),
    };
  },
};
