import type { ReadableActor } from "../data/documents";
import { isBlank, toNumber } from "../data/fields";
import type { Coin, Host, Stack } from "./host";
import { stored } from "./reading";

export interface Held extends Stack {
  count: number;
}

/** The coins that an actor holds, largest first. A blank count is none; one that makes no sense is set aside. */
export function purseOf(actor: ReadableActor, host: Host): { held: Held[]; unreadable: unknown[] } | null {
  const stacks = host.stacks?.(actor);
  if (!stacks) return null;
  const held: Held[] = [];
  const unreadable: unknown[] = [];
  for (const stack of stacks.toSorted((a, b) => b.coin.value - a.coin.value)) {
    const raw = stored(stack.item ?? actor, stack.path);
    const count = isBlank(raw) ? 0 : toNumber(raw);
    if (count >= 0) held.push({ ...stack, count });
    else unreadable.push(raw);
  }
  return { held, unreadable };
}

export const worth = (held: Held[]): number =>
  held.reduce((total, { coin, count }) => total + coin.value * Math.floor(count), 0);

/** An amount in the fewest common coins. */
export function inCoins(amount: number, coins: Coin[]): [Coin, number][] {
  let left = amount;
  return coins.flatMap((coin): [Coin, number][] => {
    const count = coin.rare ? 0 : Math.floor(left / coin.value);
    left -= count * coin.value;
    return count > 0 ? [[coin, count]] : [];
  });
}

/** Pays an amount that the stacks cover, and says what is left in each and how much change is due. */
export function pay(held: Held[], amount: number): { left: Held[]; change: number } {
  let owed = amount;
  const left = held.map((stack) => {
    const spent = Math.min(Math.floor(stack.count), Math.floor(owed / stack.coin.value));
    owed -= spent * stack.coin.value;
    return { ...stack, count: stack.count - spent };
  });
  // Every coin still held is now worth more than is owed, so the smallest is broken.
  const broken = owed > 0 ? left.findLast(({ count }) => count >= 1) : undefined;
  if (!broken) return { left, change: 0 };
  broken.count -= 1;
  return { left, change: broken.coin.value - owed };
}
