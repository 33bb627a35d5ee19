import { describe, expect, it } from "vitest";
import { dice } from "../../../../module/rules/dice/formula";
import { ones, ridden, strike } from "./dogfights";

describe("A18: a rider who can fly", () => {
  const winged = (changes = {}) => ridden({ knight: { flySpeed: 30, ...changes } });
  const ALOFT = { mount: null, hp: 100, position: { z: 100 } };

  it("flies on after a slip", () => {
    const fight = winged();
    fight.play({ type: "slip", target: "knight" }, { stayMounted: [2] });
    expect(fight.fliers.knight).toMatchObject(ALOFT);
    expect([fight.fliers.griffon.riders, fight.one("fliesClear").height]).toEqual([[], 100]);
  });

  it("flies clear of a mount that crashes", () => {
    const fight = winged();
    fight.attack({ ...strike("wing", 80), crash: [ones(10)] });
    expect([fight.fliers.knight, fight.fliers.griffon]).toMatchObject([ALOFT, { position: { z: 0 } }]);
  });

  it.each([
    [["knight"], { stayMounted: [2], crash: [ones(10)] }],
    [["knight", "griffon"], { crash: [ones(10), ones(10)] }],
  ])("falls when a spell puts %j to sleep", (targets, script) => {
    const fight = winged();
    const sleep = { name: "", area: null, damage: null, save: null, disables: true };
    fight.play({ type: "spell", attacker: "harpy", targets, ...sleep }, script);
    expect(fight.fliers.knight).toMatchObject({ mount: null, hp: 90, position: { z: 0 } });
  });
});

describe("table 2-4 and temporary HP", () => {
  it("crashes a flier whose wing is crippled at full HP", () => {
    const fight = ridden({ griffon: { tempHp: 20 } });
    fight.attack({ ...strike("wing", 5, 20), crit: [10], crash: [ones(10), ones(10)] });
    expect(fight.fliers.griffon).toMatchObject({ hp: 100, tempHp: 5, position: { z: 0 } });
    expect(fight.limits().crashes).not.toBeNull();
  });

  it("keeps the wound until HP have been lost and regained", () => {
    const fight = ridden({ griffon: { tempHp: 5 } });
    fight.attack({ ...strike("wing", 5, 20), crit: [5] });
    expect(fight.limits().speed.value).toBe(0.5);
    const dart = { name: "", area: null, damage: dice(0, 6, 1), save: null, disables: false };
    fight.play({ type: "spell", attacker: "harpy", targets: ["griffon"], ...dart }, { location: [8] });
    expect(fight.limits().speed.value).toBe(0.5);
    fight.fliers.griffon.hp = 100;
    expect(fight.limits().speed.value).toBe(1);
  });
});
