// V29: motes, Willpower, and the Charms whose effect on a roll the three Exalted systems keep as numbers.
import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { t } from "../../../foundry/i18n";
import type { Charm, VinesPool } from "../../../rules/creature";
import { clamp } from "../../../rules/numbers";
import { BOOST_LIMITS } from "../../../rules/vines/pools";
import type { RawStats } from "../../host";
import { greatest, itemsOf, systemOf, text, total, usableMax } from "../../reading";

/** `motePaths` are from the document, and each ends in ".value". */
export function reservesOf(actor: Readable, motePaths: string[]): RawStats {
  const pools = motePaths.map((path) => getPath(actor, path.replace(/\.value$/, "")));
  const sumOf = ([first, ...others]: unknown[]): unknown => total(first, ...others);
  return {
    motes: sumOf(pools.map((pool) => getPath(pool, "value"))),
    maxMotes: sumOf(pools.map(usableMax)),
    willpower: systemOf(actor)("willpower.value"),
    maxWillpower: systemOf(actor)("willpower.max"),
  };
}

export const WILLPOWER_PATH = "system.willpower.value";

type PoolsByTrait = Record<string, VinesPool[]>;

const BY_ATTRIBUTE: PoolsByTrait = {
  dexterity: ["athletics", "thrown", "melee", "brawl", "dodge"],
  strength: ["grab"],
  stamina: ["resistance"],
};

const BY_ABILITY: PoolsByTrait = {
  athletics: ["athletics", "grab"],
  thrown: ["thrown"],
  melee: ["melee"],
  brawl: ["brawl"],
  martialarts: ["brawl"],
  dodge: ["dodge"],
  resistance: ["resistance"],
};

const BY_TRAIT = { ...BY_ATTRIBUTE, ...BY_ABILITY };

const BY_ESSENCE_TRAIT: PoolsByTrait = {
  athletics: ["athletics", "grab", "dodge"],
  ranged: ["thrown"],
  close: ["melee", "brawl"],
  physique: ["resistance"],
  finesse: ["athletics", "thrown", "melee", "brawl", "dodge"],
  force: ["grab"],
  fortitude: ["resistance"],
};

function poolsFor(table: PoolsByTrait, trait: unknown): VinesPool[] {
  const key = text(trait).toLowerCase();
  return (Object.hasOwn(table, key) && table[key]) || [];
}

/** A whole number from 0 up, or 0 for anything else, such as a formula. */
function count(raw: unknown): number {
  const value = toNumber(raw);
  return Number.isSafeInteger(value) && value > 0 ? value : 0;
}

const dots = (actor: Readable, trait: string): number =>
  count(systemOf(actor)(`attributes.${trait}.value`) ?? systemOf(actor)(`abilities.${trait}.value`));

/** The Charm, unless it could add nothing in Vines. Its defaults are a mote for each die. */
function charm(name: string, pools: VinesPool[], terms: Partial<Charm>): Charm[] {
  const { buys = "dice", cost = 1, gives = 1, cap = null } = terms;
  if (pools.length === 0 || gives === 0 || cap === 0) return [];
  return [{ name, buys, cost, gives, cap: cap && Math.min(cap, BOOST_LIMITS.charm), pools }];
}

const excellencyName = (trait: string): string =>
  t("SWV.vines.boost.excellency", { trait: t(`SWV.field.${trait === "martialarts" ? "martialArts" : trait}`) });

/** A Charm item of Third Edition or Essence that costs only motes, and adds a fixed number of dice or of successes. */
function fixedCharm(item: Readable, table: PoolsByTrait): Charm[] {
  const get = systemOf(item);
  const [dice, successes] = [count(get("diceroller.bonusdice")), count(get("diceroller.bonussuccesses"))];
  const costs = Object.entries(Object(get("cost")) as object).filter(([, amount]) => count(amount) > 0);
  if (costs.length !== 1 || costs[0]?.[0] !== "motes" || (dice > 0 && successes > 0)) return [];
  const terms = { cost: count(get("cost.motes")), gives: dice + successes, cap: dice + 2 * successes };
  return charm(item.name, poolsFor(table, get("ability")), { ...terms, buys: dice > 0 ? "dice" : "successes" });
}

/** The dice that an Excellency may add in Third Edition, before any condition that only the table can judge. */
function thirdCap(actor: Readable, trait: string): number | null {
  const get = systemOf(actor);
  const essence = count(get("essence.value"));
  switch (get("details.exalt")) {
    case "solar":
    case "abyssal":
    case "infernal":
      return null;
    case "sidereal":
      return clamp(essence, 3, 5);
    case "alchemical":
      return Math.min(10, dots(actor, trait) + essence);
    default:
      return dots(actor, trait);
  }
}

/** A quick character's cap for pools of up to 2, 6 and 10 dice, and for more. */
const QUICK_CAPS = { full: [2, 5, 7, 10], dragonblooded: [0, 2, 4, 6], other: [1, 2, 4, 5] };

function quickExcellencies(actor: Readable, stats: RawStats): Charm[] {
  const get = systemOf(actor);
  if (get("creaturetype") !== "exalt") return [];
  const isFull = thirdCap(actor, "") === null;
  const caps = QUICK_CAPS[isFull ? "full" : get("details.exalt") === "dragonblooded" ? "dragonblooded" : "other"];
  return Object.entries(BY_ABILITY).flatMap(([ability, pools]) => {
    const dice = count(pools[0] === ability && stats[`${pools[0]}Pool`]);
    const cap = caps[[2, 6, 10].filter((most) => dice > most).length];
    return dice > 0 ? charm(excellencyName(ability), pools, { cap }) : [];
  });
}

/** A character's Excellencies are ticks beside their traits, and an Exalted quick character has them all. */
export function thirdCharms(actor: ReadableActor, stats: RawStats): Charm[] {
  const get = systemOf(actor);
  const ticked = Object.entries(BY_TRAIT).flatMap(([trait, pools]) =>
    get(`attributes.${trait}.excellency`) || get(`abilities.${trait}.excellency`)
      ? charm(excellencyName(trait), pools, { cap: thirdCap(actor, trait) })
      : [],
  );
  return [
    ...(actor.type === "npc" ? quickExcellencies(actor, stats) : ticked),
    ...itemsOf(actor, "charm").flatMap((item) => fixedCharm(item, BY_TRAIT)),
  ];
}

/** The dice that an Excellency adds to an NPC's secondary pool. The sheet does not say which pool a Charm is for. */
const NPC_EXCELLENCY = 3;

/** An Excellency is known only by its name. It adds its trait again for one mote, and for a Solar it is free. */
export const essenceCharms = (actor: ReadableActor): Charm[] =>
  itemsOf(actor, "charm").flatMap((item) => {
    if (!/excellency/i.test(item.name)) return fixedCharm(item, BY_ESSENCE_TRAIT);
    const trait = text(systemOf(item)("ability"));
    const gives = actor.type === "npc" ? NPC_EXCELLENCY : dots(actor, trait);
    const cost = systemOf(actor)("details.exalt") === "solar" ? 0 : 1;
    return charm(item.name, poolsFor(BY_ESSENCE_TRAIT, trait), { cost, gives, cap: gives });
  });

function secondCap(actor: Readable, trait: string): number | null {
  const get = systemOf(actor);
  const kind = get("exaltType");
  if (kind === "lunar" || kind === "alchemical") return dots(actor, trait);
  if (kind !== "terrestrial") return null;
  const specialties = members(get(`abilities.${trait}.specialties`)).map((specialty) => getPath(specialty, "value"));
  return dots(actor, trait) + count(greatest(specialties));
}

/** The First Excellency is a mote for a die, and the Second two for a success. The Third rerolls, and is not read. */
export const secondCharms = (actor: ReadableActor): Charm[] =>
  itemsOf(actor, "charm").flatMap((item) => {
    const [tier, trait] = [systemOf(item)("excellency"), text(systemOf(item)("ability"))];
    if (tier !== "first" && tier !== "second") return [];
    const terms = tier === "second" ? ({ buys: "successes", cost: 2 } as const) : {};
    return charm(item.name, poolsFor(BY_TRAIT, trait), { ...terms, cap: secondCap(actor, trait) });
  });
