import type { Bomb, Weapon } from "../../creature";

/** A34. A catapult can throw any bomb that its crew carries, which does the bomb's damage in place of the stone's. */
export function specialShots(weapons: Weapon[], bombs: Bomb[]): Weapon[] {
  return weapons
    .filter(({ kind }) => kind === "catapult")
    .flatMap((catapult) =>
      bombs
        .filter(({ quantity }) => quantity > 0)
        .map(({ id, name, damage, damageType, qualities }) => ({
          ...catapult,
          id: `${catapult.id}-${id}`,
          name: `${catapult.name} (${name})`,
          damage,
          parts: damageType ? [{ formula: damage, type: damageType }] : undefined,
          qualities,
          situational: true,
          bomb: id,
        })),
    );
}
