import { getPath, type Readable, type ReadableActor } from "../../../data/documents";
import { breathsOf, isBreath } from "../../breaths";
import type { HostPower } from "../../host";
import { descriptionOf } from "../../prose";
import { itemsOf, text } from "../../reading";

/** A dragon's weapon names the shape of its breath. Its ability gives the damage, and then the size of every shape. */
function describe(weapon: Readable, ability: Readable | undefined): string {
  const own = descriptionOf(weapon);
  const [general = "", shapes = ""] = (ability ? descriptionOf(ability) : "").split(/shapes of/i);
  const shape = /\b(cone|line|cloud)\b/i.exec(own)?.[1];
  const size = shape && new RegExp(`${shape} ?:[^.]*`, "i").exec(shapes)?.[0];
  return [text(getPath(weapon.system, "damage")), own, general, size].join(" ");
}

export function readPowers(actor: ReadableActor): HostPower[] {
  const ability = itemsOf(actor, "ability").find(({ name }) => isBreath(name));
  return breathsOf(itemsOf(actor, "weapon"), (weapon) => describe(weapon, ability));
}
