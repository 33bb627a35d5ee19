import { describe, expect, it } from "vitest";
import { eventually, openTable } from "../support/table";
import { setUp, squad, stored, unfold } from "../support/vinesTable";

const AWKWARD = `<b>"Moths"</b> {{x}} [[1d6]] @UUID[Actor.a] 🦋`;

describe("Vines teams", () => {
  it("explains an illegal line-up, saves a team, and plays it by quick play", async () => {
    const gm = await (await openTable({ scene: "vines", version: 14, system: "pf2e" })).join();
    await gm.tool("swv-vines");
    const home = squad(gm, 0);

    await home.getByLabel("Name of team 1").fill(AWKWARD);
    await home.getByLabel("Name of team 1").blur();
    await home.getByLabel("Role of Ilsabet").selectOption("goalie");
    expect(await home.locator(".swv-warning").allInnerTexts()).toEqual([
      `${AWKWARD} needs one captain, and has 0.`,
      `${AWKWARD} needs one goalie, and has 2.`,
    ]);
    await gm.click("Start the full match");
    expect(await gm.notifications()).toEqual([expect.stringContaining("needs one captain")]);

    await home.getByLabel("Role of Ilsabet").selectOption("captain");
    await gm.click("Violet", home);
    await gm.click("Save", home);
    await gm.reload();
    await gm.evaluate(() => canvas.tokens.releaseAll());
    await gm.tool("swv-vines");
    await squad(gm, 1).getByLabel("Saved teams").selectOption(AWKWARD);
    expect(await squad(gm, 1).innerText()).toMatch(/Ilsabet[^]*Tamsin[^]*Oru[^]*Pell/);
    await home.getByLabel("Strength of generated players").selectOption({ label: "Legendary (5)" });
    await gm.click("Generate", home);
    const shown = await setUp(gm).locator(".swv-ratings b").allInnerTexts();

    await gm.click("Play at once");
    // After the reload, the referee first waits a moment for the last one's writes.
    await eventually(() => gm.cards.count()).toBeGreaterThan(0);
    const { teams, goals } = await stored(gm);
    expect(shown.map((rating) => Math.round(Number(rating) * 12))).toEqual(
      teams.flatMap((team) => [team.offense, team.defense]),
    );
    expect(teams[0].offense).toBeGreaterThan(teams[1].offense + 24);
    expect(teams[1].color).toBe("#b992f5");
    expect(await gm.cards.count()).toBe(1);
    expect(await gm.cards.locator(".swv-good").count()).toBe(goals.length);
    expect(await gm.cards.locator(".swv-score bdi").last().textContent()).toBe(AWKWARD);
  });

  it("plays quick play roll by roll on one card, and makes each arena in yards", async () => {
    const gm = await (await openTable({ scene: "vines", version: 13 })).join();
    await gm.tool("swv-vines");
    await gm.click("Roll by roll");
    await gm.scriptDice([2, 9, 1, 10, 2, 9, 1, 10]);
    for (let roll = 0; roll < 4; roll++) await gm.click("Roll");
    const { goals, teams } = await stored(gm);
    expect(goals).toEqual([1, 1]);
    const totals = await gm.cards.locator(".swv-good .swv-roll b").allInnerTexts();
    const twelfths = totals.slice(0, 2).map((total) => Math.round(Number(total.replace("=", "")) * 12));
    expect(twelfths).toEqual([120 + teams[1].offense, 12 + teams[0].defense]);
    expect(await gm.cards.allInnerTexts()).toEqual([expect.stringContaining("Victory for")]);

    await gm.tool("swv-vines");
    await unfold(gm, "Match options", setUp(gm));
    const make = async (kind: string, length: string) => {
      await setUp(gm).getByLabel("Play in").selectOption(kind);
      await setUp(gm).getByLabel("Length (yd)").fill(length);
      await gm.click("Only make the arena");
      return gm.evaluate(() => {
        const { name, width, grid } = canvas.scene;
        return `${name}: ${(width / grid.size) * grid.distance - 48} ${grid.units}`;
      });
    };
    expect(await make("spheroid", "")).toBe("Imperial spheroid: 300 yd");
    expect(await make("forest", " 120 yards")).toBe("Eastern forest: 120 yd");
    expect(await make("box", "5000")).toBe("Eastern forest: 120 yd");
    expect(await gm.notifications()).toEqual([expect.stringContaining("“5000” is not a number from 60")]);
  });

  it("reports saved teams from a newer version, and leaves them untouched", async () => {
    const gm = await (await openTable({ scene: "vines" })).join();
    const newer = JSON.stringify({ format: 99, teams: "?" });
    await gm.evaluate((text) => game.settings.set("sting-wing-vine", "vinesTeams", text), newer);
    await gm.tool("swv-vines");
    expect(await setUp(gm).innerText()).toContain("newer version");
    await gm.click("Save", squad(gm, 0));
    expect(await gm.evaluate(() => game.settings.get("sting-wing-vine", "vinesTeams"))).toBe(newer);
  });
});
