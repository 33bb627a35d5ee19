import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { openTable } from "../support/table";

// Macros written from the manual of 0.1.0 must keep working. Never edit this test or the copy of that manual:
// if it fails, mend the module. The scenes and names that the examples use stay on the practice table.
const manual = readFileSync(new URL("../released/api-0.1.0.md", import.meta.url), "utf8");
const PREAMBLE = 'const { api } = game.modules.get("sting-wing-vine");';

it("runs every example in the API manual of 0.1.0, in order", async () => {
  const gm = await (await openTable({ system: "dcc" })).join();
  const examples = [...manual.matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code);
  expect(examples).toHaveLength(9);
  for (const example of examples) {
    const checked = example.replace(/^(.+); \/\/ → (.+)$/gm, "shown.push([$1, $2]);");
    const shown = await gm.evaluate(`(async () => { ${PREAMBLE}\nconst shown = [];\n${checked}\nreturn shown; })()`);
    expect(shown.length, example).toBeGreaterThan(0);
    for (const [actual, promised] of shown) expect(actual, example).toEqual(promised);
    await gm.table.idle();
  }
});

it("takes every chat command in the API manual of 0.1.0", async () => {
  const gm = await (await openTable({ system: "dcc", scene: "aerial" })).join();
  const run = (script) => gm.evaluate(`(async () => { ${PREAMBLE}\n${script}\n})()`);
  const matches = (game) => run(`return api.matches({ game: "${game}", ended: true });`);
  const typed = Object.fromEntries(
    [...manual.matchAll(/^\| `(\/swv (\w+).*?)`/gm)].map(([, all, name]) => [name, all]),
  );
  const starts = async (name, game, count = 1) => {
    await gm.say(typed[name]);
    await expect.poll(async () => (await matches(game)).length, { timeout: 20_000 }).toBe(count);
  };
  await run(`await api.gallery.import(["monkeys", "orchids"]);`);
  await gm.select("Aldith");
  await gm.target("Wyvern");
  await starts("attack", "aerial");
  await run(`const [sky] = api.matches({ game: "aerial" }); if (sky.question) await api.send(sky, "finish");`);
  await gm.say(typed.aerial);
  await expect.poll(async () => (await matches("aerial"))[0].state.phase).toBe("declare");
  await gm.select();
  await starts("scorpion", "scorpion");
  await starts("quick", "vines-quick");
  await starts("vines", "vines");
  await starts("demo", "scorpion", 2);
  await gm.say(typed.gallery);
  await gm.page.getByText("Wyvern").first().waitFor();
  await gm.say(typed.rules);
  await gm.page.getByRole("heading", { name: "S12" }).waitFor();
  expect(await gm.notifications()).toEqual([]);
});
