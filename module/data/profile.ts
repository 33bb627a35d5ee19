import * as v from "valibot";
import { flagPath } from "../foundry/id";
import { TURN_CLASSES } from "../rules/creature";
import { Refusal } from "../rules/refusal";
import { getPath, type Readable } from "./documents";
import { formatOf, readObject, type Fault } from "./stored";

export const PROFILE_PATH = flagPath("profile");

/** The numbers that play changes. Where the host has no such number, the change is counted in the profile. */
export const TALLIES = ["hp", "wounds", "luck", "purse", "strength", "agility", "motes", "willpower"] as const;
export type ProfileTally = (typeof TALLIES)[number];

const ProfileSchema = v.object({
  version: v.optional(v.number()),
  /** The GM's own values, by stat. Null where one has been cleared. */
  overrides: v.optional(v.record(v.string(), v.unknown()), {}),
  /** Changes rather than totals, so that they stay right when the number beneath is a default or an override. */
  tallies: v.optional(v.record(v.string(), v.pipe(v.number(), v.safeInteger())), {}),
  /** A30. A speed of 0 is a grant that has ended, and 0 rounds is one without a limit. */
  granted: v.nullish(
    v.object({
      speed: v.nullish(v.pipe(v.number(), v.minValue(0)), 0),
      turnClass: v.nullish(v.picklist(TURN_CLASSES), "nimble"),
      rounds: v.nullish(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0),
    }),
  ),
  /** Under a host that refuses our types, the type that this ordinary document stands in for, and that type's data. */
  type: v.optional(v.string()),
  data: v.optional(v.record(v.string(), v.unknown())),
});

export type Profile = v.InferOutput<typeof ProfileSchema> & { fault: Fault | null };

const EMPTY: Profile = { ...v.parse(ProfileSchema, {}), fault: null };

/** The profile flag for a new document. */
export const newProfile = (contents: Partial<Pick<Profile, "overrides" | "type" | "data">>): object => ({
  version: formatOf("profile"),
  ...contents,
});

/** A profile with a fault reads as empty. */
export function readProfile(document: Readable): Profile {
  const stored = getPath(document, PROFILE_PATH);
  if (stored === undefined || stored === null) return EMPTY;
  const { data, fault } = readObject("profile", stored);
  if (fault) return { ...EMPTY, fault };
  const result = v.safeParse(ProfileSchema, data);
  return result.success ? { ...result.output, fault: null } : { ...EMPTY, fault: "damaged" };
}

export const refusalFor = ({ name }: Pick<Readable, "name">, fault: Fault): Refusal =>
  new Refusal(fault === "newer" ? "sheetNewer" : "sheetDamaged", { name });

export function refuseFault(document: Readable, fault: Fault | null): void {
  if (fault) throw refusalFor(document, fault);
}

/** Update data for paths within a profile. It refuses to write over one that it cannot read. */
export function profileUpdate<T>(document: Readable, changes: Record<string, T>): Record<string, T | number> {
  refuseFault(document, readProfile(document).fault);
  // The fields that are not written stay in their old format, and so must the version.
  const isNew = (getPath(document, PROFILE_PATH) ?? null) === null;
  const version = isNew ? formatOf("profile") : Number(getPath(document, `${PROFILE_PATH}.version`) ?? 1);
  const entries = Object.entries({ ...changes, version });
  return Object.fromEntries(entries.map(([path, value]) => [`${PROFILE_PATH}.${path}`, value]));
}
