import { getPath, members, type ReadableActor } from "../data/documents";
import { toNumber } from "../data/fields";
import { PROFILE_PATH, profileUpdate, refuseFault, type ProfileTally } from "../data/profile";
import type { Stat } from "../data/stats";
import { dataFault } from "../data/typeData";
import { clamp } from "../rules/numbers";
import { Refusal } from "../rules/refusal";
import { lethalAsDamage, levelsAsHp } from "./conversions";
import type { Coin, HarmPaths, Host } from "./host";
import { inCoins, pay, purseOf } from "./purse";
import { GOLD_SILVER_COPPER, stored, usableMax } from "./reading";
import { currentHost, hostOf } from "./registry";
import { readStatSources, type StatSources } from "./statSources";

export interface Harm {
  /** Hit points lost, or lethal health levels. Negative heals. */
  damage?: number;
  /** Health levels lost in Vines. Negative heals. */
  bashing?: number;
  lethal?: number;
  /** Points lost. */
  luck?: number;
  strength?: number;
  agility?: number;
  /** Points spent. Negative gives them back, up to the sheet's maximum. */
  motes?: number;
  willpower?: number;
  /** In the smallest coin: positive is paid to the actor, negative by it. */
  coins?: number;
}

/** New numbers at dotted paths: on the actor, and on its items by id. */
export interface HostWrites {
  actor: Record<string, number>;
  items: Record<string, Record<string, number>>;
  newItems: object[];
}

/** Gathers the writes for one actor, each building on those before it. */
class Plan {
  readonly writes: HostWrites = { actor: {}, items: {}, newItems: [] };
  readonly #actor: ReadableActor;
  readonly #host: Host;
  readonly #paths: HarmPaths;
  readonly #sources: StatSources;
  #wounds: number;

  constructor(actor: ReadableActor) {
    this.#actor = actor;
    this.#host = hostOf(actor);
    this.#paths = this.#host.paths?.(actor) ?? {};
    this.#sources = readStatSources(actor);
    this.#wounds = this.#sources.stats.wounds;
  }

  damage(amount: number): void {
    const { stats, origins } = this.#sources;
    if (origins.hp === "converted") return this.wound(amount, "lethal");

    const path = this.#onSheet("hp") ? this.#paths.hp : undefined;
    const temp = path && this.#paths.tempHp;
    const absorbed = temp && amount > 0 ? Math.min(amount, this.#number(temp) || 0) : 0;
    if (temp) this.#add(temp, -absorbed);

    const lowest = path && this.#host.negativeHp ? -Infinity : Math.min(0, stats.hp);
    const hp = Math.min(Math.max(stats.hp, stats.maxHp), Math.max(lowest, stats.hp - amount + absorbed));
    // Fifth Edition shows no more than a lowered maximum but stores the higher figure, which would soak up the damage.
    const unseen = path && hp < stats.hp && stats.hp === stats.maxHp ? Math.max(0, this.#number(path) - stats.hp) : 0;
    this.#change("hp", path, hp - stats.hp - (unseen || 0));
  }

  wound(levels: number, kind: "bashing" | "lethal"): void {
    const room = Math.max(0, levelsAsHp(this.#sources.stats.healthLevels) - this.#wounds);
    let change = Math.min(room, Math.max(-this.#wounds, levels));
    this.#wounds += change;

    const path = this.#onSheet("wounds") ? this.#paths[kind] : undefined;
    if (!path || change > 0) return this.#change("wounds", path, change);
    // Healing lethal damage goes on to bashing, but never the other way, and aggravated damage is left alone.
    for (const healed of [path, this.#paths.bashing ?? path]) {
      const part = Math.max(change, -this.#number(healed) || 0);
      this.#add(healed, part);
      change -= part;
    }
  }

  burnLuck(points: number): void {
    const { luck } = this.#sources.stats;
    if (luck === null) return;
    this.#change("luck", this.#onSheet("luck") ? this.#paths.luck : undefined, -Math.min(points, luck));
  }

  spend(reserve: "motes" | "willpower", points: number): void {
    const { stats } = this.#sources;
    const missing = stats[reserve === "motes" ? "maxMotes" : "maxWillpower"] - stats[reserve];
    let change = clamp(-points, -stats[reserve], Math.max(0, missing));
    // An actor made before its type had these fields shows their defaults, and stores no number to take them from.
    const isStored = (path: string): boolean => this.#onSheet(reserve) && !Number.isNaN(this.#number(path));
    const paths = [this.#paths[reserve] ?? []].flat().filter(isStored);
    if (paths.length === 0) return this.#change(reserve, undefined, change);
    for (const path of paths) {
      const now = this.#number(path);
      const most = path.endsWith(".value") ? usableMax(getPath(this.#actor, path.replace(/\.value$/, ""))) : undefined;
      const part = clamp(change, -now, Math.max(0, (most ?? Infinity) - now));
      this.#add(path, part);
      change -= part;
    }
  }

  loseAbility(ability: "strength" | "agility", points: number): void {
    const paths = this.#paths[ability]?.filter((path) => this.#number(path) > 0) ?? [];
    if (paths.length === 0) this.#change(ability, undefined, -points);
    for (const path of paths) this.#add(path, -Math.min(points, this.#number(path) - 1));
  }

  exchange(amount: number): void {
    const purse = this.#sources.stats.purse ?? 0;
    if (purse + amount < 0) throw new Refusal("purseTooLight", { name: this.#actor.name });
    // Once the profile has counted coins it goes on doing so, or the two would drift apart.
    const held = this.#onSheet("purse") && !this.#sources.tallies.purse ? purseOf(this.#actor, this.#host)?.held : null;
    if (!held) return this.#change("purse", undefined, amount);

    const { left, change } =
      amount < 0 ? pay(held, -amount) : { left: held.map((stack) => ({ ...stack })), change: amount };
    const coins = (this.#host.coins ?? []).filter(
      ({ id }) => this.#host.mint || left.some(({ coin }) => coin.id === id),
    );
    const paid = inCoins(change, coins);
    if (paid.reduce((total, [{ value }, count]) => total + value * count, 0) !== change) {
      throw new Refusal("purseUnreadable", { name: this.#actor.name });
    }
    for (const [coin, count] of paid) {
      const stack = left.find((candidate) => candidate.coin.id === coin.id);
      if (stack) stack.count += count;
      else if (this.#host.mint) this.writes.newItems.push(this.#host.mint(coin, count));
    }
    left.forEach(({ item, path, count }, index) => {
      if (count === held[index]?.count) return;
      if (item) this.writes.items[item.id ?? ""] = { ...this.writes.items[item.id ?? ""], [path]: count };
      else this.writes.actor[path] = count;
    });
  }

  #onSheet(stat: Stat): boolean {
    return ["sheet", "guessed"].includes(this.#sources.origins[stat]);
  }

  #number(path: string): number {
    return this.writes.actor[path] ?? toNumber(stored(this.#actor, path));
  }

  #add(path: string, change: number): void {
    if (change !== 0) this.writes.actor[path] = (this.#number(path) || 0) + change;
  }

  /** Changes the number at a path or, with none, the profile's tally. */
  #change(tally: ProfileTally, path: string | undefined, change: number): void {
    if (path) return this.#add(path, change);
    if (change === 0) return;
    Object.assign(this.writes.actor, profileUpdate(this.#actor, {}));
    this.#add(`${PROFILE_PATH}.tallies.${tally}`, change);
  }
}

/** The temporary HP that `planHarm` would take damage from first. */
export function tempHpOf(actor: ReadableActor): number {
  const path = hostOf(actor).paths?.(actor).tempHp;
  const temp = (path && toNumber(stored(actor, path))) || 0;
  return temp > 0 && readStatSources(actor).origins.hp === "sheet" ? temp : 0;
}

/** V10, V33: what a Vines match's wounds do to a sheet. One without health levels loses HP, down to 0, for the lethal ones. */
export function harmOfWounds(actor: ReadableActor, { bashing, lethal }: { bashing: number; lethal: number }): Harm {
  const { stats, origins } = readStatSources(actor);
  if (origins.wounds === "sheet" || origins.hp === "converted") return { bashing, lethal };
  return { damage: Math.min(lethalAsDamage(lethal, stats), Math.max(0, stats.hp) + tempHpOf(actor)) };
}

/** Works out the changes that some harm makes to an actor's sheet, by the host's own rules, without making them. */
export function planHarm(actor: ReadableActor, harm: Harm): HostWrites {
  const odd = Object.values(harm).find((amount) => amount !== undefined && !Number.isSafeInteger(amount));
  if (odd !== undefined) throw new Refusal("notWhole", { value: String(odd) });
  refuseFault(actor, dataFault(actor));

  const plan = new Plan(actor);
  if (harm.damage) plan.damage(harm.damage);
  if (harm.lethal) plan.wound(harm.lethal, "lethal");
  if (harm.bashing) plan.wound(harm.bashing, "bashing");
  if (harm.luck) plan.burnLuck(harm.luck);
  if (harm.motes) plan.spend("motes", harm.motes);
  if (harm.willpower) plan.spend("willpower", harm.willpower);
  if (harm.strength) plan.loseAbility("strength", harm.strength);
  if (harm.agility) plan.loseAbility("agility", harm.agility);
  if (harm.coins) plan.exchange(harm.coins);
  return plan.writes;
}

/** The host's id for being unconscious, if it has one. */
export function unconsciousId(): string | null {
  const id = currentHost().unconscious ?? "unconscious";
  // The list is a plain object under some systems on V14.
  return members(CONFIG.statusEffects).some((effect) => getPath(effect, "id") === id) ? id : null;
}

export const hasStatus = (actor: Actor, id: string): boolean =>
  currentHost().hasStatus?.(actor, id) ?? actor.statuses.has(id);

export function isUnconscious(actor: Actor): boolean {
  const id = unconsciousId();
  return id !== null && hasStatus(actor, id);
}

/** The host's coins, largest first. */
export const coinage = (): Coin[] => currentHost().coins ?? GOLD_SILVER_COPPER;
