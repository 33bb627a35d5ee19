import * as v from "valibot";
import { SPELL_SAVES } from "../rules/creature";
import { flagPath } from "../foundry/id";
import { orRefusal } from "../rules/orRefusal";
import { Refusal } from "../rules/refusal";
import { getPath, type Readable } from "./documents";
import { formula, tryRead } from "./fields";
import { decode, encode } from "./stored";

export const POWER_LIMITS = { feet: 10_000, dc: 1000, uses: 1000, rounds: 1000, nameLength: 100 } as const;

const whole = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));
const Feet = v.pipe(v.number(), v.gtValue(0), v.maxValue(POWER_LIMITS.feet));
const Dice = v.pipe(
  v.string(),
  v.check((text) => tryRead(formula(""), text) !== undefined),
);

/** A power as it is stored, as the gallery lists it, and as an adapter gives it. `Power` says what each field means. */
export const PowerDataSchema = v.object({
  /** It becomes part of a path. */
  id: v.pipe(v.string(), v.regex(/^[\w-]+$/)),
  name: v.pipe(v.string(), v.nonEmpty(), v.maxLength(POWER_LIMITS.nameLength)),
  kind: v.picklist(["spell", "breath"]),
  area: v.nullish(v.object({ shape: v.picklist(["cone", "line", "sphere"]), length: Feet, width: Feet }), null),
  range: v.nullish(Feet, null),
  /** A formula, or "hp" for as much as its owner has hit points left. */
  damage: v.nullish(v.union([v.literal("hp"), Dice]), null),
  damageType: v.nullish(v.string(), null),
  save: v.nullish(v.object({ kind: v.picklist(SPELL_SAVES), dc: whole(POWER_LIMITS.dc), halves: v.boolean() }), null),
  disables: v.nullish(v.picklist(["sleep", "paralysis"]), null),
  uses: v.nullish(whole(POWER_LIMITS.uses), null),
  recharge: v.nullish(v.union([v.object({ roll: whole(6) }), v.object({ rounds: whole(POWER_LIMITS.rounds) })]), null),
});
export type PowerData = v.InferOutput<typeof PowerDataSchema>;
export type PowerInput = v.InferInput<typeof PowerDataSchema>;

const KeptPowersSchema = v.object({
  /** One with the id of a power on the host's sheet stands in for it. */
  powers: v.array(PowerDataSchema),
  /** The ids of the powers on the host's sheet that the GM has removed. */
  removed: v.array(v.string()),
});
export type KeptPowers = v.InferOutput<typeof KeptPowersSchema>;

const POWERS_PATH = flagPath("powers");

/** The GM's own powers for an actor, and changes to the host's. Refuses if what is stored is damaged or newer. */
export function keptPowers(actor: Readable): KeptPowers {
  const text = getPath(actor, POWERS_PATH);
  return text ? decode("powers", KeptPowersSchema, text, actor.name) : { powers: [], removed: [] };
}

/** Powers that cannot be read count as none, so that the actor can still play. The list of its powers says why. */
export function readKeptPowers(actor: Readable): KeptPowers {
  const kept = orRefusal(() => keptPowers(actor));
  return kept instanceof Refusal ? { powers: [], removed: [] } : kept;
}

export const powersUpdate = (kept: KeptPowers): Record<string, string> => ({ [POWERS_PATH]: encode("powers", kept) });
