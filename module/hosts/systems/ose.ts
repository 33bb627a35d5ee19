import { toNumber } from "../../data/fields";
import type { Host, RawWeapon } from "../host";
import { coinsWith, damageOf, flightIn, itemsOf, systemOf, total } from "../reading";

const COINS = coinsWith({ pp: 500, ep: 50 });

/** "GP" in any language, "[01.00] Gold (gp)" or "Silver pieces"; but not "Gem (1 gp)". */
const COIN_NAME = /^\p{L}{2}$|^(\[.*\]\s*)?(platinum|gold|electrum|silver|copper)(\s+(coins?|pieces?))?(\s*\(.p\))?$/iu;

export const ose: Host = {
  systems: ["ose", "ose-dev"],
  coins: COINS,

  stacks: (actor) =>
    itemsOf(actor, "item").flatMap((item) => {
      const get = systemOf(item);
      const coin = COINS.find(({ value }) => value === Math.round(toNumber(get("cost")) * 100));
      const isCoin = coin && get("treasure") && COIN_NAME.test(item.name.trim());
      return isCoin ? [{ coin, item, path: "system.quantity.value" }] : [];
    }),

  mint: ({ id, value }, count) => ({
    name: id.toUpperCase(),
    type: "item",
    system: { treasure: true, cost: value / 100, weight: 1, quantity: { value: count } },
  }),

  paths: () => ({ hp: "system.hp.value", strength: ["system.scores.str.value"], agility: ["system.scores.dex.value"] }),

  read(actor) {
    const get = systemOf(actor);
    // A sheet that nobody has filled in has scores and saves of 0, which are not real ones.
    const modifier = (score: string): unknown =>
      get(`scores.${score}.value`) ? get(`scores.${score}.mod`) : undefined;
    const save = (name: string): unknown => get(`saves.${name}.value`) || undefined;
    // The system's own totals leave out the base bonus in worlds with descending AC.
    const meleeAttack = total(get("thac0.bba"), modifier("str"), get("thac0.mod.melee"));
    const missileAttack = total(get("thac0.bba"), modifier("dex"), get("thac0.mod.missile"));

    const weapons = itemsOf(actor, "weapon").flatMap((item): RawWeapon[] => {
      const weapon = systemOf(item);
      const shared = { item, count: weapon("counter.max") || 1 };
      const melee = {
        ...shared,
        attack: total(meleeAttack, weapon("bonus")),
        damage: damageOf(weapon("damage"), modifier("str")),
      };
      const missile = {
        ...shared,
        attack: total(missileAttack, weapon("bonus")),
        damage: weapon("damage"),
        range: ["short", "medium", "long"].map((band) => weapon(`range.${band}`)),
      };
      if (!weapon("missile")) return [melee];
      return weapon("melee") ? [melee, missile] : [missile];
    });

    return {
      hp: get("hp.value"),
      maxHp: get("hp.max"),
      ac: get("aac.value"),
      initiative: total(
        get("initiative.value"),
        get("initiative.mod"),
        get("scores.dex.value") ? get("scores.dex.init") : 0,
      ),
      meleeAttack,
      missileAttack,
      meleeDamage: modifier("str"),
      saveStyle: "needed",
      poisonSave: save("death"),
      reflexSave: save("breath"),
      willSave: save("spell"),
      flySpeed: flightIn(get("details.movement")),
      weapons,
      modifiers: {
        strength: modifier("str"),
        dexterity: modifier("dex"),
        stamina: modifier("con"),
        wits: modifier("wis"),
      },
    };
  },
};
