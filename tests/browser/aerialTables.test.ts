import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { cardText, put } from "../support/dogfight";
import { openTable, type Tab } from "../support/table";

const editor = (tab: Tab) => tab.page.locator(".swv-table-editor");
const stored = (tab: Tab) => tab.evaluate(() => game.settings.get("sting-wing-vine", "aerialTables"));

async function openEditor(gm: Tab) {
  await gm.sidebar("settings");
  await gm.click(/Edit the tables/);
}

async function type(gm: Tab, label: string, text: string) {
  await editor(gm).getByLabel(label, { exact: true }).fill(text);
  await gm.press("Enter");
}

async function upload(gm: Tab, text: string) {
  const chooser = gm.page.waitForEvent("filechooser");
  await gm.click("Import JSON");
  await (await chooser).setFiles({ name: "tables.json", mimeType: "application/json", buffer: Buffer.from(text) });
  const said: string[] = [];
  await expect.poll(async () => said.push(...(await gm.notifications()))).toBe(1);
  return said[0];
}

async function exportTables(gm: Tab) {
  const download = gm.page.waitForEvent("download");
  await gm.click("Export JSON");
  return readFile(await (await download).path(), "utf8");
}

it("edits the tables, refuses gaps and broken files, and plays by what is saved", async () => {
  const gm = await (await openTable({ scene: "aerial" })).join();
  await openEditor(gm);
  expect(await editor(gm).innerText()).toMatch(/These tables are our own[^]*type its values in/);

  await type(gm, "Front: Head", "3-5");
  await type(gm, "Side: Head", "3 to 4");
  await type(gm, "Rear: Tail", "seven");
  expect(await editor(gm).getByRole("status").innerText()).toMatch(
    /“seven” is not a range[^]*Front: Nothing happens on 6[^]*Side: There are two results for 4/,
  );
  await gm.click("Save");
  expect([await gm.notifications(), await stored(gm)]).toEqual([[expect.stringContaining("Table 2-2")], ""]);
  await type(gm, "Rear: Tail", "7-10");
  const halfTyped = await exportTables(gm);
  await gm.click("Reset this table");
  expect(await upload(gm, halfTyped)).toContain("The file is loaded");
  expect(await editor(gm).getByRole("status").innerText()).toContain("Front: Nothing happens on 6");
  await gm.click("Reset this table");
  await type(gm, "Front: Head", "3-5");
  await type(gm, "Front: Wing", "6-8");

  await gm.click("2-3 Consequences");
  await editor(gm).getByLabel("Wing, column 1: Add…").selectOption("turnsLost");
  await type(gm, "Wing, column 1: Speed ×", "50%");
  const exported = await exportTables(gm);

  await gm.click("Reset all six");
  expect(await upload(gm, "{ oops")).toContain("not JSON");
  expect(await upload(gm, exported.replace('"turns": 6', '"turns": "six"'))).toContain("turning.swift.turns");
  expect(await editor(gm).innerText()).toContain("These tables are our own");
  expect(await upload(gm, exported)).toContain("The file is loaded");
  await gm.click("Save");

  await gm.reload();
  await put(gm, "Harpy 1", "Wyvern", [-10, 0, 60], { disposition: 1, rotation: 270 });
  await gm.scriptDice({ d20: [20, 15, 2], d10: [6, 6], d6: [2, 2] });
  await gm.click("Bite, Sting → Harpy 1", await gm.openHud("Wyvern"));
  expect(await cardText(gm)).toMatch(/Bite hits Harpy 1's wing.*speed × 1\/2, one turn fewer/);
});
