import * as v from "valibot";
import type { ReadableActor } from "../data/documents";
import { PowerDataSchema, readKeptPowers, type PowerData } from "../data/powers";
import { PROFILE_PATH, readProfile } from "../data/profile";
import type { Power } from "../rules/creature";
import { dice, parseFormula } from "../rules/dice/formula";
import { sum } from "../rules/lists";
import { clamp } from "../rules/numbers";
import type { UseCounter } from "./host";
import { hostOf } from "./registry";
import type { HostWrites } from "./writes";

/** One of an actor's powers, and where its uses are counted. */
export interface PowerSource {
  data: PowerData;
  /** "edited" is the GM's version of a power on the host's sheet. */
  origin: "sheet" | "edited" | "added";
  /** The first that has a use left is spent. Empty for a power that can be used at will. */
  counters: UseCounter[];
  /** Whether those are the host's own. */
  isCountedOnSheet: boolean;
  /** The rounds that it has waited to recharge. */
  waited: number;
}

const tallyPath = (key: string): string => `${PROFILE_PATH}.tallies.${key}`;

/** The powers on the host's sheet, less those that the GM has removed, and then the GM's own. */
export function readPowerSources(actor: ReadableActor): PowerSource[] {
  const { powers: kept, removed } = readKeptPowers(actor);
  const onSheet = hostOf(actor).powers?.(actor) ?? [];
  if (kept.length + onSheet.length === 0) return [];
  const { tallies } = readProfile(actor);

  function sourceOf(data: PowerData, origin: PowerSource["origin"], counters?: UseCounter[]): PowerSource {
    const key = `spent-${data.id}`;
    const max = data.uses ?? (data.recharge ? 1 : 0);
    const own = max > 0 ? [{ path: tallyPath(key), max, left: clamp(max - (tallies[key] ?? 0), 0, max) }] : [];
    const waited = Math.max(0, tallies[`waited-${data.id}`] ?? 0);
    return { data, origin, counters: counters ?? own, isCountedOnSheet: counters !== undefined, waited };
  }

  const hosts = onSheet.flatMap(({ counters, ...raw }) => {
    const edited = kept.find(({ id }) => id === raw.id);
    if (edited) return sourceOf(edited, "edited", counters);
    const read = v.safeParse(PowerDataSchema, raw);
    return read.success && !removed.includes(raw.id) ? sourceOf(read.output, "sheet", counters) : [];
  });
  const added = kept.filter(({ id }) => !onSheet.some((power) => power.id === id));
  return [...hosts, ...added.map((data) => sourceOf(data, "added"))];
}

/** `hp` is what its owner has left. */
export function powerFrom({ data, counters, waited }: PowerSource, hp: number): Power {
  const { damage, recharge } = data;
  const total = (key: "left" | "max"): number => sum(counters.map((counter) => counter[key]));
  return {
    ...data,
    damage: damage === "hp" ? dice(0, 0, Math.max(0, hp)) : damage === null ? null : parseFormula(damage),
    uses: counters.length > 0 ? { left: total("left"), max: total("max") } : null,
    recharge: recharge && "rounds" in recharge ? { ...recharge, waited } : recharge,
  };
}

export interface PowerChange {
  id: string;
  /** Uses spent. A negative number gives some back. */
  spent: number;
  /** The rounds that it has now waited. */
  waited: number;
}

/** Works out the changes to an actor's sheet that spend its powers or give them back, without making them. */
export function planPowers(actor: ReadableActor, changes: PowerChange[]): Pick<HostWrites, "actor" | "items"> {
  const writes: Pick<HostWrites, "actor" | "items"> = { actor: {}, items: {} };
  const sources = readPowerSources(actor);
  for (const { id, spent, waited } of changes) {
    const source = sources.find(({ data }) => data.id === id);
    if (!source) continue;
    if (waited !== source.waited) writes.actor[tallyPath(`waited-${id}`)] = waited;
    let owed = spent;
    for (const { item, path, left, max, countsDown } of source.counters) {
      const now = clamp(left - owed, 0, Math.max(left, max));
      if (now === left) continue;
      owed -= left - now;
      const values = item ? (writes.items[item] ??= {}) : writes.actor;
      values[path] = countsDown ? now : max - now;
    }
  }
  return writes;
}
