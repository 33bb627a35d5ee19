import { t } from "../../../foundry/i18n";
import { canSee, findToken, mayActFor } from "../../../foundry/tokens";
import { loadGame } from "../../../referee/registry";
import type { CombatAction } from "../../../rules/aerial/combat/actions";
import { coachAttack, foesOf, isThrown, possibleAttack } from "../../../rules/aerial/combat/coach";
import { carrierOf, flierOf, isApartFrom, ridersOf, type Dogfight } from "../../../rules/aerial/combat/dogfight";
import { newFight } from "../../../rules/aerial/combat/fighterState";
import { routineOf } from "../../../rules/aerial/combat/routine";
import { startsNewFight } from "../../../rules/aerial/flight/phases";
import type { Flier } from "../../../rules/aerial/sky/flier";
import type { Location } from "../../../rules/aerial/tables/schema";
import type { Weapon } from "../../../rules/creature";
import { required } from "../../../rules/refusal";
import type { D20Mode } from "../../../rules/steps/ask";
import { sendSky } from "../send";
import { sceneOf } from "../world/coordinates";
import { AERIAL, dogfightOf, type TokenFilter } from "../world/fliers";
import { combatIn } from "../world/tracker";
import { uuidsOf } from "../world/turnOrder";
import { skyMatchOf, skyOf } from "./displayedSky";
import { orderInView } from "./inView";

/** The fight as this user sees it, for judging what is possible before asking the referee. */
export function fightIn(scene: Scene, wanted: TokenFilter = ({ uuid }) => canSee(uuid)): Dogfight {
  const sky = skyOf(scene);
  return dogfightOf(scene, startsNewFight(sky, combatIn(scene, sky)) ? { ...sky, fight: newFight() } : sky, wanted);
}

export const sendAction = (scene: Scene, action: CombatAction): Promise<string> => sendSky(scene, "act", action);

/** Of a mount and its riders, those for whom this user may act, riders first. A rider's owner acts for the mount. */
export function crewOf(fight: Dogfight, uuid: string): Flier[] {
  const flier = flierOf(fight, uuid);
  const mount = fight.fliers[flier.mount ?? ""] ?? flier;
  const riders = ridersOf(fight, mount).filter(({ id }) => mayActFor(game.user, id));
  return riders.length > 0 || mayActFor(game.user, mount.id) ? [...riders, mount] : [];
}

/** This user's targets, other than the attacker's own mount and its riders. */
export function targetsOf(fight: Dogfight, attacker: Flier): Flier[] {
  const own = carrierOf(fight, attacker);
  const targets = [...game.user.targets].flatMap(({ document }) => fight.fliers[document.uuid] ?? []);
  return targets.filter((other) => isApartFrom(own, other) && canSee(other.id));
}

/** "Spear (thrown)", where there is also a spear for the hand. */
export const weaponName = (wielder: Flier, weapon: Weapon): string =>
  isThrown(wielder, weapon) ? t("SWV.combat.window.thrown", { weapon: weapon.name }) : weapon.name;

/** "Claw ×2, Bite" */
export function routineName(attacker: Flier, weapon: Weapon): string {
  const names = routineOf(attacker, weapon).map((swing) => weaponName(attacker, swing.weapon));
  const counted = [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? t("SWV.combat.window.routine", { weapon: name, count }) : name;
  });
  return counted.join(", ");
}

/** Whom a one-click action may pick when this user has no target, nearest first. In a round, bystanders are passed over. */
export function likelyFoes(fight: Dogfight, attacker: Flier): Flier[] {
  const foes = foesOf(fight, attacker).filter(({ id }) => canSee(id) && !findToken(id)?.hidden);
  const scene = findToken(attacker.id)?.parent;
  const match = scene && skyMatchOf(scene);
  if (!scene || !match || match.state.phase === "free") return foes;
  const bystanders = new Set(uuidsOf(orderInView(scene, match.state).bystanders));
  return foes.filter(({ id }) => !bystanders.has(id));
}

/** The coach's attack on this user's target, or else on the nearest foe that can be attacked. */
export function quickAttack(fight: Dogfight, attacker: Flier): ReturnType<typeof possibleAttack> {
  const targets = targetsOf(fight, attacker);
  return possibleAttack(fight, attacker, targets.length > 0 ? targets : likelyFoes(fight, attacker));
}

/** Finds weapons by id or by name. A spear is two weapons of one name: in the hand, and thrown. */
export const weaponsNamed = (weapons: Weapon[], wanted: string): Weapon[] =>
  weapons.filter(({ id, name }) => id === wanted || name.toLowerCase() === wanted.trim().toLowerCase());

export interface AttackOptions {
  /** The id or the name of one of the attacker's weapons. Without one, the best that reaches is used. */
  weapon?: string;
  /** Where to aim, if a Deed or the Luck check allows a choice. */
  location?: Location;
  modifier?: number;
  mode?: D20Mode;
  /** One attack, in place of the weapon's whole routine. */
  single?: boolean;
}

/** Makes an aerial attack, and resolves to the id of the scene's sky once its card is up. Rejects with a Refusal. */
export async function aerialAttack(
  attacker: TokenDocument,
  target: TokenDocument | undefined,
  options: AttackOptions = {},
): Promise<string> {
  await loadGame({ game: AERIAL });
  const scene = sceneOf(attacker);
  const victim = required(target, "noTarget");
  const fight = fightIn(scene, (token) => token === attacker || token === victim);
  const own = flierOf(fight, attacker.uuid);
  const { location: aim, modifier, mode, single } = options;
  const weapons = options.weapon === undefined ? own.weapons : weaponsNamed(own.weapons, options.weapon);
  if (options.weapon !== undefined) required(weapons[0], "noSuchWeapon", { name: own.name });
  const action = coachAttack(fight, { ...own, weapons, bombs: [] }, [flierOf(fight, victim.uuid)]);
  return sendAction(scene, { ...action, ...(action.type === "attack" && { aim, modifier, mode, single }) });
}
