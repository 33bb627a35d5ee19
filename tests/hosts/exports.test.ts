import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { readStatSources } from "../../module/hosts/statSources";
import { coinage } from "../../module/hosts/writes";
import { actorOf, useSystem } from "../support/actors";
import { HAS_HOST_ACTORS, hostActors, NO_HOST_ACTORS } from "../support/hostActors";

/** Expected values that no game reads: they identify the file, or say in the host's terms what another key says in ours. */
const UNUSED = ["type", "constructed", "thac0", "flySpeedPerTurn", "moveBand", "athleticsBonus", "tertiaryPool"];

/** Pairs of what we read and what is expected, for one key of expected.json. */
function compare(key, value, actor, expected): [unknown, unknown] | null {
  const creature = readCreature(actor);
  const { origins } = readStatSources(actor);
  const { traits, pools, healthLevels, wounds, soak } = creature.vines;
  const trait = (name) => (origins[name] === "sheet" ? traits[name] : null);
  const exalted = "woundPenalty" in expected;
  // A melee weapon that is thrown has a second id.
  const isShot = ({ id, range }) => range && actor.items.some((item) => item.id === id);

  switch (key) {
    case "saveBonus":
      return [
        [creature.poisonSave, creature.reflexSave],
        [{ bonus: value.fort ?? value.con }, { bonus: value.ref ?? value.dex }],
      ];
    case "coins":
      return [creature.purse, coinage().reduce((total, coin) => total + coin.value * (value[coin.id] ?? 0), 0)];
    case "missileAttackBonus":
      return [creature.weapons.some(isShot) || value !== null ? creature.missileAttack : null, value];
    case "brawl":
      return [traits.brawl, value ?? expected.martialArts];
    case "strength":
    case "dexterity":
    case "agility":
      // A d20 score is read only as its modifier.
      return exalted ? [trait(key), value] : null;
  }
  const read = {
    ...creature,
    ...Object.fromEntries(Object.keys(traits).map((name) => [name, trait(name)])),
    ascendingAC: creature.ac,
    descendingAC: 19 - creature.ac,
    meleeAttackBonus: creature.meleeAttack,
    deedDie: creature.deedDie && `d${creature.deedDie}`,
    actionDie: `1d${creature.actionDice[0]}`,
    luckMod: creature.luckModifier,
    flies: creature.flySpeed !== null,
    savePoisonTarget: creature.poisonSave.needed,
    saveBreathTarget: creature.reflexSave.needed,
    woundPenalty: healthLevels[wounds - 1] ?? 0,
    soak: soak.bashing,
    bashingSoak: soak.bashing,
    force: trait("strength"),
    finesse: trait("dexterity"),
    fortitude: trait("stamina"),
    close: trait("melee"),
    ranged: trait("thrown"),
    movementPool: pools.athletics,
    grapplePool: pools.grab,
    attackPool: pools.melee,
    evasion: pools.dodge! / 2,
    primaryPool: pools.athletics,
    secondaryPool: pools.resistance,
  };
  return UNUSED.includes(key) ? null : [read[key], value];
}

describe("actors exported from the real systems", () => {
  it("are all there", ({ skip }) => {
    skip(!HAS_HOST_ACTORS, NO_HOST_ACTORS);
    expect(hostActors().length).toBeGreaterThanOrEqual(22);
  });

  it.for(hostActors())("$system/$file yields its expected numbers", ({ system, data, expected }) => {
    useSystem(system);
    const actor = actorOf(data);
    for (const [key, value] of Object.entries(expected)) {
      const pair = compare(key, value, actor, expected);
      if (pair) expect.soft(pair[0], key).toEqual(pair[1]);
    }
    expect(readStatSources(actor).unreadable).toEqual({});
  });

  it("have their weapons read", ({ skip }) => {
    skip(!HAS_HOST_ACTORS, NO_HOST_ACTORS);
    const weapons = (path) => {
      const { system, data } = hostActors().find(({ system, file }) => `${system}/${file}` === `${path}.json`)!;
      useSystem(system);
      return readCreature(actorOf(data)).weapons;
    };
    expect(weapons("dcc/warrior")).toMatchObject([
      { attack: 1, damage: { dice: [8], bonus: 1 }, range: null },
      { attack: 1, damage: { dice: [6], bonus: 0 }, range: [50, 100, 150] },
    ]);
    expect(weapons("ose/griffon")).toMatchObject([
      { attack: 6, count: 2, natural: true, damage: { dice: [4] } },
      { attack: 6, count: 1, natural: true, damage: { dice: [8, 8] } },
    ]);
    expect(weapons("dnd5e/fighter").find(({ name }) => name === "Longbow")).toMatchObject({
      attack: 4,
      damage: { bonus: 2 },
      range: [150, 150, 600],
    });
    expect(weapons("dnd5e/guard-2024")).toMatchObject([
      { attack: 3, damage: { dice: [6], bonus: 1 }, natural: false, range: null },
      { attack: 3, damage: { dice: [6], bonus: 1 }, range: [20, 20, 60] },
    ]);
    expect(weapons("shadowdark/wyvern")[0]).toMatchObject({ attack: 6, count: 2, natural: true });
  });
});
