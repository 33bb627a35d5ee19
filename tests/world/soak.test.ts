import { expect, it } from "vitest";
import { VINES_TRAITS } from "../../module/rules/creature";
import { seededRoller } from "../../module/rules/dice/seeded";
import { fromKeys, LINE_UP } from "../../module/rules/vines/teams";
import { becomeClient } from "../soak/client";
import { prepareWorld } from "../soak/fixtures";
import { becomeWitness, worldOf } from "../soak/witness";
import { eventually, openTable, pause } from "../support/table";

/** `npm run soak` plays ten sessions in Chromium, each in a world of its own; any other run plays one short one. */
const IS_LONG = process.env.npm_lifecycle_event === "soak";
const [SESSIONS, COMMANDS, COMMANDS_A_RELOAD] = IS_LONG ? [10, 1000, 170] : [1, 200, 120];
const USERS = ["gm", "assistant", "player1", "player2", "player3", "player4"] as const;

const traits = fromKeys(VINES_TRAITS, () => 3);
const generated = LINE_UP.map((role, index) => ({ name: `Lynx ${index}`, role, traits }));
const sessions = Array.from({ length: SESSIONS }, (_, index) => ({ seed: index + 1, version: 14 - (index % 2) }));

/** With no faults left, the GM can bring every match to its end, or the sky to its next round. */
async function playOut(gm, watcher) {
  for (const { id } of await watcher.evaluate(() => witness.matches())) {
    const send = (command, payload?) =>
      gm.evaluate(
        async ([id, command, payload]) => {
          const match = practiceTable.storedMatches().find((match) => match.id === id);
          const level = match.state.circle?.phase === "level";
          const { reason } = await soak.send(match, match.question ? "finish" : level ? "draw" : command, payload);
          return reason ?? (match.question || level ? "more" : "done");
        },
        [id, command, payload],
      );
    const game = await watcher.evaluate((id) => witness.matches().find((match) => match.id === id).game, id);
    const onwards = { aerial: ["round"], vines: ["playOn", { until: "end" }] }[game] ?? ["match"];
    const goal = game === "aerial" ? "done" : "matchOver";
    const replies = [];
    while (replies.length < 8 && replies.at(-1) !== goal) replies.push(await send(...onwards));
    expect(replies.at(-1), `${game}: ${replies}`).toBe(goal);
    await send("wagers.collect");
  }
}

it.for(sessions)(
  "session $seed on V$version: six clients agree, and lose and double nothing",
  { timeout: 1_800_000 },
  async ({ seed, version }) => {
    const table = await openTable({
      version,
      seed,
      canvas: false,
      reducedMotion: "reduce",
      viewport: { width: 800, height: 600 },
    });
    table.allowErrors(/failed this write on purpose/);
    const tabs = [];
    // Drawing cards is most of the cost in Node, so in a short session only the GMs and one player do it.
    for (const user of USERS) tabs.push(await table.join(user, { chat: IS_LONG || tabs.length < 3 }));
    const [gm, watcher] = [tabs[0], tabs[5]];
    const fixtures = await gm.evaluate(prepareWorld, { generated });
    await table.idle();

    const roll = seededRoller(seed);
    const play = async (tab) => {
      await tab.evaluate(becomeClient, { seed: roll(2 ** 30), fixtures });
      await tab.evaluate(() => soak.start());
    };
    await watcher.evaluate(becomeWitness, fixtures);
    for (const tab of tabs) await play(tab);

    let reloads = 0;
    for (let sent = 0; sent < COMMANDS; sent = await watcher.evaluate(() => witness.count())) {
      await pause(200);
      table.checkErrors();
      if (sent < (reloads + 0.5) * COMMANDS_A_RELOAD) continue;
      // In the middle of whatever it is doing. Every other one is the GM's, who is usually the referee.
      const tab = tabs[reloads++ % 2 === 0 ? 0 : roll(4)];
      await tab.page.reload();
      await tab.page.waitForSelector("body[data-state=ready]", { state: "attached", timeout: 120_000 });
      await play(tab);
    }
    await Promise.all(tabs.map((tab) => tab.evaluate(() => soak.stop())));
    await table.idle();
    const { commands, done, refused } = await watcher.evaluate(() => witness.figures());

    await playOut(gm, watcher);
    await table.idle();
    await eventually(() => watcher.evaluate(() => witness.audit())).toEqual([]);
    const [first, ...others] = await Promise.all(tabs.map((tab) => tab.evaluate(worldOf)));
    for (const world of others) expect(world).toEqual(first);

    // A session in which nothing got done would prove nothing.
    expect(Object.keys(done)).toEqual(expect.arrayContaining(["scorpion", "aerial", "wagers"]));
    const figures = await watcher.evaluate(() => witness.figures());
    if (IS_LONG) console.log(JSON.stringify({ seed, version, reloads, ...figures, commands, done, refused }));
  },
);
