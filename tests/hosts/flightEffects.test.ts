import { expect, it, vi } from "vitest";
import { isFlightEnding } from "../../module/hosts/flightEffects";

vi.stubGlobal("CONFIG", { time: { roundTime: 6 } });

const changes = [{ key: "system.attributes.movement.fly" }];
const isEnding = (...appliedEffects: object[]) => isFlightEnding({ appliedEffects } as never);

it.each([
  [
    { type: "turns", remaining: 1 },
    { type: "turns", remaining: 2 },
  ],
  [
    { type: "seconds", remaining: 6 },
    { type: "seconds", remaining: 12 },
  ],
  [
    { units: "rounds", remaining: 1 },
    { units: "rounds", remaining: 2 },
  ],
  [
    { units: "minutes", remaining: 1, secondsRemaining: 6 },
    { units: "minutes", remaining: 1, secondsRemaining: 60 },
  ],
])("knows the last round of a spell whose duration is %j", (last, earlier) => {
  expect(isEnding({ changes, duration: last })).toBe(true);
  expect(isEnding({ system: { changes }, duration: last })).toBe(true);
  expect(isEnding({ changes, duration: earlier })).toBe(false);
});

it("gives no warning for another effect, or while one that lasts also gives flight", () => {
  const duration = { type: "turns", remaining: 1 };
  expect(isEnding({ changes: [{ key: "system.attributes.movement.walk" }], duration })).toBe(false);
  expect(isEnding({ changes, duration }, { changes, duration: { type: "none", remaining: null } })).toBe(false);
});
