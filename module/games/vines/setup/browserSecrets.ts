// Moves the secrets that 0.1.0 left in a GM's browser into the world.
import * as v from "valibot";
import { t } from "../../../foundry/i18n";
import { findActor } from "../../../foundry/tokens";
import { SecretsSchema, type Secrets } from "../../../rules/vines/choices";
import { moveIntoWorld } from "../../../ui/browserData";
import { matchesInPlay } from "../referee/game";
import { sendVines } from "../send";
import { browserContraband, browserSecrets } from "../settings";
import { changeWaiting } from "./contraband";

const HeldSchema = v.object({ key: v.string(), secrets: SecretsSchema });
type Held = v.InferOutput<typeof HeldSchema>;

/** What the world already says of a player's contraband stands, since it may be the newer. */
const merged = (known: Secrets, held: Secrets): Secrets => ({
  throwing: [...new Set([...known.throwing, ...held.throwing])],
  contraband: [
    ...known.contraband,
    ...held.contraband.filter(({ player }) => !known.contraband.some((other) => other.player === player)),
  ],
});

async function moveSecrets(held: Held[]): Promise<Held[]> {
  const moved: Held[] = [];
  for (const entry of held) {
    const stored = matchesInPlay().find(({ state }) => state.key === entry.key);
    if (!stored) continue;
    await sendVines(stored, "secrets", merged(stored.state.secrets, entry.secrets));
    moved.push(entry);
  }
  return moved;
}

async function moveContraband(held: string[]): Promise<string[]> {
  // The UUID of an unlinked token's actor is the token's, followed by the actor's.
  const here = held.filter((uuid) => findActor(uuid.replace(/\.Actor\.\w+$/, "")));
  const list = here.join();
  await changeWaiting(({ actors, moved, aids }) =>
    list && !moved.includes(list) ? { actors: [...actors, ...here], moved: [...moved, list], aids } : null,
  );
  return here;
}

export function moveBrowserSecrets(): void {
  if (!game.user.isGM) return;
  const where = t("SWV.vinesRules.secrets");
  moveIntoWorld(
    { setting: browserSecrets, kind: "vinesSecrets", list: "matches", entry: HeldSchema, where },
    moveSecrets,
  );
  moveIntoWorld(
    { setting: browserContraband, kind: "vinesContraband", list: "actors", entry: v.string(), where },
    moveContraband,
  );
}
