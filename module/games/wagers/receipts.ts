import { readFlag } from "../../foundry/id";

/** The UUIDs of those who have had real coins staked. An unlinked token's actor is looked at only if the token's own data has a receipt. */
export function receiptHolders(): string[] {
  const hasReceipts = (document: object): boolean => readFlag(document, "receipts") !== undefined;
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [
    ...game.actors.filter(hasReceipts),
    ...tokens.filter((token) => !token.actorLink && hasReceipts(token._source.delta ?? {})),
  ].map(({ uuid }) => uuid);
}
