import { t } from "../foundry/i18n";
import { mayKnowOf } from "../foundry/tokens";
import { Refusal } from "../rules/refusal";

/** The rules and the store name whatever they refuse. This takes out the names that a player may not know. */
export function visibleRefusal(error: unknown, user: User, scene?: Scene): unknown {
  if (!(error instanceof Refusal) || user.isGM) return error;
  const isConcealed = (name: unknown): boolean => {
    const named = scene?.tokens.filter((token) => token.name === name) ?? [];
    return named.length > 0 && !named.some((token) => mayKnowOf(user, token));
  };
  const data = { ...error.data };
  for (const key of ["name", "target"]) if (isConcealed(data[key])) data[key] = t("SWV.unseen");
  // `where` is the name of a journal entry of the GM's.
  if ("where" in data) data.where = t("SWV.match.entry");
  return new Refusal(error.reason, data);
}
