import { describe, expect, it } from "vitest";
import { dogfight, ones, ridden, strike } from "./dogfights";

const slip = { type: "slip", target: "knight" } as const;

function loyal(height: number) {
  const fight = ridden({ griffon: { at: [0, 0, height] }, harpy: { at: [10, 0, height] } });
  fight.fliers.griffon.flight.loyal = true;
  return fight;
}

describe("A18: staying mounted", () => {
  it("checks once, at the highest DC, for a hit that crosses several thresholds and is a crit", () => {
    const fight = ridden();
    fight.attack({ ...strike("rider", 80, 20), crit: [4], stayMounted: [15] });
    expect(fight.all("unseating")).toMatchObject([{ kind: { value: "reflex" }, dc: { value: 15 } }]);
    expect(fight.fliers.knight.mount).toBe("griffon");
  });

  it("makes an unconscious rider roll d20 + Luck modifier against 15, with no Luck to burn", () => {
    const fight = ridden({ knight: { luck: 14, luckModifier: 1, reflexSave: { bonus: 9 }, played: true } });
    fight.attack({ ...strike("rider", 100), stayMounted: [13], crash: [ones(10)] });
    expect(fight.all("save")).toMatchObject([{ kind: "luck", check: { target: 15, roll: { total: 14 } } }]);
    expect(fight.fliers.knight.position.z).toBe(0);
  });

  it("makes a slip a Ref save at DC 10", () => {
    const [stays, falls] = [ridden({ knight: { reflexSave: { bonus: 2 } } }), ridden()];
    stays.play(slip, { stayMounted: [8] });
    falls.play(slip, { stayMounted: [9], crash: [ones(10)] });
    expect([stays.fliers.knight.mount, falls.fliers.knight.mount, falls.fliers.griffon.riders]).toEqual([
      "griffon",
      null,
      [],
    ]);
  });

  it("uses the roll needed where the host gives one", () => {
    const fight = ridden({ knight: { reflexSave: { needed: 13 } } });
    fight.play(slip, { stayMounted: [13] });
    expect(fight.one("save").check).toMatchObject({ target: 13, success: true });
  });

  it("lets the GM change the kind and the DC, to a whole number", () => {
    const fight = ridden({ knight: { luckModifier: 2 } });
    fight.play(slip, { stayMountedKind: ["luck"], stayMountedDc: [4], stayMounted: [2] });
    expect(fight.one("save").check.success).toBe(true);
    expect(() => ridden().play(slip, { stayMountedDc: ["ten"] })).toThrow("badDc");
  });

  it("lets a player burn Luck to stay on", () => {
    const fight = ridden({ knight: { played: true, luck: 10, luckDie: 4 } });
    fight.play(slip, { stayMounted: [7], luck: [1], luckDie: [3] });
    expect(fight.fliers.knight).toMatchObject({ mount: "griffon", luck: 9 });
  });

  it("refuses a slip by someone who is not riding in the air", () => {
    expect(() => dogfight().play({ type: "slip", target: "harpy" })).toThrow("notInASaddle");
    expect(() => loyal(0).play(slip)).toThrow("notInTheAir");
  });
});

describe("A19: the catch", () => {
  it.each([
    [50, []],
    [51, [1]],
    [100, [50]],
    [160, [110, 60, 10]],
  ])("from %i feet is tried at %j", (height, heights) => {
    const fight = loyal(height);
    fight.play(slip, { stayMounted: [1], catch: heights.map(() => 14), crash: [ones(Math.floor(height / 10))] });
    expect(fight.all("save").flatMap(({ height }) => height ?? [])).toEqual(heights);
    expect(fight.fliers.knight.position.z).toBe(0);
  });

  it("leaves the rider in the saddle, unhurt, and both at that height", () => {
    const fight = loyal(160);
    fight.play(slip, { stayMounted: [1], catch: [14, 15] });
    expect(fight.fliers.knight).toMatchObject({ mount: "griffon", hp: 100, position: { z: 60 } });
    expect(fight.fliers.griffon.position.z).toBe(60);
  });

  it("is not tried by a mount that is not loyal, unless the GM says so", () => {
    ridden().play(slip, { stayMounted: [1], crash: [ones(10)] });
    const fight = ridden();
    fight.play(slip, { stayMounted: [1], dives: [true], catch: [20] });
    expect(fight.one("caught").height).toBe(50);
  });

  it("is not tried by a mount that crashes", () => {
    const fight = loyal(200);
    fight.attack({ ...strike("body", 100), crash: [ones(20), ones(20)] });
    expect(fight.all("save")).toEqual([]);
  });
});

describe("A20: the crash", () => {
  const drop = (height: number, script: Record<string, unknown[]>, ground = 0) => {
    const fight = dogfight({ griffon: { at: [0, 0, height] } });
    fight.sky.ground = ground;
    fight.play({ type: "disable", target: "griffon" }, script);
    return fight;
  };

  it("deals 1d6 for each full 10 feet above the ground", () => {
    expect(drop(59, { crash: [[2, 3, 4]] }, 20).fliers.griffon).toMatchObject({ hp: 91, position: { z: 20 } });
    expect(drop(9, {}).fliers.griffon.hp).toBe(100);
  });

  it("stops at 100 dice", () => {
    expect(drop(50_000, { crash: [ones(100)] }).fliers.griffon.hp).toBe(0);
  });

  it("breaks a bone on each 6, for the player to share between Strength and Agility", () => {
    const fight = drop(40, { crash: [[6, 5, 6, 6]], brokenBones: [1] });
    expect(fight.one("brokenBones")).toMatchObject({ bones: 3, strength: { value: 1 } });
    expect(() => drop(10, { crash: [[6]], brokenBones: [2] })).toThrow("notAnOption");
  });

  it("rolls separately for a mount at 0 HP and its rider, and parts them", () => {
    const fight = ridden({ griffon: { at: [0, 0, 20] }, harpy: { at: [10, 0, 20] } });
    fight.attack({ ...strike("tail", 100), crash: [[1, 2], [4, 5]] }); // prettier-ignore
    expect(fight.fliers.griffon).toMatchObject({ hp: -3, riders: [] });
    expect(fight.fliers.knight).toMatchObject({ hp: 91, mount: null, position: { z: 0 } });
  });

  it("follows a speed of 0", () => {
    const fight = dogfight();
    fight.tables.consequences[0].wing = [{ kind: "speed", value: 0 }];
    fight.attack({ ...strike("wing", 30), crash: [ones(10)] });
    expect(fight.fliers.griffon.position.z).toBe(0);
  });
});
