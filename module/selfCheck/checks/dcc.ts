import { getPath } from "../../data/documents";
import { toNumber } from "../../data/fields";
import { readCreature } from "../../hosts/creature";
import { planWrites } from "../../referee/effects";
import { refundOf } from "../../referee/writes";
import { defineCheck, expectSame, expectSome, pause, withHooks, type SelfCheck } from "../check";
import { create, testName, write } from "../testScene";

/** DCC answers a change of hit points with writes of its own, and nothing says when it has finished. */
const REACTION_MS = 400;

const STAT_LINE =
  "Kite: Init +1; Atk claw (x2) +2 melee (1d4) and beak +3 melee (1d6); AC 12; HD 2d8; hp 9; MV 20’ or fly 70’; " +
  "Act 3d20; SV Fort +1, Ref +2, Will +0; AL N.";

function createHero(items: object[] = []): Promise<Actor> {
  const score = (value: number): object => ({ value, max: value });
  const system = {
    abilities: { str: score(16), agl: score(13), sta: score(9), lck: score(12) },
    attributes: { hp: { value: 3, max: 12 } },
    details: { level: { value: 2 } },
  };
  return create("Actor", { name: testName(), type: "Player", system, items }) as Promise<Actor>;
}

/** With the death clock on, DCC posts a card about whoever drops. */
async function undo(): Promise<void> {
  const hero = await createHero();
  const sheet = (): unknown[] => [
    ...["attributes.hp", "abilities"].map((path) => structuredClone(getPath(hero._source, `system.${path}`))),
    getPath(hero._source, "system.abilityLog.length") ?? 0,
    [...hero.statuses],
  ];
  const before = sheet();
  const writes = planWrites([{ type: "harm", who: hero.uuid, harm: { damage: 5, luck: 2, strength: 1 } }]);
  const preCreateChatMessage = ({ speaker }: ChatMessage): boolean => speaker.actor !== hero.id;
  await withHooks({ preCreateChatMessage }, async () => {
    for (const outbox of [writes, writes.map(refundOf)]) {
      await write(outbox);
      await pause(REACTION_MS);
    }
  });
  expectSame("[hp, abilities, abilityLog.length, statuses]", sheet(), before);
}

async function weapons(): Promise<void> {
  const system = { melee: true, trained: false, damageWeapon: "1d8", attackBonusWeapon: "+1" };
  const hero = await createHero([{ name: testName(), type: "weapon", system }]);
  const { attack, actionDie, damage } = expectSome("weapons[0]", readCreature(hero).weapons[0]);
  const toHit = toNumber(getPath(hero.items.contents[0], "system.toHit"));
  expectSame(
    "[toHit, attack, actionDie, damage]",
    [toHit, attack, actionDie, damage],
    [3, 3, 16, { dice: [8], bonus: 2 }],
  );
}

type Parser = { default(text: string): Promise<{ items: object[] }[]> };

async function importer(): Promise<void> {
  const parser: Parser = await import(/* @vite-ignore */ foundry.utils.getRoute("systems/dcc/module/npc-parser.js"));
  const { items, ...parsed } = expectSome("parseNPCs(…)[0]", (await parser.default(STAT_LINE))[0]);
  const data = { name: testName(), type: "NPC", system: foundry.utils.expandObject(parsed), items };
  const { flySpeed, actionDice, routines } = readCreature((await create("Actor", data)) as Actor);
  const counts = routines?.[0]?.map(({ count }) => count);
  expectSame("[flySpeed, actionDice, routine]", [flySpeed, actionDice, counts], [70, [20, 20, 20], [2, 1]]);
}

export function dccChecks(): SelfCheck[] {
  if (game.system.id !== "dcc") return [];
  // The practice table's stand-in has neither the importer nor DCC's preparation of weapons.
  const real = getPath(game, "dcc") ? [defineCheck("dccWeapons", weapons), defineCheck("dccImporter", importer)] : [];
  return [defineCheck("dccUndo", undo), ...real];
}
