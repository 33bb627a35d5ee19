import { dig, members, type ReadableActor } from "../../data/documents";
import { toNumber } from "../../data/fields";
import type { Host, RawWeapon } from "../host";
import { abilityModifiers, bestAttack, coinsWith, damageOf, itemsOf, SIZE_CODES, systemOf, text } from "../reading";

const COINS = coinsWith({ pp: 1000 });
const METALS: Record<string, string> = { pp: "Platinum", gp: "Gold", sp: "Silver", cp: "Copper" };

/** One, two and three range increments. Older versions keep a bare number. */
function rangeOf(range: unknown): { range?: number[] } {
  const increment = toNumber(dig(range, "increment") ?? dig(range, "max") ?? range);
  return increment > 0 ? { range: [increment, increment * 2, increment * 3] } : {};
}

function readWeapons(actor: ReadableActor): RawWeapon[] {
  if (actor.type === "npc") {
    return itemsOf(actor, "melee").map((item) => {
      const get = systemOf(item);
      const [first, ...others] = members(get("damageRolls")).map((roll) => dig(roll, "damage"));
      const range = rangeOf(dig(item, "range") ?? get("range"));
      return { item, attack: get("bonus.value"), damage: damageOf(first, ...others), ...range };
    });
  }
  const strikes = members(systemOf(actor)("actions"));
  return itemsOf(actor, "weapon").flatMap((item) => {
    const get = systemOf(item);
    const strike = strikes.find((action) => dig(action, "item.id") === item.id);
    const range = rangeOf(get("range"));
    const strength = range.range ? 0 : systemOf(actor)("abilities.str.mod");
    const damage = damageOf(text(get("damage.dice")) + text(get("damage.die")), strength);
    return strike ? [{ item, attack: dig(strike, "totalModifier"), damage, ...range }] : [];
  });
}

export const pf2e: Host = {
  systems: ["pf2e"],
  initiativeDie: 20,
  // Its `toggleStatusEffect` makes and removes a condition item.
  hasStatus: (actor, id) => itemsOf(actor, "condition").some((item) => dig(item.system, "slug") === id),
  coins: COINS,

  stacks: (actor) =>
    itemsOf(actor, "treasure").flatMap((item) => {
      const get = systemOf(item);
      const coin = COINS.find(({ id }) => get(`price.value.${id}`) === 1);
      const isCoin = coin && (get("category") === "coin" || get("stackGroup") === "coins");
      return isCoin ? [{ coin, item, path: "system.quantity" }] : [];
    }),

  mint: ({ id }, quantity) => ({
    name: `${METALS[id]} Pieces`,
    type: "treasure",
    system: { category: "coin", stackGroup: "coins", quantity, price: { value: { [id]: 1 } } },
  }),

  paths: () => ({ hp: "system.attributes.hp.value", tempHp: "system.attributes.hp.temp" }),

  read(actor) {
    const get = systemOf(actor);
    const save = (name: string): unknown => dig(actor, `saves.${name}.mod`) ?? get(`saves.${name}.value`);
    const flight = members(get("attributes.speed.otherSpeeds")).find((speed) => dig(speed, "type") === "fly");
    const weapons = readWeapons(actor);
    const modifiers = abilityModifiers(actor);
    return {
      hp: get("attributes.hp.value"),
      maxHp: get("attributes.hp.max"),
      ac: get("attributes.ac.value"),
      size: SIZE_CODES[text(get("traits.size.value"))],
      initiative: dig(actor, "initiative.mod") ?? get("perception.mod"),
      meleeAttack: bestAttack(weapons, "melee") ?? modifiers.strength,
      missileAttack: bestAttack(weapons, "missile") ?? modifiers.dexterity,
      meleeDamage: modifiers.strength,
      poisonSave: save("fortitude"),
      reflexSave: save("reflex"),
      willSave: save("will"),
      flySpeed: get("movement.speeds.fly.value") ?? dig(flight, "value"),
      weapons,
      modifiers: { ...modifiers, athletics: dig(actor, "skills.athletics.mod") ?? get("skills.athletics.base") },
    };
  },
};
