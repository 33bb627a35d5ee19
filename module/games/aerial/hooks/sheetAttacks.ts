import * as v from "valibot";
import { getPath } from "../../../data/documents";
import { attempt, explain } from "../../../foundry/errors";
import { escapeEnrichers, t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { readCreature } from "../../../hosts/creature";
import { referee } from "../../../referee";
import { engage, weaponOf, type AttackAction } from "../../../rules/aerial/combat/attack";
import { flierOf } from "../../../rules/aerial/combat/dogfight";
import type { HostRoll } from "../../../rules/aerial/combat/swing";
import { dice, parseFormula } from "../../../rules/dice/formula";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import { fightIn, sendAction } from "../client/attacks";
import { skyMatchOf, skyOf } from "../client/displayedSky";
import { followsDcc } from "../settings";
import { sceneOf } from "../world/coordinates";
import { carrierToken, isRaised } from "../world/fliers";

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

/** The attack that DCC is rolling on this client. */
let rolling: { actor: Actor; options: object } | undefined;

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

function tokenFor(actor: Actor, scene: Scene): TokenDocument | undefined {
  const tokens = scene.tokens.filter((token) => token.actor?.uuid === actor.uuid);
  return tokens.find((token) => token.object?.controlled) ?? tokens[0];
}

/** An upper floor is not the air, and Rideable lifts a rider above a mount that stands on the ground. */
function isFlying(target: TokenDocument): boolean {
  const sky = skyOf(sceneOf(target));
  const carrier = carrierToken(sky, target);
  return isRaised(sky, carrier) && Boolean(carrier.actor && readCreature(carrier.actor).flySpeed);
}

/** Takes off DCC's card what ours replaces, and stops DCC from applying the damage as well. */
function takeOver(rolls: Roll[], { flags, system }: DccMessage, options: object): void {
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

/** Everything up to `takeOver` is synchronous, since DCC does not wait for its listeners. */
async function follow(rolls: Roll[], message: DccMessage): Promise<void> {
  const [target] = [...game.user.targets].map(({ document }) => document);
  const { actor, options } = rolling ?? {};
  rolling = undefined;
  if (!actor || !options || !target || !followsDcc.get() || actor.id !== getPath(message.system, "actorId")) return;
  const scene = sceneOf(target);
  const token = tokenFor(actor, scene);
  const rolled = v.safeParse(Rolled, message.system);
  const hostRoll = rolled.success && hostRollOf(rolls, message, rolled.output);
  if (!token || !hostRoll || !isFlying(target)) return;

  const action: AttackAction = {
    type: "attack",
    attacker: token.uuid,
    target: target.uuid,
    weapon: rolled.output.weaponId,
    hostRoll,
  };
  const refusal = orRefusal(() => {
    if (!referee.lock.holderUser?.active) throw new Refusal("noGM");
    if (skyMatchOf(scene)?.question) throw new Refusal("busy");
    const fight = fightIn(scene, (other) => other === token || other === target);
    const attacker = flierOf(fight, token.uuid);
    engage(fight, attacker, flierOf(fight, target.uuid), weaponOf(attacker, action));
  });
  if (refusal) return notify("warn", t("SWV.combat.dcc.notFollowed", { reason: explain(refusal) }));
  takeOver(rolls, message, options);
  await cardPosted();
  await sendAction(scene, action);
}

/** An attack rolled from a DCC character's own sheet at a flier is followed by our card. */
export function followDccAttacks(): void {
  Hooks.on("dcc.modifyAttackRollTerms", (_terms, actor, _weapon, options) => void (rolling = { actor, options }));
  // This game loads after `ready`, so this listener runs after those that other modules add to DCC's card at `init`.
  Hooks.on("dcc.rollWeaponAttack", (rolls, message) => void attempt(() => follow(rolls, message)));
}
