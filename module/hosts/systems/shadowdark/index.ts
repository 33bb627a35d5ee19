import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { breathsOf } from "../../breaths";
import type { Host, RawStats, Unread } from "../../host";
import { defencesIn, descriptionOf, offerExtraDamage } from "../../prose";
import {
  abilityModifiers,
  bestAttackBonus,
  flightIn,
  GOLD_SILVER_COPPER,
  itemsOf,
  stacksAt,
  systemOf,
  text,
  total,
} from "../../reading";
import { withEffects } from "./rolls";
import { carriedWeapon, FEET, npcAttack, npcRoutines } from "./weapons";

const feetIn = (prose: string): number | undefined => {
  const band = /\b(?:(double|triple) )?near\b|\bfar\b/i.exec(prose);
  return FEET[band?.[1] ? `${band[1].toLowerCase()}Near` : (band?.[0].toLowerCase() ?? "")];
};

/** An NPC flies by its movement note, and anyone by a spell's effect. With no distance, the words get flagged. */
function flightOf(actor: ReadableActor): RawStats {
  const get = systemOf(actor);
  const note = flightIn(get("moveNote"));
  if (note) return { flySpeed: /\d/.test(note) ? note : (feetIn(note) ?? FEET[text(get("move"))] ?? note) };
  const effect = itemsOf(actor, "Effect").find((item) => /\bcan fly\b/i.test(descriptionOf(item)));
  if (!effect) return {};
  const prose = descriptionOf(effect);
  return { flySpeed: feetIn(/\bcan fly[^.,]*/i.exec(prose)?.[0] ?? "") ?? effect.name, hovers: /\bhover/i.test(prose) };
}

/** A breath's description, with its distances in feet and its check as a DC. */
const inPlainTerms = (ability: Readable): string =>
  descriptionOf(ability)
    .replace(/\b(?:double |triple )?near\b(?:- ?sized)?/gi, (band) => `${feetIn(band)}’ long`)
    .replace(/\[\[check (\d+) (\w+)\]\]/gi, "DC $1 $2");

export const shadowdark: Host = {
  systems: ["shadowdark"],
  agilityName: "dexterity",
  initiativeDie: 20,
  advantage: true,
  coins: GOLD_SILVER_COPPER,
  stacks: stacksAt("system.coins", GOLD_SILVER_COPPER),
  powers: (actor) => breathsOf(itemsOf(actor, "NPC Special Attack"), inPlainTerms),

  armour: (ac) => ({ "system.attributes.ac.value": ac }),
  paths: () => ({
    hp: "system.attributes.hp.value",
    strength: ["system.abilities.str.value"],
    agility: ["system.abilities.dex.value"],
  }),

  read(actor) {
    const get = systemOf(actor);
    const modifiers = abilityModifiers(actor);
    const anyWeapon = (base: unknown, key: string): unknown => withEffects(actor, base, key, `${key}.all`);
    const features = itemsOf(actor, "NPC Feature");
    const attacks = itemsOf(actor, "NPC Attack").flatMap(npcAttack);
    offerExtraDamage(attacks, features);
    const weapons = itemsOf(actor, "Weapon").flatMap((item) => carriedWeapon(item, actor));
    // A talent with effects has been counted in the weapons' rolls.
    const talents = itemsOf(actor, "Talent");
    offerExtraDamage(
      weapons,
      talents.filter((talent) => members(getPath(talent, "effects")).length === 0),
    );
    const { unread, ...defences } = defencesIn([...features, ...talents, ...itemsOf(actor, "Effect")]);
    const breaths = shadowdark.powers?.(actor).map(({ id }) => id) ?? [];
    const specials = itemsOf(actor, "NPC Special Attack")
      .filter(({ id }) => !breaths.includes(id ?? ""))
      .map(({ name }): Unread => ({
        about: "attacks",
        found: name,
      }));

    return {
      hp: get("attributes.hp.value"),
      maxHp: get("attributes.hp.max"),
      ac: get("attributes.ac.value"),
      initiative: total(modifiers.dexterity, get("roll.initiative.bonus")),
      meleeAttack: bestAttackBonus(attacks, "melee") ?? anyWeapon(modifiers.strength, "roll.melee.bonus"),
      missileAttack: bestAttackBonus(attacks, "missile") ?? anyWeapon(modifiers.dexterity, "roll.ranged.bonus"),
      // Strength adds nothing to damage in this game.
      meleeDamage: anyWeapon(0, "roll.melee.damage"),
      poisonSave: withEffects(actor, modifiers.stamina, "roll.stat.bonus.con"),
      reflexSave: withEffects(actor, modifiers.dexterity, "roll.stat.bonus.dex"),
      willSave: withEffects(actor, modifiers.wits, "roll.stat.bonus.wis"),
      ...flightOf(actor),
      weapons: [...attacks, ...weapons],
      routines: npcRoutines(actor, attacks),
      ...defences,
      unread: [...unread, ...specials],
      modifiers,
    };
  },
};
