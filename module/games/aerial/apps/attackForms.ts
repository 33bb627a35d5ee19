import { explain } from "../../../foundry/errors";
import { signed, t } from "../../../foundry/i18n";
import { formatLength, scaleOf } from "../../../foundry/units";
import type { CombatAction } from "../../../rules/aerial/combat/actions";
import { engage } from "../../../rules/aerial/combat/attack";
import { releasePoint, thoseBelow } from "../../../rules/aerial/combat/bombs";
import { aimCatapult, caughtInArc } from "../../../rules/aerial/combat/catapult";
import { carrierOf, type Dogfight } from "../../../rules/aerial/combat/dogfight";
import type { CombatEvent } from "../../../rules/aerial/combat/events";
import { directionOf, openLocations, victimAt } from "../../../rules/aerial/combat/location";
import { routineOf } from "../../../rules/aerial/combat/routine";
import { multiplierOf, partsOf } from "../../../rules/aerial/combat/weaponDamage";
import { isAirborne, type Flier } from "../../../rules/aerial/sky/flier";
import type { Flat } from "../../../rules/aerial/sky/space";
import type { Location } from "../../../rules/aerial/tables/schema";
import type { Weapon } from "../../../rules/creature";
import { formatFormula } from "../../../rules/dice/formula";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal, required } from "../../../rules/refusal";
import { advantageFields, modeIn } from "../../../ui/advantage";
import type { Block, Button, Inputs } from "../../../ui/draw";
import { wholeNumber, type FormField } from "../../../ui/fields";
import { damageName } from "../../../ui/lines";
import { distanceText } from "../chat/combatLines";
import { locationPicker } from "../chat/locationPicker";
import { routineName, weaponName } from "../client/attacks";

/** What a page of the attack window is drawn from. */
export interface AttackContext {
  scene: Scene;
  fight: Dogfight;
  attacker: Flier;
  /** Never empty. Only a spell uses more than the first. */
  targets: [Flier, ...Flier[]];
  inputs: Inputs;
  /** The place on the map at which an area is aimed, in feet. Without one, it is aimed at the targets. */
  spot: Flat | null;
  /** Sets `spot` from the next click on the map, or clears it if it is set. */
  pickSpot(): void;
  /** Turns to the spell form, filled in with these. */
  castByHand(inputs: Inputs): void;
  send(action: CombatAction): Promise<void>;
}

/** A button and the line under it. */
export interface AttackChoice {
  action?: Button;
  note: string;
  refused?: boolean;
}

export interface AttackForm {
  fieldRows: FormField[][];
  tools?: Button[];
  body?: Block;
  choices: AttackChoice[];
  /** Drawn on the map while the form is open. */
  preview?: CombatEvent[];
}

export function refusedChoice(refusal: Refusal, action?: Button): AttackChoice {
  const note = explain(refusal);
  return { action: action && { ...action, primary: false, disabled: note }, note, refused: true };
}

export const namesOf = (fliers: Flier[]): string => fliers.map(({ name }) => name).join(", ");

const modifierField = ({ modifier = "" }: Inputs): FormField => ({
  name: "modifier",
  label: t("SWV.prompt.modifier"),
  value: modifier,
  placeholder: "0",
  short: true,
});

const modifierIn = ({ modifier }: Inputs): number => wholeNumber(modifier, t("SWV.prompt.modifier"), 0);

/** "+5 (1d8+3 piercing, 1d6 fire)" */
function numbersOf(attacker: Flier, weapon: Weapon): string {
  const multiplier = multiplierOf(attacker, weapon);
  const parts = partsOf(weapon).map(({ formula: { dice, bonus }, type }, index) => {
    const multiplied = `${formatFormula({ dice, bonus: 0 })}×${multiplier}${bonus ? signed(bonus) : ""}`;
    const amount = index === 0 && multiplier > 1 ? multiplied : formatFormula({ dice, bonus });
    return type ? `${amount} ${damageName(type)}` : amount;
  });
  const dice = (weapon.attackDice ?? []).map((sides) => `${sides < 0 ? "-" : "+"}1d${Math.abs(sides)}`).join("");
  return `${signed(weapon.attack)}${dice} (${parts.join(", ") || t("SWV.combat.window.noDamage")})`;
}

export function weaponForm({ scene, fight, attacker, targets: [target], inputs, send }: AttackContext): AttackForm {
  if (attacker.weapons.length === 0) throw new Refusal("noWeapons", { name: attacker.name });
  const choiceOf = (weapon: Weapon, label: string, single: boolean): AttackChoice => {
    const action: Button = {
      label,
      icon: weapon.kind === "melee" ? "gavel" : weapon.kind === "missile" ? "location-arrow" : "meteor",
      run: (typed) =>
        send({
          type: "attack",
          attacker: attacker.id,
          target: target.id,
          weapon: weapon.id,
          single,
          modifier: modifierIn(typed),
          mode: modeIn(typed),
        }),
    };
    const engagement = orRefusal(() => engage(fight, attacker, target, weapon));
    if (engagement instanceof Refusal) return refusedChoice(engagement, action);
    const direction = directionOf(engagement.from, engagement.target);
    const swings = new Set((single ? [{ weapon }] : routineOf(attacker, weapon)).map((swing) => swing.weapon));
    const values = {
      numbers: [...swings].map((one) => numbersOf(attacker, one)).join(", "),
      from: t(isAirborne(fight.sky, target) ? `SWV.combat.from.${direction}` : "SWV.combat.window.onGround"),
      how: distanceText(engagement, scaleOf(scene)),
    };
    const note = t("SWV.combat.window.verdict", values);
    if (weapon.kind !== "catapult") return { action, note };
    const shot = { attacker, target, weapon, ...aimCatapult(fight.sky, attacker, target, weapon) };
    const names = namesOf(caughtInArc(fight, shot).map((caught) => caught.target));
    return { action, note: `${note}. ${t("SWV.combat.window.catches", { names })}` };
  };

  const once = inputs.single === "on";
  const offered = attacker.weapons
    .toSorted((one, other) => Number(!!one.stowed) - Number(!!other.stowed))
    .map((weapon) => {
      const name = once ? weaponName(attacker, weapon) : routineName(attacker, weapon);
      return choiceOf(weapon, weapon.stowed ? t("SWV.combat.window.stowed", { weapon: name }) : name, once);
    });
  // Each claw of a routine gives the same button, as do two daggers that are alike.
  const choices = [...new Map(offered.map((choice) => [`${choice.action?.label} ${choice.note}`, choice])).values()];
  choices.sort((one, other) => Number(one.refused ?? false) - Number(other.refused ?? false));
  const [first] = choices;
  if (first?.action && !first.refused) first.action.primary = true;

  const several = attacker.weapons.some((weapon) => routineOf(attacker, weapon).length > 1);
  const single: FormField[] = several ? [{ name: "single", label: t("SWV.combat.window.once"), value: once }] : [];
  const preview = attacker.weapons.flatMap((weapon): CombatEvent[] => {
    const shot = weapon.kind === "catapult" && orRefusal(() => aimCatapult(fight.sky, attacker, target, weapon));
    return shot && !(shot instanceof Refusal) ? [{ type: "shot", who: attacker.id, weapon: weapon.name, ...shot }] : [];
  });
  return { fieldRows: [[modifierField(inputs), ...advantageFields(inputs.mode), ...single]], choices, preview };
}

export function bombForm({ scene, fight, attacker, targets: [target], inputs, send }: AttackContext): AttackForm {
  const bombs = attacker.bombs.filter(({ quantity }) => quantity > 0);
  const bomb = required(bombs.find(({ id }) => id === inputs.bomb) ?? bombs[0], "noBombs", { name: attacker.name });
  const options = bombs.map(({ id, name, quantity }) => ({
    value: id,
    label: t("SWV.combat.window.bombs", { bomb: name, quantity }),
  }));
  const fieldRows = [
    [{ name: "bomb", label: t("SWV.combat.window.bomb"), value: bomb.id, options }, modifierField(inputs)],
    advantageFields(inputs.mode),
  ];
  const from = orRefusal(() => releasePoint(fight, attacker, target));
  if (from instanceof Refusal) return { fieldRows, choices: [refusedChoice(from)] };

  const ridden = carrierOf(fight, target).riders.length > 0;
  const open = openLocations(fight.tables, "above", ridden);
  const drop = (part: Location): Promise<void> =>
    send({
      type: "bomb",
      attacker: attacker.id,
      target: target.id,
      bomb: bomb.id,
      part,
      modifier: modifierIn(inputs),
      mode: modeIn(inputs),
    });
  const values = {
    damage: `${formatFormula(bomb.damage)} ${damageName(bomb.damageType ?? "")}`.trim(),
    height: formatLength(Math.round(from.z - target.position.z), scaleOf(scene)),
  };
  const below = thoseBelow(fight, target, carrierOf(fight, attacker));
  const danger = below.length > 0 ? [t("SWV.combat.window.endangers", { names: namesOf(below) })] : [];
  const note = [t("SWV.combat.window.aboveTarget", values), ...danger].join(" ");
  const preview = below
    .slice(0, 1)
    .map(({ id }): CombatEvent => ({ type: "bombFalls", who: target.id, at: target.position, first: id }));
  if (isAirborne(fight.sky, target)) {
    return {
      fieldRows,
      preview,
      body: locationPicker({
        target: carrierOf(fight, target).id,
        rider: ridden ? victimAt(fight, target, "rider").id : undefined,
        open,
        pick: drop,
      }),
      choices: [{ note: `${note} ${t("SWV.combat.window.pickPart")}` }],
    };
  }
  const part =
    target.mount !== null && open.includes("rider")
      ? "rider"
      : (open.findLast((location) => location !== "rider") ?? "body");
  return {
    fieldRows,
    preview,
    choices: [
      { note, action: { label: t("SWV.combat.window.drop"), icon: "bomb", primary: true, run: () => drop(part) } },
    ],
  };
}
