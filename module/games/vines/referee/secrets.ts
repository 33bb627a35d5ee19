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

function stored(): v.InferOutput<typeof StoreSchema>["matches"] {
  const text = secretsSetting.get();
  return text ? decode("vinesSecrets", StoreSchema, text, t("SWV.vinesRules.secrets")).matches : [];
}

/** If they cannot be read, the GM is told and the match is played straight. */
export function readSecrets(state: VinesState): Secrets {
  try {
    return stored().find(({ key }) => key === state.key)?.secrets ?? NO_SECRETS;
  } catch (error) {
    notify("warn", explain(error));
    return NO_SECRETS;
  }
}

/** They count only while this browser is the referee's. */
export function writeSecrets({ key }: VinesState, secrets: Secrets): Promise<unknown> {
  const others = stored().filter((match) => match.key !== key);
  const matches = [...others, { key, secrets: v.parse(SecretsSchema, secrets) }].slice(-MATCHES_KEPT);
  return secretsSetting.set(encode("vinesSecrets", { matches }));
}
