// Every write goes to the server and out to every player. `npm run bench -- storage` counts more of them.
import { expect, it } from "vitest";
import { openTable } from "../support/table";
import { attacks, leftByDeletedScene, median, newSky, swings, turns } from "../support/workloads";
import { call } from "../support/world";

const quietTable = async () => (await openTable({ canvas: false, chat: false })).join();

it("writes less than 10 kB for a swing, and for a turn of Vines", async () => {
  const gm = await quietTable();
  expect(median(await swings(gm, 9))).toBeLessThan(10_000);
  expect(median(await turns(gm, 9))).toBeLessThan(10_000);
});

it("writes little more for an attack among 200 fliers than among 6, and keeps little of a deleted scene's sky", async () => {
  const gm = await quietTable();
  const [few] = await attacks(gm, await newSky(gm), 1);
  const sky = await newSky(gm, 200);
  const [many] = await attacks(gm, sky, 1);
  expect(few).toBeLessThan(10_000);
  expect(many).toBeLessThan(Math.min(15_000, 1.5 * few));
  expect(await leftByDeletedScene(gm, sky)).toBeLessThan(5000);
  expect((await call(gm, "match", sky)).status).toBe("abandoned");
});
