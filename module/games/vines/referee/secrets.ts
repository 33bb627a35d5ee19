import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { NO_SECRETS, SecretsSchema, type Secrets } from "../../../rules/vines/choices";
import { secretsSetting } from "../settings";
import type { VinesState } from "./state";

const MATCHES_KEPT = 10;

const StoreSchema = v.object({ matches: v.array(v.object({ key: v.string(), secrets: SecretsSchema })) });

function storedSecrets(): v.InferOutput<typeof StoreSchema>["matches"] {
  const text = secretsSetting.get();
  return text ? decode("vinesSecrets", StoreSchema, text, t("SWV.vinesRules.secrets")).matches : [];
}

/** A match's secrets. If they cannot be read, the GM is warned and the match is played without any. */
export function readSecrets(state: VinesState): Secrets {
  try {
    return storedSecrets().find(({ key }) => key === state.key)?.secrets ?? NO_SECRETS;
  } catch (error) {
    notify("warn", explain(error));
    return NO_SECRETS;
  }
}

/** Secrets are kept in this browser, so they take effect only while it is the referee. */
export function writeSecrets({ key }: VinesState, secrets: Secrets): Promise<unknown> {
  const others = storedSecrets().filter((match) => match.key !== key);
  const matches = [...others, { key, secrets: v.parse(SecretsSchema, secrets) }].slice(-MATCHES_KEPT);
  return secretsSetting.set(encode("vinesSecrets", { matches }));
}
