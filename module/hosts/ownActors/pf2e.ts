import { getPath } from "../../data/documents";
import { toNumber } from "../../data/fields";
import { attempt } from "../../foundry/errors";
import { SIZE_CODES } from "../reading";
import { hitPoints, saveBonus, type Mirror } from "./facade";
import { isMadeByUs } from "./tokens";

export const pf2eMirror: Mirror = {
  bar: "attributes.hp",
  hpIn: (system) => toNumber(getPath(system, "attributes.hp.value")),

  values({ stats }) {
    const { value, max } = hitPoints(stats);
    return {
      "attributes.hp.value": value,
      "attributes.hp.max": max,
      "attributes.ac.value": stats.ac,
      "saves.fortitude.value": saveBonus(stats, "poisonSave"),
      "saves.reflex.value": saveBonus(stats, "reflexSave"),
      "saves.will.value": saveBonus(stats, "willSave"),
      // Initiative is a Perception check.
      "perception.mod": stats.initiative,
      "traits.size.value": Object.keys(SIZE_CODES).find((code) => SIZE_CODES[code] === stats.size),
    };
  },
};

const ALLIANCE = "system.details.alliance";

/** Update data. There is none for a secret token, whose disposition pf2e leaves alone. */
function allianceFor(disposition: unknown): Record<string, unknown> {
  const { FRIENDLY, NEUTRAL, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const alliances = new Map<unknown, string | null>([
    [FRIENDLY, "party"],
    [NEUTRAL, null],
    [HOSTILE, "opposition"],
  ]);
  return alliances.has(disposition) ? { [ALLIANCE]: alliances.get(disposition) } : {};
}

async function followDisposition({ actor, _source }: TokenDocument): Promise<void> {
  const changes = allianceFor(_source.disposition);
  if (actor && ALLIANCE in changes && changes[ALLIANCE] !== getPath(actor._source, ALLIANCE))
    await actor.update(changes);
}

/** A token that is only its prototype's copy must not undo an alliance that the GM has chosen since. */
const choosesSide = ({ baseActor, _source }: TokenDocument): boolean =>
  getPath(baseActor?._source, ALLIANCE) === undefined ||
  _source.disposition !== baseActor?._source.prototypeToken.disposition;

/** pf2e takes a token's disposition from its actor's alliance, and its size from its actor's unless a flag says not to. */
export function keepTokensAsMade(): void {
  const ownSize: object = { flags: { pf2e: { linkToActorSize: false } } };
  const isOurToken = ({ baseActor }: TokenDocument): boolean => Boolean(baseActor && isMadeByUs(baseActor));

  Hooks.on("preCreateActor", (actor) => {
    if (!isMadeByUs(actor)) return;
    const alliance = allianceFor(actor._source.prototypeToken.disposition);
    actor.updateSource({ prototypeToken: structuredClone(ownSize), ...alliance });
  });
  // The games make tokens that take little from their prototype.
  Hooks.on("preCreateToken", (token) => void (isOurToken(token) && token.updateSource(structuredClone(ownSize))));
  Hooks.on("createToken", (token, _options, userId) => {
    if (userId === game.user.id && isOurToken(token) && choosesSide(token))
      void attempt(() => followDisposition(token));
  });
  Hooks.on("updateToken", (token, changes, _options, userId) => {
    if (userId === game.user.id && "disposition" in changes && isOurToken(token))
      void attempt(() => followDisposition(token));
  });
}
