import type { Readable, ReadableActor } from "../data/documents";
import { clubInHand, dataPath, getTypeData, moduleTypeOf } from "../data/typeData";
import type { ItemType } from "../data/types";
import { signed, t } from "../foundry/i18n";
import type { Charm, VinesPool } from "../rules/creature";

/** V2. What a Vines player with no gear is lent. */
export const LENT_KIT = ["claw", "oil", "goggles"] as const;

/** Update data that puts one of an actor's clubs before the others. */
export const takeInHand = (club: Readable, actor: ReadableActor): Record<string, unknown> => ({
  [`${dataPath(club)}.priority`]: (clubInHand(actor)?.priority ?? 0) + 1,
});

/** "1 mote: dice +1" or, for the roll of one pool, "1 mote: Thrown +1". */
export const charmTerms = ({ buys, cost, gives }: Pick<Charm, "buys" | "cost" | "gives">, pool?: VinesPool): string =>
  t(`SWV.sheet.charm.${buys}`, {
    motes: t("SWV.vines.cost.motes", { count: cost }),
    gives,
    across: 2 * gives,
    dice: t(pool ? `SWV.vines.pool.${pool}` : "SWV.sheet.charm.anyDice"),
  });

/** A line about one of our items, for lists. */
export function gearSummary(item: Readable): string {
  const club = getTypeData(item, "club");
  if (club) return `${signed(club.attack)} · ${club.damage}`;

  const weapon = getTypeData(item, "aerialWeapon");
  if (weapon) {
    const { kind, count, attack, damage, shortRange, mediumRange, longRange } = weapon;
    const range =
      kind === "melee" ? [] : [t("SWV.sheet.feet", { feet: [shortRange, mediumRange, longRange].join("/") })];
    return [...(count > 1 ? [`${count}×`] : []), signed(attack), damage, ...range].join(" · ");
  }

  const bomb = getTypeData(item, "bomb");
  if (bomb) return `${bomb.quantity}× · ${bomb.damage}`;

  const charm = getTypeData(item, "vinesCharm");
  if (charm) return charmTerms(charm);

  const gear = getTypeData(item, "vinesGear");
  return gear ? t(`SWV.choice.${gear.kind}`) : "";
}

export const isOneOf = (item: Readable, types: readonly ItemType[]): boolean =>
  types.some((type) => type === moduleTypeOf(item));
