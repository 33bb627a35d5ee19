// V29: what Charms add to a roll or a leap, and what they cost.
import type { Charm, VinesPool } from "../creature";
import { sum } from "../lists";
import { Refusal, required } from "../refusal";
import { boosted, NO_BOOST, type Boost, type Pool } from "./pools";
import type { Player } from "./state";

/** What paying for a Charm needs to know. A sheet outside any match can supply it too. */
export type CharmUser = Pick<Player, "name" | "pools" | "charms" | "motes" | "willpower" | "leapBonus">;

/** A Charm as it was used: what it added, and for how many motes. */
export interface CharmUse extends Pick<Charm, "name" | "buys"> {
  gain: number;
  motes: number;
}

/** How much of a cap each point of a Charm's gain takes up. */
const weightOf = ({ buys }: Pick<Charm, "buys">): number => (buys === "successes" ? 2 : 1);

export const helps = (charm: Charm, pool: VinesPool): boolean => charm.buys !== "leap" && charm.pools.includes(pool);

/** How often a Charm can be used with so much room under its cap and so many motes. */
const timesWithin = (charm: Charm, room: number, motes: number): number =>
  Math.max(0, Math.floor(Math.min(room / (charm.gives * weightOf(charm)), charm.cost ? motes / charm.cost : Infinity)));

/** How often a Charm can be used on one roll of a pool, if no other is. */
export const mostUses = (user: CharmUser, charm: Charm, pool: VinesPool, motes = user.motes): number =>
  helps(charm, pool) ? timesWithin(charm, charm.cap ?? user.pools[pool], motes) : 0;

const timesIn = ({ charms = {} }: Boost, { name }: Charm): number =>
  Object.hasOwn(charms, name) ? (charms[name] ?? 0) : 0;

/**
 * The part of a boost's Charms that helps this pool, fits the caps and can be paid for. Only that part is charged.
 * Charms do not stack past their caps: together they add no more than the highest of them allows.
 */
export function usesOn(user: CharmUser, pool: VinesPool, boost?: Boost | null): CharmUse[] {
  if (!boost?.charms) return [];
  const capOf = (charm: Charm): number => charm.cap ?? user.pools[pool];
  const chosen = user.charms.filter((charm) => helps(charm, pool) && timesIn(boost, charm) > 0);
  let [added, motes] = [0, user.motes];
  return chosen
    .sort((a, b) => capOf(a) - capOf(b))
    .flatMap((charm) => {
      const times = Math.min(timesIn(boost, charm), timesWithin(charm, capOf(charm) - added, motes));
      const use = { name: charm.name, buys: charm.buys, gain: times * charm.gives, motes: times * charm.cost };
      added += use.gain * weightOf(charm);
      motes -= use.motes;
      return times > 0 ? [use] : [];
    });
}

export const motesOf = (uses: CharmUse[]): number => sum(uses.map(({ motes }) => motes));

/** A roll of so many `dice` from a pool, with all that a boost adds to it. */
export function poolWith(user: CharmUser, pool: VinesPool, dice: number, boost?: Boost): Pool {
  const total = boosted(dice, boost);
  if (!boost?.charms) return total;
  for (const { buys, gain } of usesOn(user, pool, boost)) total[buys === "dice" ? "dice" : "automatic"] += gain;
  return total;
}

/** The motes that a boost would cost if all its Charms helped the roll. */
export const priceOf = (user: CharmUser, boost: Boost): number =>
  sum(user.charms.map((charm) => charm.cost * timesIn(boost, charm)));

function charmNamed({ name, charms }: CharmUser, charm: string): Charm {
  const known = charms.find((one) => one.name === charm);
  return required(known, "vinesNoSuchCharm", { name, charm });
}

function checkMotes({ name, motes }: CharmUser, price: number): void {
  if (price > motes) throw new Refusal("vinesTooFewMotes", { name, motes, price });
}

/** Refuses Charms that the player does not have, cannot pay for, or could not use so often on any roll. */
export function checkCharms(user: CharmUser, boost: Boost): void {
  for (const [name, times] of Object.entries(boost.charms ?? {})) {
    const charm = charmNamed(user, name);
    const most = Math.max(0, ...charm.pools.map((pool) => mostUses(user, charm, pool, Infinity)));
    if (times > most) throw new Refusal("vinesOverCap", { charm: name, most: most * charm.gives });
  }
  checkMotes(user, priceOf(user, boost));
}

/** Refuses the part of a boost that needs the GM's yes and has not had it (V8, V29). */
export function checkAllowed({ name, stunt = 0, allowed, willpower }: Player, boost: Boost): void {
  if (boost.stunt > stunt) throw new Refusal("vinesStuntNotAwarded");
  if (boost.charm + boost.specialty > (allowed?.dice ?? 0) || boost.automatic > (allowed?.successes ?? 0)) {
    throw new Refusal("vinesNotAllowed", { name });
  }
  if (boost.willpower && willpower < 1) throw new Refusal("vinesNoWillpower", { name });
}

/** Replaces `spent` and does not change it, since copies of a match share it. */
function pay(player: Player, motes: number, willpower: number): void {
  if (motes + willpower === 0) return;
  const { spent = { motes: 0, willpower: 0 } } = player;
  player.motes -= motes;
  player.willpower -= willpower;
  player.spent = { motes: spent.motes + motes, willpower: spent.willpower + willpower };
}

/** Takes the cost of a roll's boost, and uses up what the GM gave for it. */
export function payForBoost(player: Player, boost: Boost, uses: CharmUse[]): void {
  pay(player, motesOf(uses), Math.min(player.willpower, Number(boost.willpower)));
  if (boost.stunt) player.stunt = Math.max(0, (player.stunt ?? 0) - boost.stunt);
  player.allowed &&= {
    dice: Math.max(0, player.allowed.dice - boost.charm - boost.specialty),
    successes: Math.max(0, player.allowed.successes - boost.automatic),
  };
}

/** One more use of a Charm that lengthens a leap, or a Refusal. Its usual cap doubles the leap. */
export function leapUse(user: CharmUser, name: string): CharmUse {
  const charm = charmNamed(user, name);
  if (charm.buys !== "leap") throw new Refusal("vinesNotForLeaps", { charm: name });
  const most = charm.cap ?? user.pools.grab;
  const gain = Math.min(charm.gives, most - (user.leapBonus ?? 0));
  if (gain < 1) throw new Refusal("vinesOverCap", { charm: name, most });
  checkMotes(user, charm.cost);
  return { name, buys: "leap", gain, motes: charm.cost };
}

export function lengthenLeap(player: Player, name: string): CharmUse {
  const use = leapUse(player, name);
  pay(player, use.motes, 0);
  player.leapBonus = (player.leapBonus ?? 0) + use.gain;
  return use;
}

/** By a roll's purpose, the share of the motes that are left which the coach will spend on it. */
const SHARES: Record<string, number> = {
  shot: 1 / 3,
  saveShot: 1 / 4,
  interception: 1 / 8,
  strike: 1 / 8,
  carry: 1 / 8,
  tackle: 1 / 8,
  grabVine: 1 / 8,
  stun: 1 / 8,
  sap: 1 / 8,
  tipOff: 1 / 12,
};

/** The Charm that the coach uses on an NPC's roll: whichever adds most for what the roll is worth. */
export function coachBoost(player: Player, pool: VinesPool, purpose: string): Boost | null {
  if (player.charms.length === 0 || player.isPerson || player.standing.control !== "coach") return null;
  const budget = Math.ceil(player.motes * (SHARES[purpose] ?? 0));
  let best: Boost | null = null;
  let most = 0;
  for (const charm of player.charms) {
    const times = mostUses(player, charm, pool, budget);
    const worth = times * charm.gives * weightOf(charm);
    if (worth > most) [best, most] = [{ ...NO_BOOST, charms: { [charm.name]: times } }, worth];
  }
  return best;
}
