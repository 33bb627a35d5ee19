import { t } from "../../../foundry/i18n";
import { canSee, findToken } from "../../../foundry/tokens";
import { weaponOf } from "../../../rules/aerial/combat/attack";
import { coachStrikeBack } from "../../../rules/aerial/combat/coach";
import { flierOf, hasBombs, type Dogfight } from "../../../rules/aerial/combat/dogfight";
import { unhealed } from "../../../rules/aerial/combat/injuries";
import type { PowerAction } from "../../../rules/aerial/combat/powers";
import { isAirborne, type Flier } from "../../../rules/aerial/sky/flier";
import { orRefusal } from "../../../rules/orRefusal";
import type { EventOf } from "../../../rules/aerial/combat/events";
import { Refusal } from "../../../rules/refusal";
import type { Button } from "../../../ui/draw";
import type { HudGroup } from "../../../ui/gameDefinition";
import { crewOf, fightIn, quickAttack, routineName, sendAction } from "../client/attacks";
import { skyOf, usesAerial } from "../client/displayedSky";
import type { CombatReport } from "../referee/combatReport";
import { sceneOf } from "../world/coordinates";
import { isRaised } from "../world/fliers";
import { openAttack, type AttackTab } from "./attackWindow";
import { openInjuries } from "./injuriesWindow";
import { powerButtons } from "./powerButtons";

/** The HUD is closed after an action, since it would cover what is about to be drawn on the map. */
const closeHud = (): void => void canvas.tokens?.hud?.close();

/** A whole action in one click, named for what it will do. */
function quickButton(scene: Scene, fight: Dogfight, attacker: Flier, shared: boolean): Button[] {
  const action = orRefusal(() => quickAttack(fight, attacker));
  if (!action || action instanceof Refusal) return [];
  const isBomb = action.type === "bomb";
  const weapon = isBomb
    ? attacker.bombs.find(({ id }) => id === action.bomb)?.name
    : routineName(attacker, weaponOf(attacker, action));
  const values = { name: attacker.name, weapon: weapon ?? "", target: flierOf(fight, action.target).name };
  const label = t(shared ? "SWV.combat.hud.quickFor" : "SWV.combat.hud.quick", values);
  const run = async (): Promise<void> => {
    // Someone else in the saddle may attack next.
    if (!shared) closeHud();
    await sendAction(scene, action);
  };
  if (fight.sky.fight[attacker.id]?.acted)
    return [{ label: t("SWV.combat.hud.again", { label }), icon: "check", wide: true, run }];
  return [{ label, icon: isBomb ? "bomb" : "crosshairs", wide: true, primary: fight.sky.phase !== "declare", run }];
}

/** The one-click attacks and powers of a flier and its riders. A power that cannot be used now is disabled, and says why. */
function oneClickButtons(scene: Scene, fight: Dogfight, uuid: string): Button[] {
  const crew = crewOf(fight, uuid);
  const shared = crew.length > 1;
  const usePower = async (action: PowerAction): Promise<void> => {
    if (!shared) closeHud();
    await sendAction(scene, action);
  };
  return crew.flatMap((attacker) => [
    ...quickButton(scene, fight, attacker, shared),
    ...powerButtons(fight, attacker, shared, usePower),
  ]);
}

/** Those that can be pressed now. */
export const quickButtons = (scene: Scene, fight: Dogfight, uuid: string): Button[] =>
  oneClickButtons(scene, fight, uuid).filter(({ disabled }) => !disabled);

export function combatGroup(token: TokenDocument): HudGroup | null {
  const scene = sceneOf(token);
  const sky = skyOf(scene);
  // With nobody in the air, a fight is the host system's business.
  if (!token.actor || !scene.tokens.some((other) => isRaised(sky, other) && canSee(other.uuid)))
    return injuriesOnly(token);
  const fight = fightIn(scene);
  const crew = crewOf(fight, token.uuid);
  const opens = (tab: AttackTab, icon: string): Button => ({
    label: t(`SWV.combat.hud.${tab}`),
    icon,
    run: () => openAttack(token, tab).then(closeHud),
  });
  const actions = [
    ...oneClickButtons(scene, fight, token.uuid),
    opens("attack", "gavel"),
    ...(crew.some(({ powers }) => powers?.length) ? [opens("power", "fire")] : []),
    opens("spell", "wand-sparkles"),
    ...(crew.some(hasBombs) ? [opens("bomb", "bomb")] : []),
    ...crew.flatMap(injuriesButton),
  ];
  const riders = crew.filter(({ mount }) => mount !== null);
  const rider = riders.find(({ id }) => id === token.uuid) ?? riders[0];
  if (game.user.isGM && rider && isAirborne(sky, rider)) {
    const run = (): Promise<string> => sendAction(scene, { type: "slip", target: rider.id });
    actions.push({ label: t("SWV.combat.hud.slip"), icon: "person-falling", run });
  }
  const playing = usesAerial(scene) && [...game.user.targets].some(({ document }) => isRaised(sky, document));
  return { title: t("SWV.combat.hud.title"), theme: "aerial", playing, actions };
}

function injuriesButton(flier: Flier): Button[] {
  const actor = findToken(flier.id)?.actor;
  if (!actor || unhealed(flier.injuries, flier).length === 0) return [];
  const run = (): Promise<void> => openInjuries(actor).then(closeHud);
  return [{ label: t("SWV.combat.injuries.title"), icon: "bandage", run }];
}

function injuriesOnly(token: TokenDocument): HudGroup {
  const fliers = Object.values(fightIn(sceneOf(token), (other) => other === token).fliers);
  return {
    title: t("SWV.combat.hud.title"),
    theme: "aerial",
    actions: fliers.filter(({ id }) => id === token.uuid).flatMap(injuriesButton),
  };
}

type Offer = EventOf<"ruling" | "struckBack">;

function openOffer({ events }: CombatReport): Offer[] {
  const offer = events.findLast((event) => event.type === "ruling" || event.type === "struckBack");
  const isOpen = offer && (offer.type === "struckBack" || (offer.ruling === "strikeBack" && offer.choice.value));
  return isOpen && canSee(offer.target) && findToken(offer.who)?.actor ? [offer] : [];
}

/** The buttons on a card of melee attacks for those who may strike back (A10). The scene is read once for them all. */
export function strikeBackButtons(reports: CombatReport[]): Button[] {
  const offers = reports.flatMap(openOffer);
  const scene = offers[0] && findToken(offers[0].who)?.parent;
  if (!scene) return [];
  const involved = new Set(offers.flatMap(({ who, target }) => [who, target]));
  const fight = fightIn(scene, ({ uuid }) => involved.has(uuid));
  return offers.flatMap((offer) => buttonsFor(scene, fight, offer));
}

function buttonsFor(scene: Scene, fight: Dogfight, offer: Offer): Button[] {
  const { id, riders } = flierOf(fight, offer.who);
  const after = offer.type === "struckBack" ? [id, ...riders].filter((one) => !offer.others.includes(one)) : [];
  return crewOf(fight, id)
    .filter((one) => !after.includes(one.id))
    .flatMap((defender) => {
      const action = orRefusal(() => coachStrikeBack(fight, defender, flierOf(fight, offer.target)));
      if (action instanceof Refusal) return [];
      const run = (): Promise<string> => sendAction(scene, { ...action, after });
      return { label: t("SWV.combat.hud.strikeBack", { name: defender.name }), icon: "reply", run };
    });
}
