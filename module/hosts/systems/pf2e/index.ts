import { getPath, members, type Readable } from "../../../data/documents";
import { breathsOf } from "../../breaths";
import type { Host } from "../../host";
import { plainText } from "../../prose";
import {
  abilityModifiers,
  bestAttackBonus,
  coinsWith,
  flagged,
  itemsOf,
  SIZE_CODES,
  systemOf,
  text,
} from "../../reading";
import { pf2eDefences } from "./defences";
import { readStrikes } from "./strikes";

const COINS = coinsWith({ pp: 1000 });
const METALS: Record<string, string> = { pp: "Platinum", gp: "Gold", sp: "Silver", cp: "Copper" };

/** An action's description, with its inline templates, checks and rolls as words. */
const inPlainTerms = ({ system }: Readable): string =>
  plainText(getPath(system, "description.value"))
    .replace(/@Template\[(?:type:)?(\w+)\|distance:(\d+)[^\]]*\]/g, "$2-foot $1")
    .replace(/@Check\[(?:type:)?(\w+)\|[^\]]*?dc:(\d+)[^\]]*\]/g, "$1 DC $2")
    .replace(/\[\[[^\]]*\]\]\{([^}]*)\}/g, "$1");

export const pf2e: Host = {
  systems: ["pf2e"],
  initiativeDie: 20,
  // Its `toggleStatusEffect` makes and removes a condition item.
  hasStatus: (actor, id) => itemsOf(actor, "condition").some((item) => getPath(item.system, "slug") === id),
  coins: COINS,
  powers: (actor) => breathsOf(itemsOf(actor, "action"), inPlainTerms),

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

  armour: (ac) => ({ "system.attributes.ac.value": ac }),
  paths: () => ({ hp: "system.attributes.hp.value", tempHp: "system.attributes.hp.temp" }),

  read(actor) {
    const get = systemOf(actor);
    const save = (name: string): unknown => getPath(actor, `saves.${name}.mod`) ?? get(`saves.${name}.value`);
    const flight = members(get("attributes.speed.otherSpeeds")).find((speed) => getPath(speed, "type") === "fly");
    const { weapons, unread: unreadAttacks } = readStrikes(actor);
    const { defences, immunities, unread: unreadDefences } = pf2eDefences(actor);
    const modifiers = abilityModifiers(actor);
    return {
      hp: get("attributes.hp.value"),
      maxHp: get("attributes.hp.max"),
      ac: get("attributes.ac.value"),
      size: SIZE_CODES[text(get("traits.size.value"))],
      initiative: getPath(actor, "initiative.mod") ?? get("perception.mod"),
      meleeAttack: bestAttackBonus(weapons, "melee") ?? modifiers.strength,
      missileAttack: bestAttackBonus(weapons, "missile") ?? modifiers.dexterity,
      meleeDamage: modifiers.strength,
      poisonSave: save("fortitude"),
      reflexSave: save("reflex"),
      willSave: save("will"),
      flySpeed: get("movement.speeds.fly.value") ?? getPath(flight, "value"),
      weapons,
      // Strikes are made one at a time, each further one at a penalty, so a beast has no claw, claw and bite.
      routines: [],
      defences,
      immunities,
      unread: [...flagged("attacks", unreadAttacks), ...flagged("defences", unreadDefences)],
      modifiers: { ...modifiers, athletics: getPath(actor, "skills.athletics.mod") ?? get("skills.athletics.base") },
    };
  },
};
