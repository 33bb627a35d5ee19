import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { readCreature } from "../../../hosts/creature";
import type { HostAttack } from "../../../hosts/host";
import { watchHostAttacks } from "../../../hosts/registry";
import { referee } from "../../../referee";
import { engage, weaponOf, type AttackAction } from "../../../rules/aerial/combat/attack";
import { flierOf } from "../../../rules/aerial/combat/dogfight";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import { fightIn, sendAction } from "../client/attacks";
import { skyMatchOf, skyOf, usesAerial } from "../client/displayedSky";
import { followsDcc } from "../settings";
import { sceneOf } from "../world/coordinates";
import { carrierToken, isRaised } from "../world/fliers";

function tokenFor(actor: Actor, scene: Scene): TokenDocument | undefined {
  const tokens = scene.tokens.filter((token) => token.actor?.uuid === actor.uuid);
  return tokens.find((token) => token.object?.controlled) ?? tokens[0];
}

/** Elevation alone does not tell: the token may be on an upper floor, or lifted by Rideable above a standing mount. */
function isFlying(target: TokenDocument): boolean {
  const sky = skyOf(sceneOf(target));
  const carrier = carrierToken(sky, target);
  return isRaised(sky, carrier) && Boolean(carrier.actor && readCreature(carrier.actor).flySpeed);
}

/** Everything up to `takeOver` is synchronous, because the host does not wait for its listeners. */
async function follow({ actor, weapon, roll: hostRoll, takeOver }: HostAttack): Promise<void> {
  const [target] = [...game.user.targets].map(({ document }) => document);
  if (!target || !followsDcc.get()) return;
  const scene = sceneOf(target);
  const token = tokenFor(actor, scene);
  if (!usesAerial(scene) || !token || !isFlying(target)) return;

  const action: AttackAction = { type: "attack", attacker: token.uuid, target: target.uuid, weapon, hostRoll };
  const refusal = orRefusal(() => {
    if (!referee.lock.holderUser?.active) throw new Refusal("noGM");
    if (skyMatchOf(scene)?.question) throw new Refusal("busy");
    const fight = fightIn(scene, (other) => other === token || other === target);
    const attacker = flierOf(fight, token.uuid);
    engage(fight, attacker, flierOf(fight, target.uuid), weaponOf(attacker, action));
  });
  if (refusal) return notify("warn", t("SWV.combat.dcc.notFollowed", { reason: explain(refusal) }));
  await takeOver();
  await sendAction(scene, action);
}

/** When an attack on a flier is rolled from the host system's own sheet, our card follows it and deals the damage. */
export const followSheetAttacks = (): void => watchHostAttacks(follow);
