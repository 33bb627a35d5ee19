import * as v from "valibot";
import { defineSetting } from "../data/settings";
import { decode, encode, plainText } from "../data/stored";
import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { MODULE_ID, readFlag } from "../foundry/id";
import { goneUnseen, mayKnowOf } from "../foundry/tokens";
import { readMatchFlags } from "../referee/matchFlags";

/** By the UUID of a token that was hidden or secret when it was deleted, the players who knew of it all the same. */
const DeletedSchema = v.object({ tokens: v.record(v.string(), v.array(v.string())) });
type Deleted = v.InferOutput<typeof DeletedSchema>["tokens"];

const setting = defineSetting<string>("deletedUnseen", { scope: "world", default: "" });

const stored = (): Deleted =>
  setting.get() ? decode("deletedUnseen", DeletedSchema, setting.get(), t("SWV.title")).tokens : {};

/** What this tab has seen deleted. It is written whole each time, since an earlier write may still be on its way. */
const deleted: Deleted = {};

/** Only a token that a match or a card mentions could be named, so no other is kept. */
const store = foundry.utils.debounce(() => {
  const flags = [...game.journal, ...game.messages].map(({ flags }) => Reflect.get(flags, MODULE_ID) ?? "");
  const matches = game.journal.map((entry) => readMatchFlags(entry).parts);
  const cards = game.messages.map((message) => plainText(readFlag(message, "card")));
  const text = JSON.stringify([flags, matches, cards]);
  const kept = Object.entries({ ...stored(), ...deleted }).filter(([uuid]) => text.includes(uuid));
  if (kept.some(([uuid]) => uuid in deleted))
    void attempt(() => setting.set(encode("deletedUnseen", { tokens: Object.fromEntries(kept) })));
}, 0);

function noteDeleted(token: TokenDocument): void {
  if (!mayKnowOf(game.user, token)) goneUnseen.add(token.uuid);
  if (!game.user.isActiveGM) return;
  const knowing = game.users.players.filter((user) => mayKnowOf(user, token));
  if (knowing.length === game.users.players.length) return;
  deleted[token.uuid] = knowing.map(({ id }) => id);
  store();
}

/** Old cards and finished matches still hold the names of deleted tokens, so the world remembers which were concealed. */
export function watchDeletedTokens(): void {
  setting.register();
  Hooks.once("setup", () => {
    if (game.user.isGM) return;
    void attempt(() => {
      for (const [uuid, knowing] of Object.entries(stored())) if (!knowing.includes(game.user.id)) goneUnseen.add(uuid);
    });
  });
  Hooks.on("deleteToken", noteDeleted);
  Hooks.on("deleteScene", (scene) => scene.tokens.forEach(noteDeleted));
}
