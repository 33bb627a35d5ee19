import { expect, it } from "vitest";
import { VINES_TRAITS } from "../../module/rules/creature";
import { seededRoller } from "../../module/rules/dice/seeded";
import { fromKeys, LINE_UP } from "../../module/rules/vines/teams";
import { becomeClient } from "../soak/client";
import { prepareWorld } from "../soak/fixtures";
import { becomeWitness, worldOf } from "../soak/witness";
import {
  BETWEEN_COMMANDS,
  changeWorld,
  DURING_PLAY,
  emptyClientStorage,
  exportWorld,
  takeBackEntries,
} from "../soak/worldChanges";
import { openTable, pause } from "../support/table";

/** `npm run soak` plays ten sessions in Chromium, each in a world of its own; any other run plays one short one. */
const IS_LONG = process.env.npm_lifecycle_event === "soak";
const [SESSIONS, COMMANDS, COMMANDS_A_RELOAD, COMMANDS_A_CHANGE] = IS_LONG ? [10, 1000, 170, 15] : [1, 180, 180, 8];
const CHANGES = [...DURING_PLAY, ...BETWEEN_COMMANDS];
const USERS = ["gm", "assistant", "player1", "player2", "player3", "player4"] as const;

const traits = fromKeys(VINES_TRAITS, () => 3);
const generated = LINE_UP.map((role, index) => ({ name: `Lynx ${index}`, role, traits }));
const sessions = Array.from({ length: SESSIONS }, (_, index) => ({ seed: index + 1, version: 14 - (index % 2) }));

/** With no faults left, the GM can bring every match to its end, or the sky to its next round. */
async function playOut(gm, watcher) {
  const listed = () => witness.matches().map(({ id, game, abandoned }) => ({ id, game, abandoned }));
  for (const { id, game, abandoned } of await watcher.evaluate(listed)) {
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
    const onwards = { aerial: ["round"], vines: ["playOn", { until: "end" }] }[game] ?? ["match"];
    const goal = game === "aerial" && !abandoned ? "done" : "matchOver";
    const replies = [];
    while (replies.length < 8 && replies.at(-1) !== goal) replies.push(await send(...onwards));
    expect(replies.at(-1), `${game}: ${replies}`).toBe(goal);
    await send("wagers.collect");
  }
}

/** Stops every client, and checks the tally once all that was ordered has been written. */
async function stopAndAudit(tabs) {
  const [gm, watcher] = [tabs[0], tabs.at(-1)];
  const audit = () => watcher.evaluate(() => witness.audit());
  await Promise.all(tabs.map((tab) => tab.evaluate(() => soak.stop())));
  await gm.evaluate(takeBackEntries);
  await gm.table.idle();
  if ((await audit()).length === 0) return;
  // A write that failed would wait up to a minute for its next try, and a debt for the GM. Any command hurries both.
  await gm.evaluate(async () => {
    for (const match of practiceTable.storedMatches()) await soak.send(match, "wagers.collect");
  });
  for (let tries = 0; tries < 20 && (await audit()).length > 0; tries++) await pause(500);
  const found = await audit();
  expect(found, found.join("\n")).toEqual([]);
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
    table.allowErrors(/failed this write on purpose/, /Take away the players' ownership/);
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
    await watcher.evaluate(becomeWitness);
    const exportAll = () => watcher.evaluate(() => witness.noteExport()).then(() => gm.evaluate(exportWorld));
    const firstExport = await exportAll();
    let exported = firstExport;
    for (const tab of tabs) await play(tab);

    /** By kind, how often each change has been made. */
    const made = {};
    const count = (kind) => (made[kind] = (made[kind] ?? 0) + 1);
    async function make(author, order) {
      const result = await author.evaluate(changeWorld, order);
      if (result?.sheet) await watcher.evaluate((sheet) => witness.noteSheet(sheet), result.sheet);
      return result;
    }
    async function change(kind) {
      const [author, isCalm] = [tabs[roll(2) - 1], BETWEEN_COMMANDS.includes(kind)];
      await (isCalm ? stopAndAudit(tabs) : author.evaluate(() => soak.stop()));
      if (await make(author, { kind, exported })) count(kind);
      if (isCalm) await stopAndAudit(tabs);
      if (isCalm && roll(2) === 1) exported = await exportAll();
      for (const tab of isCalm ? tabs : [author]) await tab.evaluate(() => soak.start());
    }

    async function reload(seat, isNewBrowser) {
      const tab = tabs[seat];
      if (isNewBrowser && (await tab.evaluate(emptyClientStorage, USERS[seat]))) count("newBrowser");
      await tab.page.reload();
      await tab.page.waitForSelector("body[data-state=ready]", { state: "attached", timeout: 120_000 });
      await play(tab);
    }

    let [reloads, changes, sent] = [0, 0, 0];
    const unmade = () => CHANGES.filter((kind) => !made[kind]);
    for (; sent < COMMANDS || unmade().length > 0; sent = await watcher.evaluate(() => witness.count())) {
      await pause(IS_LONG ? 200 : 20);
      table.checkErrors();
      expect(sent, `there was never a chance to ${unmade()}`).toBeLessThan(COMMANDS * 3);
      while (Math.min(sent, COMMANDS) >= (changes + 2) * COMMANDS_A_CHANGE) {
        const kinds = unmade().length > 0 ? unmade() : CHANGES;
        await change(kinds[roll(kinds.length) - 1]);
        changes++;
      }
      if (sent >= COMMANDS) for (const kind of unmade()) await change(kind);
      if (Math.min(sent, COMMANDS) < (reloads + 0.5) * COMMANDS_A_RELOAD) continue;
      // In the middle of whatever it is doing. Every other one is the GM's, who is usually the referee.
      await reload(reloads % 2 === 0 ? 0 : roll(4), reloads++ % 3 !== 2);
    }
    await stopAndAudit(tabs);
    const { commands, done, refused } = await watcher.evaluate(() => witness.figures());

    // The hardest case for doing things once: no sheet has a stamp, and a new referee goes through every match.
    for (const { _id: actorId } of firstExport.actors) {
      await make(gm, { kind: "importOverActor", exported: firstExport, actorId });
    }
    await reload(0, true);
    await gm.evaluate(() => soak.stop());
    await pause(1000);
    await stopAndAudit(tabs);

    await playOut(gm, watcher);
    await stopAndAudit(tabs);
    const [first, ...others] = await Promise.all(tabs.map((tab) => tab.evaluate(worldOf)));
    for (const world of others) expect(world).toEqual(first);

    // A session in which nothing got done would prove nothing.
    expect(Object.keys(done)).toEqual(expect.arrayContaining(["scorpion", "aerial", "wagers"]));
    expect(Object.keys(made).sort()).toEqual([...CHANGES, "newBrowser"].sort());
    const figures = await watcher.evaluate(() => witness.figures());
    if (IS_LONG) console.log(JSON.stringify({ seed, version, reloads, changes, ...figures, commands, done, refused }));
  },
);
