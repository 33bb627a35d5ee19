import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { attempt } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { findActor } from "../../../foundry/tokens";
import { matchStore } from "../../../referee";
import { isOf } from "../../../referee/match";
import { Refusal } from "../../../rules/refusal";
import { liveMatches } from "../../../ui/displayedMatches";
import { vinesGame } from "../referee/game";
import { readSecrets, writeSecrets } from "../referee/secrets";
import { contrabandSetting } from "../settings";

const CacheSchema = v.object({ actors: v.array(v.string()) });

const waiting = (): string[] =>
  contrabandSetting.get()
    ? decode("vinesContraband", CacheSchema, contrabandSetting.get(), t("SWV.vinesRules.secrets")).actors
    : [];

const saveWaiting = (actors: string[]): Promise<unknown> =>
  contrabandSetting.set(encode("vinesContraband", { actors }));

/** Moves its players' waiting contraband into a match's secrets. A failure is reported, and does not stop the match. */
export function handOutContraband(matchId: string): Promise<void> {
  return attempt(async () => {
    const match = matchStore.all().find(({ id }) => id === matchId);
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
    await saveWaiting(left);
  });
}

export async function addContraband(actor: Actor): Promise<void> {
  if (!game.user.isGM) throw new Refusal("vinesContrabandIsSecret");
  await saveWaiting([...waiting(), actor.uuid]);
  for (const { id } of liveMatches(vinesGame)) await handOutContraband(id);
  notify("info", t("SWV.vines.secrets.smuggled", { name: actor.name }));
}
