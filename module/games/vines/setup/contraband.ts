import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { findActor } from "../../../foundry/tokens";
import { TaskQueue } from "../../../referee/queue";
import { CONTRABAND_AIDS, type ContrabandAid } from "../../../rules/creature";
import { Refusal } from "../../../rules/refusal";
import { MOST_CONTRABAND } from "../../../rules/vines/choices";
import { everyone } from "../../../rules/vines/players";
import { matchesInPlay } from "../referee/game";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";
import { contrabandSetting } from "../settings";

const WaitingSchema = v.object({
  /** An actor's UUID, once for each piece. */
  actors: v.array(v.string()),
  /** What those pieces do. 0.1.0 did not say. */
  aids: v.optional(v.array(v.object({ actor: v.string(), aid: v.picklist(CONTRABAND_AIDS) }))),
  /** The lists that have been moved here from 0.1.0's browsers, so that none is added twice. */
  moved: v.array(v.string()),
});
type Waiting = v.InferOutput<typeof WaitingSchema>;

/** A gift to several actors comes all at once, and each change must start from the one before. */
const queue = new TaskQueue();

/** Stores what `change` returns, unless that is null. */
export const changeWaiting = (change: (waiting: Waiting) => Promise<Waiting | null> | Waiting | null): Promise<void> =>
  queue.add(async () => {
    const text = contrabandSetting.get();
    const where = t("SWV.vinesRules.contraband");
    const changed = await change(
      text ? decode("vinesContraband", WaitingSchema, text, where) : { actors: [], moved: [] },
    );
    if (changed) await contrabandSetting.set(encode("vinesContraband", changed));
  });

/** Adds its players' pieces to a match's secrets, and returns what is left waiting, or null if none was theirs. */
async function handOutTo(stored: StoredVinesMatch, waiting: Waiting): Promise<Waiting | null> {
  const { match, homes, secrets } = stored.state;
  let { actors, aids = [] } = waiting;
  const contraband = everyone(match).flatMap(({ id }) => {
    const actor = findActor(id);
    const own = [actor?.uuid, `Actor.${actor?.id}`, findActor(homes[id] ?? id)?.uuid];
    const others = actors.filter((uuid) => !own.includes(uuid));
    const known = secrets.contraband.find(({ player }) => player === id);
    const pieces = Math.min(MOST_CONTRABAND, (known?.pieces ?? 0) + actors.length - others.length);
    const entry = { player: id, bribed: false, ...known, pieces };
    for (const { aid } of aids.filter(({ actor }) => own.includes(actor))) {
      if (aid === "enhancedOil") entry.oil = true;
      else entry.pool = aid;
    }
    [actors, aids] = [others, aids.filter(({ actor }) => !own.includes(actor))];
    return known || pieces > 0 ? entry : [];
  });
  if (actors.length === waiting.actors.length) return null;
  await sendVines(stored, "secrets", { ...secrets, contraband });
  return { ...waiting, actors, aids };
}

/** Moves the contraband that waits for players who are now in a match into that match's secrets. */
export async function handOutContraband(): Promise<void> {
  for (const { id } of matchesInPlay()) {
    await changeWaiting((waiting) => {
      const stored = matchesInPlay().find((match) => match.id === id);
      return stored ? handOutTo(stored, waiting) : null;
    });
  }
}

export async function addContraband(actor: Actor, aid: ContrabandAid): Promise<void> {
  if (!game.user.isGM) throw new Refusal("vinesContrabandIsSecret");
  await changeWaiting((waiting) => ({
    ...waiting,
    actors: [...waiting.actors, actor.uuid],
    aids: [...(waiting.aids ?? []), { actor: actor.uuid, aid }],
  }));
  await handOutContraband();
  notify("info", t("SWV.vines.secrets.smuggled", { name: actor.name }));
}
