import { getPath, members, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { stored } from "../../reading";
import { isOn } from "./common";

const LOG = "system.abilityLog";
/** Shown beside the reason, and what tells our entries from the judge's. */
const SOURCE = "Sting, Wing & Vine";
const REASONS = { lck: "luckSpend", str: "otherPermanent", agl: "otherPermanent" };

/** Stops DCC from logging a changed ability as an edit by hand. */
export const ALREADY_LOGGED = { dcc: { abilityLogged: true } };

/** DCC's ability log, with the reason for each loss in an update. A refund takes its entry out again. */
export function logAbilities(actor: ReadableActor, changes: Record<string, unknown>, isRefund: boolean): object {
  if (actor.type !== "Player" || !isOn("enableAbilityScoreLog")) return {};
  const before = members(stored(actor, LOG));
  let log = before;
  for (const [ability, type] of Object.entries(REASONS)) {
    const path = `system.abilities.${ability}`;
    const changeOf = (key: string): number =>
      toNumber(changes[`${path}.${key}`]) - toNumber(stored(actor, `${path}.${key}`)) || 0;
    const newValue = changes[`${path}.value`];
    if (newValue === undefined) continue;
    if (isRefund) {
      const ours = log.findLast(
        (entry) => getPath(entry, "source") === SOURCE && getPath(entry, "ability") === ability,
      );
      log = log.filter((entry) => entry !== ours);
    } else if (changeOf("value") !== 0) {
      const entry = { id: foundry.utils.randomID(), timestamp: Date.now(), source: SOURCE, ability, type, newValue };
      log = [...log, { ...entry, change: changeOf("value"), maxChange: changeOf("max") }];
    }
  }
  return log === before ? {} : { [LOG]: log };
}
