import * as v from "valibot";
import { afterEach, describe, expect, it } from "vitest";
import { faultIn, getTypeData } from "../module/data/typeData";
import { PROFILE_PATH, profileUpdate, readProfile } from "../module/data/profile";
import { decode, encode, type Migration, MIGRATIONS } from "../module/data/stored";
import { readSource } from "../tools/build/files";
import { actorOf, ourDocument, profile } from "./support/actors";

const shipped = Object.fromEntries(Object.entries(MIGRATIONS).map(([kind, { length }]) => [kind, length]));
afterEach(() => Object.entries(MIGRATIONS).forEach(([kind, steps]) => (steps.length = shipped[kind])));

/** Adds a migration for one test. */
const later = (kind: keyof typeof MIGRATIONS, step: Migration) => (MIGRATIONS[kind] as Migration[]).push(step);

describe("data that is stored as text", () => {
  const read = (text: unknown) => decode("offer", v.object({ yards: v.number() }), text, "here");

  it("goes through just the migrations that are later than its format, in order", () => {
    const oldest = encode("offer", { inches: 72 });
    later("offer", ({ inches }) => ({ feet: Number(inches) / 12 }));
    const older = encode("offer", { feet: 9 });
    later("offer", ({ feet }) => ({ yards: Number(feet) / 3 }));
    expect([oldest, older, encode("offer", { yards: 4 })].map(read)).toEqual([
      { yards: 2 },
      { yards: 3 },
      { yards: 4 },
    ]);
  });

  it.each([
    ["", "*"],
    ['{"yards":', "*"],
    [{ yards: 1, format: 1 }, "*"],
    ['{"yards":1}', "format"],
    ['{"yards":1,"format":0}', "format"],
    ['{"yards":1,"format":1.5}', "format"],
    ['{"yards":"far","format":1}', "yards"],
  ])("is damaged if it is %j", (text, field) => {
    expect(() => read(text)).toThrow(
      expect.objectContaining({ reason: "damagedData", data: { where: "here", field } }),
    );
  });

  it("is newer whatever else it holds, and damaged if a migration cannot take it", () => {
    expect(() => read('{"format":99}')).toThrow("newerData");
    const old = encode("offer", {});
    later("offer", ({ lengths }) => ({ yards: (lengths as number[]).length }));
    expect(() => read(old)).toThrow("damagedData");
  });
});

describe("a profile and a type's data", () => {
  it("are migrated as they are read, and a write of one field leaves the version as it was", () => {
    const actor = actorOf({}, profile({ overrides: { armour: "17" } }));
    later("profile", ({ overrides }) => ({ overrides: { ac: overrides.armour, ...overrides } }));
    later("typeData", (data) => ({ poisonDc: data.venom, ...data }));
    expect(readProfile(actor).overrides.ac).toBe("17");
    expect(getTypeData(ourDocument("scorpion", { venom: 19 }), "scorpion").poisonDc).toBe(19);
    expect(profileUpdate(actor, {})).toEqual({ [`${PROFILE_PATH}.version`]: 1 });
    expect(profileUpdate(actorOf({}), {})).toEqual({ [`${PROFILE_PATH}.version`]: MIGRATIONS.profile.length + 1 });
  });

  it.each([
    [99, "sheetNewer"],
    ["one", "sheetDamaged"],
    [0, "sheetDamaged"],
  ])("with the version %j are refused", (version, reason) => {
    expect(faultIn(ourDocument("mount", { version }))?.reason).toBe(reason);
    expect(() => profileUpdate(actorOf({}, profile({ version })), {})).toThrow(reason);
  });
});

it("documents where every kind is kept", () => {
  const page = readSource("docs/stored-data.md");
  expect(Object.keys(MIGRATIONS).filter((kind) => !page.includes(`| \`${kind}\``))).toEqual([]);
});
