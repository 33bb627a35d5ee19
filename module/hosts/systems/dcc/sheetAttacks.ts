import * as v from "valibot";
import { getPath } from "../../../data/documents";
import { attempt } from "../../../foundry/errors";
import { escapeEnrichers, t } from "../../../foundry/i18n";
import type { HostRoll } from "../../../rules/aerial/combat/hostRoll";
import { dice, parseFormula } from "../../../rules/dice/formula";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import type { FollowAttack } from "../../host";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the types declare hooks in a namespace
  namespace Hooks {
    interface HookConfig {
      "dcc.modifyAttackRollTerms"(terms: unknown[], actor: Actor, weapon: Item, options: object): boolean | undefined;
      "dcc.rollWeaponAttack"(rolls: Roll[], message: DccMessage): void;
    }
  }
}

/** DCC's card, before it is drawn. */
interface DccMessage {
  flags: Record<string, unknown>;
  system: Record<string, unknown>;
}

const Rolled = v.object({
  weaponId: v.string(),
  hitsAc: v.number(),
  deedDieRollResult: v.fallback(v.nullable(v.number()), null),
  damageRoll: v.fallback(v.nullable(v.object({ total: v.number() })), null),
  damageRollFormula: v.fallback(v.string(), ""),
});

/** Our card waits this long for DCC's, so as to follow it in the log. */
const CARD_WAIT_MS = 1000;

function hostRollOf([roll]: Roll[], { flags }: DccMessage, rolled: v.InferOutput<typeof Rolled>): HostRoll | null {
  const die = roll?.dice[0];
  if (!die?.faces || !die.total) return null;
  const unrolled = orRefusal(() => parseFormula(rolled.damageRollFormula));
  return {
    die: die.faces,
    face: die.total,
    total: rolled.hitsAc,
    crit: flags["dcc.isCrit"] === true,
    deed: rolled.deedDieRollResult || null,
    damage: rolled.damageRoll
      ? dice(0, 0, Math.floor(rolled.damageRoll.total))
      : unrolled instanceof Refusal
        ? null
        : unrolled,
    thrown: flags["dcc.isMelee"] === false,
  };
}

/** Takes off DCC's card what ours replaces, and stops DCC from applying the damage as well. */
function stripCard(rolls: Roll[], { flags, system }: DccMessage, options: object): void {
  const crit = rolls.findIndex((roll) => roll === system.critRoll);
  if (crit >= 0) rolls.splice(crit, 1);
  Object.assign(system, {
    critInlineRoll: "",
    critResult: "",
    critTableLookupHint: "",
    critRollFormula: "",
    targets: new Set(),
  });
  if (!system.damageRoll) {
    // The formula stays, as text that cannot be rolled: DCC's emote is a sentence with a gap for it.
    const damageInlineRoll = escapeEnrichers(String(system.damageRollFormula ?? ""));
    Object.assign(system, { damageInlineRoll, damagePrompt: t("SWV.combat.label.damage") });
  }
  // Its verdict is against the targeted token's AC, which may not be the AC of the location.
  flags["dcc.hasTarget"] = false;
  // DCC's larger card has no buttons for damage or a critical hit once those count as rolled.
  Object.assign(flags, { "dcc.automated": true, "dcc.isCrit": false });
  // From these dcc-qol would apply the damage too, and draw buttons of its own.
  delete flags.dccqol;
  Object.assign(options, { targets: new Set() });
}

function cardPosted(): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      Hooks.off("createChatMessage", hook);
      resolve();
    };
    const hook = Hooks.on("createChatMessage", done);
    setTimeout(done, CARD_WAIT_MS);
  });
}

/**
 * Reports each attack rolled from a DCC sheet on this client. Call it after `init`: other modules add to DCC's card
 * from listeners that they register then, and ours must run after theirs.
 */
export function watchAttacks(follow: FollowAttack): void {
  // Only the first of DCC's two hooks is given the actor and the roll's options.
  let rolling: { actor: Actor; options: object } | undefined;

  function report(rolls: Roll[], message: DccMessage): unknown {
    const { actor, options } = rolling ?? {};
    rolling = undefined;
    if (!actor || !options || actor.id !== getPath(message.system, "actorId")) return;
    const rolled = v.safeParse(Rolled, message.system);
    const roll = rolled.success && hostRollOf(rolls, message, rolled.output);
    if (!roll) return;
    const takeOver = (): Promise<void> => {
      stripCard(rolls, message, options);
      return cardPosted();
    };
    return follow({ actor, weapon: rolled.output.weaponId, roll, takeOver });
  }

  Hooks.on("dcc.modifyAttackRollTerms", (_terms, actor, _weapon, options) => void (rolling = { actor, options }));
  Hooks.on("dcc.rollWeaponAttack", (rolls, message) => void attempt(() => report(rolls, message)));
}
