import { isBlank, quote, toNumber } from "../../../data/fields";
import type { Host, Unread } from "../../host";
import { defencesIn } from "../../prose";
import { flightIn, hostSetting, itemsOf, systemOf, text, total } from "../../reading";
import { COINS, coinStacks, unclearCoins } from "./coins";
import { readPowers } from "./powers";
import { oseWeapons } from "./weapons";

/** The sheet keeps AC and the attack bonus both ways, and they can disagree. The one that the world uses is right. */
function ascending(up: unknown, down: unknown): unknown {
  const converted = 19 - toNumber(down);
  const preferDown = isBlank(up) || hostSetting("ascendingAC") === false;
  return preferDown && Number.isFinite(converted) ? converted : up;
}

const NOT_FLIGHT = /\b(swim\w*|burrow\w*|climb\w*|jump\w*|\w+ form|in|on|webs?|water|land|ft|feet)\b/gi;

/** Ways of moving that may be flight: gliding, or a word in another language. */
const unclearMovement = (movement: unknown): Unread[] =>
  text(movement)
    .split("/")
    .filter((part) => /\p{L}{2}/u.test(part.replace(NOT_FLIGHT, "")))
    .map((part) => ({ about: "flight", found: quote(part) }));

export const ose: Host = {
  systems: ["ose", "ose-dev"],
  powers: readPowers,
  agilityName: "dexterity",
  coins: COINS,
  stacks: coinStacks,

  mint: ({ id, value }, count) => ({
    name: id.toUpperCase(),
    type: "item",
    system: { treasure: true, cost: value / 100, weight: 1, quantity: { value: count } },
  }),

  armour: (ac) => ({ "system.aac.value": ac, "system.ac.value": 19 - ac }),
  paths: () => ({ hp: "system.hp.value", strength: ["system.scores.str.value"], agility: ["system.scores.dex.value"] }),

  read(actor) {
    const get = systemOf(actor);
    // A sheet that nobody has filled in has scores and saves of 0, which are not real ones.
    const modifier = (score: string): unknown =>
      get(`scores.${score}.value`) ? get(`scores.${score}.mod`) : undefined;
    const save = (name: string, ...bonuses: unknown[]): unknown =>
      total(get(`saves.${name}.value`) || undefined, ...bonuses.map((bonus) => -toNumber(bonus) || 0));
    // The system rolls a character's tweaks and not a monster's, and adds the melee one to damage too.
    const tweak = (kind: string): unknown => (actor.type === "character" ? get(`thac0.mod.${kind}`) : undefined);
    // The system's own totals leave out the base bonus in worlds with descending AC.
    const base = ascending(get("thac0.bba"), get("thac0.value"));
    const bonuses = {
      meleeAttack: total(base, modifier("str"), tweak("melee")),
      missileAttack: total(base, modifier("dex"), tweak("missile")),
      meleeDamage: total(modifier("str"), tweak("melee")),
    };
    const flySpeed = flightIn(get("details.movement"));
    const { unread, ...defences } = defencesIn(itemsOf(actor, "ability"));

    return {
      hp: get("hp.value"),
      maxHp: get("hp.max"),
      ac: ascending(get("aac.value"), get("ac.value")),
      initiative: total(
        get("initiative.value"),
        get("initiative.mod"),
        get("scores.dex.value") ? get("scores.dex.init") : 0,
      ),
      ...bonuses,
      saveStyle: "needed",
      poisonSave: save("death", get("details.magic.bonus")),
      reflexSave: save("breath"),
      willSave: save("spell", get("details.magic.bonus"), modifier("wis")),
      flySpeed,
      ...oseWeapons(actor, bonuses),
      ...defences,
      unread: [...unread, ...unclearCoins(actor), ...(flySpeed ? [] : unclearMovement(get("details.movement")))],
      modifiers: {
        strength: modifier("str"),
        dexterity: modifier("dex"),
        stamina: modifier("con"),
        wits: modifier("wis"),
      },
    };
  },
};
