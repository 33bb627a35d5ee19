import { dataPath, faultIn } from "../../../data/typeData";
import { explain } from "../../../foundry/errors";
import { notify } from "../../../foundry/notifications";
import { findActor, findToken } from "../../../foundry/tokens";
import { naturalOf, type Effect } from "../../../referee/effects";
import type { CombatEvent } from "../../../rules/aerial/combat/events";
import { unhealed } from "../../../rules/aerial/combat/injuries";
import type { Flier, Fliers } from "../../../rules/aerial/sky/flier";
import type { Power } from "../../../rules/creature";
import { injuriesUpdate, readInjuries } from "../world/storedData";
import { combatEventsIn, isHostRoll } from "./combatReport";

/** What a step has done to the sheets: HP, Luck, broken bones, injuries, bombs and powers. */
export function combatEffects(before: Fliers, after: Fliers, events: { type: string }[]): Effect[] {
  const bones = combatEventsIn(events).flatMap((event): Effect[] => {
    if (event.type !== "brokenBones") return [];
    const strength = event.strength.value;
    return [
      {
        type: "harm",
        who: sheetOf(after[event.who] ?? { id: event.who }),
        harm: { strength, agility: event.bones - strength },
      },
    ];
  });
  const changes = Object.values(after).flatMap((flier) => {
    const old = before[flier.id];
    return old ? changesTo(old, flier) : [];
  });
  // Tokens of one linked actor share its powers, which are spent once.
  const sheets = new Map(
    Object.values(after)
      .filter(({ powers }) => powers)
      .map((flier) => [flier.actor ?? flier.id, flier]),
  );
  const powers = [...sheets.values()].flatMap((flier) => powerEffects(before[flier.id]?.powers ?? [], flier));
  return [...changes, ...powers, ...bones, ...combatEventsIn(events).flatMap(naturalIn)];
}

const sheetOf = ({ id, actor }: Pick<Flier, "id" | "actor">): string => (findToken(id) ? id : (actor ?? id));

const waitOf = ({ recharge }: Power): number => (recharge && "waited" in recharge ? recharge.waited : 0);

function powerEffects(before: Power[], flier: Flier): Effect[] {
  const changes = (flier.powers ?? []).flatMap((power) => {
    const old = before.find(({ id }) => id === power.id) ?? power;
    const spent = (old.uses?.left ?? 0) - (power.uses?.left ?? 0);
    return spent !== 0 || waitOf(old) !== waitOf(power) ? { id: power.id, spent, waited: waitOf(power) } : [];
  });
  if (changes.length === 0) return [];
  const who = sheetOf(flier);
  const actor = findActor(who);
  const fault = actor && faultIn(actor);
  if (fault) notify("error", explain(fault));
  return fault ? [] : [{ type: "powers", who, changes }];
}

function naturalIn(event: CombatEvent): Effect[] {
  if (event.type === "bombing") return naturalOf(event.who, event.check);
  if (event.type !== "attack" || isHostRoll(event)) return [];
  return event.outcome === "crit"
    ? [{ type: "natural", who: event.who, result: "crit" }]
    : naturalOf(event.who, event.check);
}

function changesTo(old: Flier, flier: Flier): Effect[] {
  const who = sheetOf(flier);
  const effects: Effect[] = [];
  const held = ({ hp, tempHp = 0 }: Flier): number => hp + tempHp;
  const harm = { damage: held(old) - held(flier), luck: (old.luck ?? 0) - (flier.luck ?? 0) };
  if (harm.damage || harm.luck) effects.push({ type: "harm", who, harm });

  const actor = findActor(who);
  const injured = JSON.stringify(old.injuries) !== JSON.stringify(flier.injuries);
  const fault = injured && actor && readInjuries(actor).fault;
  if (fault) notify("error", explain(fault));
  else if (injured) {
    effects.push({ type: "set", who, on: "actor", values: injuriesUpdate(unhealed(flier.injuries, flier)) });
  }
  for (const [index, { id, quantity }] of flier.bombs.entries()) {
    const item = quantity !== old.bombs[index]?.quantity && actor?.items.get(id);
    const unreadable = item && faultIn(item);
    if (unreadable) notify("error", explain(unreadable));
    else if (item) effects.push({ type: "set", who, on: id, values: { [`${dataPath(item)}.quantity`]: quantity } });
  }
  return effects;
}
