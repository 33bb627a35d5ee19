// What a match leaves on the players' sheets, and whose sheets those are.
import { findActor, findToken } from "../../../foundry/tokens";
import { harmOfWounds } from "../../../hosts/writes";
import type { Effect } from "../../../referee/effects";
import { everyone } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import type { LastingHarm, VinesState } from "./state";

const isHarmed = ({ bashing, lethal, barred }: Player): boolean => bashing + lethal > 0 || barred === "coma";

/** Whether a player's token has been given another sheet than the one that it had at `home`. */
function isRelinked(token: TokenDocument, home: string): boolean {
  const source = findToken(home);
  if (!source) return !token.actorLink || token.actor !== findActor(home);
  return token.actorLink || token.actorId !== source.actorId;
}

/** The new homes of players whose tokens have been relinked. Wounds stay with the sheet that played when they were dealt. */
export const changedHomes = ({ match, homes }: VinesState): VinesState["homes"] =>
  Object.fromEntries(
    everyone(match).flatMap((player) => {
      const token = findToken(player.id);
      if (!token?.actor || isHarmed(player) || !isRelinked(token, homes[player.id] ?? player.id)) return [];
      return [[player.id, token.actorLink ? token.actor.uuid : player.id]];
    }),
  );

/** The player's home, and also their token if that is an unlinked copy of a token on another scene. */
export function sheetsOf({ homes }: VinesState, { id }: Player): string[] {
  const [home, token] = [homes[id] ?? id, findToken(id)];
  if (!token || token.actorLink || home === id) return [home];
  if (!findActor(home)) return [id];
  return isRelinked(token, home) ? [home] : [home, id];
}

/** V10, V24, V33: the wounds that go on the sheets when the match ends, and any coma. */
export const lastingHarm = (state: VinesState): (LastingHarm & { sheets: string[] })[] =>
  everyone(state.match).flatMap((player, index) => {
    if (!isHarmed(player)) return [];
    const sheets = sheetsOf(state, player);
    const actor = findActor(sheets[0] ?? "");
    return actor ? { player: index, sheets, harm: harmOfWounds(actor, player), coma: player.barred === "coma" } : [];
  });

export const harmEffects = (state: VinesState): Effect[] =>
  lastingHarm(state).flatMap(({ sheets, harm, coma }) =>
    sheets.flatMap((who): Effect[] => [
      { type: "harm", who, harm },
      ...(coma ? [{ type: "unconscious", who, active: true } as const] : []),
    ]),
  );
