import type { Readable } from "../data/documents";
import { moduleTypeOf } from "../data/typeData";
import { Refusal } from "../rules/refusal";
import type { FollowAttack, Host } from "./host";
import { dcc } from "./systems/dcc";
import { dnd5e } from "./systems/dnd5e";
import { exaltedessence } from "./systems/exalted/essence";
import { exalted2e } from "./systems/exalted/second";
import { exaltedthird } from "./systems/exalted/third";
import { ose } from "./systems/ose";
import { otherSystem } from "./systems/other";
import { ownTypes } from "./systems/own";
import { pf2e } from "./systems/pf2e";
import { shadowdark } from "./systems/shadowdark";

const hosts = [dcc, ose, dnd5e, shadowdark, pf2e, exaltedthird, exaltedessence, exalted2e];

/** Adds an adapter. It takes the place of any earlier one for the same system. */
export function registerHost(host: Host): void {
  if (!Array.isArray(host?.systems) || typeof host.read !== "function") throw new Refusal("badHost");
  const values = host.coins?.map(({ value }) => value) ?? [1];
  const ordered = values.every((value, index) => Number.isInteger(value) && value > (values[index + 1] ?? 0));
  if (!ordered || values.at(-1) !== 1 || host.coins?.at(-1)?.rare) throw new Refusal("badHostCoins");
  hosts.unshift(host);
}

/** The adapter for this world's system. */
export const currentHost = (): Host => hosts.find(({ systems }) => systems.includes(game.system.id)) ?? otherSystem;

/** An adapter that was registered in place of ours, and that watches no attacks itself, leaves that to ours. */
export const watchHostAttacks = (follow: FollowAttack): void =>
  hosts.find((host) => host.watchAttacks && host.systems.includes(game.system.id))?.watchAttacks?.(follow);

export const hostOf = (actor: Readable): Host => (moduleTypeOf(actor) ? ownTypes : currentHost());

/** The sides of the die that the scorpion circle uses for initiative under this system (S8). */
export const defaultInitiativeDie = (): number => currentHost().initiativeDie ?? 6;
