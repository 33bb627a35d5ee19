import * as fc from "fast-check";
import { expect, it } from "vitest";
import { packChanges, partsIn } from "../../module/referee/packs";
import { joinText, keysIn, splitText } from "../../module/referee/textParts";

const ledger = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    backer: `Actor.${(id * 7919).toString(36)}`,
    stake: id % 97,
    odds: [3, 2],
  }));

it("joins any text as it was split", async () => {
  const property = fc.property(fc.array(fc.jsonValue(), { size: "large" }), (values) => {
    const text = JSON.stringify({ values });
    const { stored, parts } = splitText(text);
    expect(joinText(stored, parts)).toBe(text);
  });
  await fc.assert(property, { numRuns: 30 });
});

it("sends little of a long text in which one thing has changed", () => {
  const [before, after] = [ledger(2000), ledger(2000).toSpliced(700, 0, { id: "new" })].map((bets) =>
    splitText(JSON.stringify({ bets })),
  );
  const sent = Object.entries(after.parts).filter(([key]) => !(key in before.parts));
  expect(Object.values(after.parts).join("").length).toBeGreaterThan(100_000);
  expect(JSON.stringify([after.stored, sent]).length).toBeLessThan(6000);
});

it("gives nothing if a part is missing", () => {
  const { stored, parts } = splitText(JSON.stringify(ledger(100)));
  expect(joinText(stored, Object.fromEntries(Object.entries(parts).slice(1)))).toBeUndefined();
});

it("keeps the parts of a growing text and of the one before in a few packs, and sends little each time", () => {
  let [packs, before] = [{}, { stored: "", text: "" }];
  for (let count = 300; count < 400; count++) {
    const text = JSON.stringify({ count, bets: ledger(count * 3), name: "שלום\n🦂 \ud800" });
    const { stored, parts } = splitText(text);
    const { added, dropped } = packChanges(packs, new Set(keysIn(before.stored, partsIn(packs))), parts);
    packs = Object.fromEntries(Object.entries({ ...packs, ...added }).filter(([key]) => !dropped.includes(key)));
    expect([stored, before.stored].map((list) => joinText(list, partsIn(packs)))).toEqual([text, before.text]);
    expect(Object.keys(packs).length).toBeLessThanOrEqual(20);
    if (before.text) expect(JSON.stringify([stored, added]).length).toBeLessThan(4000);
    before = { stored, text };
  }
});

it("finds no parts in a damaged pack", () => {
  expect(partsIn({ a: "not base64!", b: "AAAA", c: 7 })).toEqual({});
});
