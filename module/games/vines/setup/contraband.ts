import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { findActor } from "../../../foundry/tokens";
import { TaskQueue } from "../../../referee/queue";
import { Refusal } from "../../../rules/refusal";
import { MOST_CONTRABAND } from "../../../rules/vines/choices";
import { matchesInPlay } from "../referee/game";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";
import { contrabandSetting } from "../settings";

const WaitingSchema = v.object({
  /** An actor's UUID, once for each piece. */
  actors: v.array(v.string()),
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

/** Adds its players' pieces to a match's secrets, and returns the pieces that are left. */
async function handOutTo(stored: StoredVinesMatch, waiting: string[]): Promise<string[]> {
  const { match, homes, secrets } = stored.state;
  let left = waiting;
  const contraband = match.players.flatMap(({ id }) => {
    const actor = findActor(id);
    const own = [actor?.uuid, `Actor.${actor?.id}`, findActor(homes[id] ?? id)?.uuid];
    const others = left.filter((uuid) => !own.includes(uuid));
    const known = secrets.contraband.find(({ player }) => player === id);
    const pieces = Math.min(MOST_CONTRABAND, (known?.pieces ?? 0) + left.length - others.length);
    left = others;
    return known || pieces > 0 ? { player: id, pieces, bribed: known?.bribed ?? false } : [];
  });
  if (left.length < waiting.length) await sendVines(stored, "secrets", { ...secrets, contraband });
  return left;
}

/** Moves the contraband that waits for players who are now in a match into that match's secrets. */
export async function handOutContraband(): Promise<void> {
  for (const { id } of matchesInPlay()) {
    await changeWaiting(async (waiting) => {
      const stored = matchesInPlay().find((match) => match.id === id);
      const actors = stored ? await handOutTo(stored, waiting.actors) : waiting.actors;
      return actors.length < waiting.actors.length ? { ...waiting, actors } : null;
    });
  }
}

export async function addContraband(actor: Actor): Promise<void> {
  if (!game.user.isGM) throw new Refusal("vinesContrabandIsSecret");
  await changeWaiting((waiting) => ({ ...waiting, actors: [...waiting.actors, actor.uuid] }));
  await handOutContraband();
  notify("info", t("SWV.vines.secrets.smuggled", { name: actor.name }));
}
