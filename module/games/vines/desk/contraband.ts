import * as v from "valibot";
import { ours } from "../../../data/ours";
import { defineSetting } from "../../../data/settings";
import { decode, encode } from "../../../data/stored";
import { findActor } from "../../../foundry/tokens";
import { attempt, notify, t } from "../../../foundry/words";
import { allMatches, isOf } from "../../../referee/store";
import { Refusal } from "../../../rules/refusal";
import { liveMatches } from "../../../ui/shown";
import { vinesGame } from "../referee/game";
import { readSecrets, writeSecrets } from "../referee/secrets";

const CacheSchema = v.object({ actors: v.array(v.string()) });

/** An actor's UUID for each piece that waits for his next match, in this browser alone. */
const cache = defineSetting<string>("vinesContraband", { scope: "client", default: "" });

const waiting = (): string[] =>
  cache.get() ? decode("vinesContraband", CacheSchema, cache.get(), t("SWV.vinesRules.secrets")).actors : [];

const keep = (actors: string[]): Promise<unknown> => cache.set(encode("vinesContraband", { actors }));

/** Moves the pieces that wait for a match's players into its secrets. A match must not fail to start for their sake. */
export function handOutContraband(matchId: string): Promise<void> {
  return attempt(async () => {
    const match = allMatches().find(({ id }) => id === matchId);
    let left = waiting();
    if (!match || !isOf(vinesGame, match) || left.length === 0) return;
    const secrets = readSecrets(match.state);
    const contraband = match.state.match.players.map(({ id }) => {
      const actor = findActor(id);
      const own = [actor?.uuid, `Actor.${actor?.id}`, findActor(match.state.homes[id] ?? id)?.uuid];
      const others = left.filter((uuid) => !own.includes(uuid));
      const { pieces = 0, bribed = false } = secrets.contraband.find(({ player }) => player === id) ?? {};
      const added = left.length - others.length;
      left = others;
      return { player: id, pieces: pieces + added, bribed };
    });
    await writeSecrets(match.state, { ...secrets, contraband: contraband.filter(({ pieces }) => pieces > 0) });
    await keep(left);
  });
}

async function smuggle(actor: Actor): Promise<void> {
  if (!game.user.isGM) throw new Refusal("vinesContrabandIsSecret");
  await keep([...waiting(), actor.uuid]);
  for (const { id } of liveMatches(vinesGame)) await handOutContraband(id);
  notify("info", t("SWV.vines.secrets.smuggled", { name: actor.name }));
}

/** V27. Every client can read an actor's items, so contraband that is dropped on one is kept as a secret instead. */
export function watchContraband(): void {
  Hooks.on("preCreateItem", (item) => {
    const { parent } = item;
    if (!parent || ours(item, "vinesGear")?.kind !== "contraband") return true;
    void attempt(() => smuggle(parent));
    return false;
  });
}
