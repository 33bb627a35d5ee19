import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { fixedId, idsOf, GallerySectionsSchema } from "../../module/content/catalogue";
import { GAMES } from "../../module/content/names";
import { isField } from "../../module/data/fields";
import { completeData } from "../../module/data/typeData";
import { STATS } from "../../module/data/stats";
import { TYPES } from "../../module/data/types";
import { TURN_CLASSES } from "../../module/rules/creature";
import { parseFormula } from "../../module/rules/dice/formula";
import { BLUE_POISON_DC, BLUE_SCORPION } from "../../module/rules/scorpion/circle";
import { LINE_UP } from "../../module/rules/vines/teams";
import { readSource } from "../../tools/build/files";
import { t } from "../../tools/packs/documents";

const shelves = GAMES.flatMap((game) =>
  v.parse(GallerySectionsSchema, JSON.parse(readSource("packs/gallery", `${game}.json`))),
);
const entries = shelves.flatMap((shelf) => shelf.entries);
const ofType = (type) => entries.filter((entry) => entry.type === type);
const pieces = entries.flatMap((entry) => [
  entry,
  ...(entry.members ?? []).map((member) => ({ ...member, type: entry.type })),
  ...entry.attacks.map((attack) => ({ ...attack, type: "aerialWeapon" })),
]);

/** The module would quietly put a default in place of a value that its field refuses. */
function expectReadable(fields, data, where) {
  for (const [key, value] of Object.entries(data)) {
    expect(fields[key], `${where}: ${key}`).toBeDefined();
    if (isField(fields[key])) expect(fields[key].read(value), `${where}: ${key}`).toBe(value);
    else expectReadable(fields[key], value, where);
  }
}

describe("the gallery's data", () => {
  it("has only values that the sheets accept", () => {
    for (const { type, data, name } of pieces) expectReadable(type === "person" ? STATS : TYPES[type], data, name);
  });

  it("names only art, gear and shelves that exist", () => {
    const pictures = JSON.parse(readSource("packs/art.json")).map(({ name }) => name);
    const gear = ["club", "aerialWeapon", "bomb", "vinesGear", "vinesCharm"].flatMap(ofType).map(({ id }) => id);
    expect(pictures).toEqual(expect.arrayContaining(pieces.map(({ art }) => art)));
    expect(gear).toEqual(expect.arrayContaining(pieces.flatMap((piece) => piece.gear)));
    for (const { shelf } of shelves) expect(t(`SWV.gallery.shelf.${shelf}`)).not.toBe("");
  });

  it("gives every document an id of its own, in the gallery and in a demonstration", () => {
    const ids = entries.flatMap((entry) => [...idsOf(entry, "gallery"), ...idsOf(entry, "demo")]);
    expect(new Set(ids).size).toBe(ids.length);
    for (const id of ids) expect(id).toMatch(/^[A-Za-z0-9]{16}$/);
    for (const { id } of entries) expect(fixedId("gallery", id)).not.toMatch(/^swvDemo/);
  });

  it("has the rules' own blue scorpion", () => {
    const blue = completeData("scorpion", ofType("scorpion")[0].data);
    const { ac, attack, initiative, hitDice, sting, poisonRounds } = blue;
    const dice = {
      hitDice: parseFormula(hitDice),
      sting: parseFormula(sting),
      poisonRounds: parseFormula(poisonRounds),
    };
    expect({ ac, attack, initiative, ...dice }).toEqual(BLUE_SCORPION);
    expect(blue.poisonDc).toBe(BLUE_POISON_DC);
  });

  it("has a dozen mounts, in every turn class", () => {
    expect(ofType("mount").length).toBeGreaterThanOrEqual(12);
    expect(new Set(ofType("mount").map(({ data }) => data.turnClass))).toEqual(new Set(TURN_CLASSES));
  });

  it("has two teams of six nomads, three archers, and five legal Vines teams", () => {
    expect(ofType("person").flatMap(({ members }) => members?.length ?? [])).toEqual([6, 6, 3]);
    const lineUps = ofType("vinesPlayer").map(({ members }) => members.map(({ data }) => data.role));
    expect(lineUps).toEqual(Array(5).fill(LINE_UP));
  });
});
