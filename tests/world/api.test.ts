import { describe, expect, it } from "vitest";
import { readSource } from "../../tools/build/files";
import { eventually, openTable, type Tab, versions } from "../support/table";

const manual = readSource("docs/api.md");
const PREAMBLE = /^ {4}(const \{ api \} = .*)$/m.exec(manual)![1];

/** Runs a script as a macro would, and gives what it returns. */
const run = (tab: Tab, script: string) => tab.evaluate(`(async () => { ${PREAMBLE}\n${script}\n})()`);

const refusal = (tab: Tab, call: string) => run(tab, `try { await ${call}; } catch (error) { return error.message; }`);

const matchesOf = (tab: Tab, game: string) => run(tab, `return api.matches({ game: "${game}", ended: true });`);

describe("the API", () => {
  it("does what each example in docs/api.md shows", async () => {
    const gm = await (await openTable({ system: "dcc" })).join();
    const examples = [...manual.matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code);
    expect(examples.length).toBeGreaterThan(7);
    for (const example of examples) {
      const checked = example.replace(/^(.+); \/\/ → (.+)$/gm, "shown.push([$1, $2]);");
      const shown = await run(gm, `const shown = [];\n${checked}\nreturn shown;`);
      expect(shown.length, example).toBeGreaterThan(0);
      for (const [actual, promised] of shown) expect(actual, example).toEqual(promised);
      await gm.table.idle();
    }
  });

  it("names what is wrong with a call, and writes nothing", async () => {
    const table = await openTable();
    const gm = await table.join();
    const player = await table.join("player1");
    await run(gm, `await canvas.scene.tokens.getName("Idir").update({ name: "Kella" });`);
    await gm.writes();
    const refusals = [
      [gm, `api.creature()`, "“undefined” is not an actor or a token."],
      [gm, `api.creature("Kella")`, "2 are called “Kella”"],
      [gm, `api.startScorpion(5)`, "“options” is wrong"],
      [gm, `api.startScorpion({ innings: "5" })`, "“innings” is wrong"],
      [gm, `api.startScorpion({ innings: 1000 })`, "100"],
      [gm, `api.startScorpion({ tokens: ["Nobody"] })`, "“Nobody” is not a token"],
      [gm, `api.startScorpion({ teams: [{}] })`, "“teams.1” is wrong"],
      [gm, `api.startScorpion({ teams: [{}, {}, {}] })`, "“teams.2”"],
      [gm, `api.startScorpion({ teams: [{ players: ["Pim"] }, { players: ["Pim"] }] })`, "Pim"],
      [gm, `api.startScorpion({ scorpion: "Pim" })`, "scorpion"],
      [gm, `api.startAerial({ scene: "Atlantis" })`, "“Atlantis” is not a scene."],
      [gm, `api.startAerial({ weather: "fog" })`, "one of: calm, breeze"],
      [gm, `api.attack({ attacker: "Pim" })`, "Target one token"],
      [gm, `api.attack({ attacker: "Pim", target: "Sable", weapon: "Spoon" })`, "Pim has no weapon “Spoon”"],
      [gm, `api.startVines({ teams: ["Nobody", null] })`, "Nobody"],
      [gm, `api.startVines({ halfRounds: 0 })`, "rounds a half must be at least 1"],
      [gm, `api.startQuickVines({ teams: [{ colour: "#ffffff" }, null] })`, "no option “teams.0.colour”"],
      [gm, `api.send("abc", "charge")`, "no longer exists"],
      [gm, `api.match()`, "“match” is wrong"],
      [gm, `api.gallery.import(["griffon", "unicorn"])`, "no entry “unicorn”"],
      [gm, `api.gallery.place("griffon", { at: { x: NaN, y: 0 } })`, "“at.x” is wrong"],
      [gm, `api.gallery.give("griffon", "Pim")`, "Griffon is not gear"],
      [gm, `api.registerHost({})`, "needs a list of systems"],
      [gm, `api.openRule("S99")`, "no rule “S99”"],
      [player, `api.startScorpion()`, "Only a GM"],
      [player, `api.startDemo("vines")`, "Only a GM"],
      [player, `api.gallery.import("griffon")`, "Only a GM"],
    ] as const;
    for (const [tab, call, message] of refusals) expect.soft(await refusal(tab, call), call).toContain(message);
    expect([await gm.writes(), await player.writes()]).toEqual([[], []]);
  });

  it("lets a player drive their own part, and tells every client of each step", async () => {
    const table = await openTable({ latency: 100, canvas: false });
    const gm = await table.join();
    const player = await table.join("player1");
    await run(player, `window.heard = []; Hooks.on("sting-wing-vine.step", ({ report }) => heard.push(report.move));`);
    const { id } = await run(gm, `return api.startScorpion({ tokens: ["Brannoc"], friendly: true });`);
    await table.idle();
    const steps = await run(
      player,
      `let match = await api.send("${id}", "charge");
       while (match.question) match = await api.answer(match, match.question.formula ? {} : { value: 0 });
       return match.steps;`,
    );
    expect(steps).toBe(2);
    expect(await player.evaluate("heard")).toEqual(["seat", "charge"]);
    expect(await refusal(player, `api.send("${id}", "undo")`)).toBe("Only a GM can do that.");
    expect(await refusal(player, `api.answer("${id}")`)).toBe("That match is not waiting for an answer.");
  });

  it("attacks only as a player could by hand", async () => {
    const table = await openTable({ system: "ose", scene: "aerial", canvas: false });
    const gm = await table.join();
    const player = await table.join("player1");
    await run(gm, `await game.scenes.active.tokens.getName("Wyvern").update({ hidden: true });`);
    await table.idle();
    expect(await refusal(player, `api.attack({ attacker: "Aldith", target: "Wyvern", weapon: "Lance" })`)).toBe(
      "“Wyvern” is not a token on this scene.",
    );
    expect(await refusal(player, `api.attack({ attacker: "Harpy 1", target: "Aldith", weapon: "?" })`)).toBe(
      "That character is not yours.",
    );

    await run(
      gm,
      `const { tokens, grid } = game.scenes.active;
       const { x, y, elevation } = tokens.getName("Aldith");
       await tokens.getName("Harpy 1").update({ x: x + 4 * grid.size, y, elevation });`,
    );
    await table.idle();
    const thrown = `api.attack({ attacker: "Aldith", target: "Harpy 1", weapon: "Spear" })`;
    expect(await refusal(player, thrown)).toBeUndefined();
  });

  it("is what the macros in the compendium call", async () => {
    const gm = await (await openTable({ scene: "aerial" })).join();
    await gm.select("Aldith");
    await gm.target("Wyvern");
    await run(
      gm,
      `for (const macro of await game.packs.get("sting-wing-vine.macros").getDocuments()) {
      await macro.execute();
      for (const match of api.matches()) if (match.question) await api.send(match, "finish");
    }`,
    );
    await gm.page.locator("#swv-gallery").waitFor();
    for (const game of ["scorpion", "aerial", "vines", "vines-quick"])
      expect(await matchesOf(gm, game), game).toHaveLength(1);
    expect(await gm.notifications()).toEqual([]);
  });
});

describe("the chat commands", () => {
  const documented = Object.fromEntries(
    [...manual.matchAll(/^\| `(\/swv (\w+).*?)`/gm)].map(([, typed, name]) => [name, typed]),
  );

  it.each(versions(14))("do what docs/api.md shows, on V%i", async (version) => {
    const gm = await (await openTable({ version, scene: "aerial" })).join();
    const started = async (name, game, match) => {
      await gm.say(documented[name]);
      await eventually(async () => (await matchesOf(gm, game)).at(-1)).toMatchObject(match);
    };
    await run(gm, `await api.gallery.import(["monkeys", "orchids"]);`);
    await gm.select("Aldith");
    await gm.target("Wyvern");
    await gm.say(documented.attack);
    await eventually(async () => JSON.stringify(await matchesOf(gm, "aerial"))).toContain("Shortbow");
    await run(gm, `const [sky] = api.matches({ game: "aerial" }); if (sky.question) await api.send(sky, "finish");`);
    await started("aerial", "aerial", { state: { phase: "declare", weather: [{ speed: 5 }, { speed: 10 }] } });
    await gm.select();
    await started("scorpion", "scorpion", { state: { circle: { agreedInnings: 5 } } });
    await started("quick", "vines-quick", {
      state: { match: { teams: [{ name: "Mudbank Monkeys" }, { name: "Imperial Orchids" }] } },
    });
    await gm.say("/swv quick vs Imperial Orchids");
    await eventually(async () => (await matchesOf(gm, "vines-quick")).length).toBe(2);
    await started("vines", "vines", { state: { match: { arena: { kind: "forest" } } } });
    await gm.say(documented.demo);
    await eventually(async () => (await matchesOf(gm, "scorpion")).length).toBe(2);
    await gm.say(documented.gallery);
    await gm.page.getByRole("button", { name: "Place: Wyvern" }).waitFor();
    await gm.say(documented.rules);
    await gm.page.getByRole("heading", { name: "S12" }).waitFor();
    expect(await gm.notifications()).toEqual([]);

    await gm.say("  /SWV  ");
    await gm.page.locator("#swv-commands dt").first().waitFor();
    const listed = await gm.page.locator("#swv-commands dt b").allTextContents();
    expect(listed.sort()).toEqual(
      Object.keys(documented)
        .map((name) => `/swv ${name}`)
        .sort(),
    );

    const cards = await gm.cards.count();
    await gm.say("/swv scorpion <b>five</b>");
    await gm.say("/swv dance");
    await gm.say("Type /swv for help");
    expect(await gm.notifications()).toEqual([
      expect.stringContaining("“<b>five</b>” is not a whole number"),
      expect.stringContaining("“dance” is not one of: scorpion"),
    ]);
    expect(await gm.cards.count()).toBe(cards + 1);
  });
});
