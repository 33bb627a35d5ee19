import { PROFILE_PATH, readProfile } from "../data/profile";
import { dataPath, getTypeData } from "../data/typeData";
import { readFlag } from "../foundry/id";
import { injuriesUpdate } from "../games/aerial/world/storedData";
import { readCreature } from "../hosts/creature";
import { planHarm } from "../hosts/writes";
import { fixedId, type Catalogue } from "./catalogue";

export function isHurt(actor: Actor): boolean {
  const { hp, maxHp } = readCreature(actor);
  return hp < maxHp || actor.statuses.size > 0;
}

/** Makes the gallery's bombs up to a full load. */
async function restock(actor: Actor, catalogue: Catalogue): Promise<void> {
  for (const { id, data } of catalogue.entries.values()) {
    const [item, load] = [actor.items.get(fixedId("gallery", id)), Number(data.quantity)];
    if (!item || !((getTypeData(item, "bomb")?.quantity ?? load) < load)) continue;
    await item.update({ [`${dataPath(item)}.quantity`]: load });
  }
}

/** Takes off an actor what play does to it. All else stays, since the GM may have renamed, shared or rebuilt it. */
export async function heal(actor: Actor, catalogue: Catalogue): Promise<void> {
  const { hp, maxHp } = readCreature(actor);
  // Coins may have been won from the players' characters, so they stay too.
  const losses = Object.entries(readProfile(actor).tallies).filter(
    ([tally, count]) => tally !== "purse" && count !== 0,
  );
  const changes = {
    ...(hp < maxHp && planHarm(actor, { damage: hp - maxHp }).actor),
    ...Object.fromEntries(losses.map(([tally]) => [`${PROFILE_PATH}.tallies.${tally}`, 0])),
    ...(Boolean(readFlag(actor, "injuries")) && injuriesUpdate([])),
  };
  // The statuses go first, or a host would take the healing for a narrow escape from death, and leave a mark for it.
  for (const status of [...actor.statuses]) await actor.toggleStatusEffect(status, { active: false });
  if (Object.keys(changes).length > 0) await actor.update(changes);
  await restock(actor, catalogue);
}
