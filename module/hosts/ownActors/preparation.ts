import { getPath } from "../../data/documents";
import { toNumber } from "../../data/fields";
import type { ModelExtras } from "../../data/models";
import { readStatSources } from "../statSources";
import { AC_UNDER_EFFECTS } from "../systems/own";
import type { Facade } from "./facade";

const acBeforeEffects = new WeakMap<Actor, number>();

function prepareActor(facade: Facade, actor: Actor): object {
  // An actor may be prepared again without being reset.
  Reflect.deleteProperty(actor.system, AC_UNDER_EFFECTS);
  const { stats } = readStatSources(actor);
  acBeforeEffects.set(actor, stats.ac);
  return facade.actor(stats, actor);
}

/** The host's effects change its own copy of the AC, and the games must see the same number. */
function settleAc({ acPath, totalAc }: Facade, actor: Actor): void {
  const shown: object = Object(getPath(actor.system, acPath));
  const part = (key: string): number => toNumber(getPath(shown, key)) || 0;
  const value = totalAc?.(part, actor) ?? part("value");
  if (value === acBeforeEffects.get(actor)) return;
  Object.assign(shown, { value });
  Object.assign(actor.system, { [AC_UNDER_EFFECTS]: value });
}

export const extrasOf = (facade: Facade): ModelExtras => ({
  // V14 drops what the schema lacks from an update before any hook sees it, and a bar can be edited only if it is there.
  actorNumbers: ["value", "max", ...(facade.hasTempHp ? ["temp"] : [])].map((key) => `${facade.hpPath}.${key}`),
  beforeEffects: (document) => (document instanceof Actor ? prepareActor(facade, document) : facade.item?.(document)),
  afterEffects: (document) => void (document instanceof Actor && settleAc(facade, document)),
});
