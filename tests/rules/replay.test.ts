import { describe, expect, it } from "vitest";
import { act } from "../../module/rules/aerial/combat/actions";
import { dice, joinFormulas } from "../../module/rules/dice/formula";
import { play } from "../../module/rules/scorpion/play";
import { choose, roll, type Rule } from "../../module/rules/steps/ask";
import { replay, type Answer, type Answers } from "../../module/rules/steps/replay";
import { rollPool } from "../../module/rules/vines/asking";
import { NO_SECRETS } from "../../module/rules/vines/choices";
import { NO_BOOST } from "../../module/rules/vines/pools";
import { ridden, weapon } from "./aerial/combat/dogfights";
import { litCircle } from "./scorpion/circles";
import { CAPTAIN, inPlay } from "./vines/pitch";

/** A step that is replayed as the referee does it. Each call lists, by purpose, the only faces that it may roll. */
function stepOf(rule: () => Rule) {
  let stored: Answers = {};
  const keyOf = (part: string) => Object.keys(stored).find((key) => key.includes(part)) ?? part;
  async function run(given: Record<string, Answer> = {}, faces: Record<string, number[]> = {}) {
    const changes = Object.entries(given).map(([part, answer]) => [keyOf(part), answer]);
    const { answers, spare, question } = await replay(rule(), {
      answers: { ...stored, ...Object.fromEntries(changes) },
      waits: (ask) => ask.waits,
      roll: async ({ purpose, formula }) => {
        expect(faces[purpose]?.length ?? 0, `faces for ${purpose}`).toBeGreaterThanOrEqual(formula.dice.length);
        return faces[purpose].splice(0, formula.dice.length);
      },
    });
    expect(Object.values(faces).flat(), "faces that were not rolled").toEqual([]);
    stored = { ...spare, ...answers };
    return question;
  }
  return { run, answerTo: (part: string) => stored[keyOf(part)] };
}

describe("an edit", () => {
  it("keeps the dice that come after a new question", async () => {
    const action = { type: "attack", attacker: "harpy", target: "knight", weapon: "bite" } as const;
    const weapons = [weapon({ id: "bite", natural: true }), weapon({ id: "sting", natural: true })];
    let fight = ridden();
    const step = stepOf(() => act((fight = ridden({ harpy: { weapons }, knight: { played: true } })), action));
    await step.run({}, { luckCheck: [20], location: [1, 1], attack: [15, 16], damage: [2, 3] });

    const question = await step.run({ "damage@swing0": { faces: [30] } });
    expect(question?.purpose).toBe("stayMounted");
    await step.run({ [question!.key]: {} }, { stayMounted: [20] });
    expect(fight.all("attack").map(({ check }) => check.roll.faces)).toEqual([[15], [16]]);
    expect(fight.all("damage").map(({ amount }) => amount)).toEqual([30, 3]);

    // A hit that is made a miss by mistake gets its damage back.
    await step.run({ "attack@swing1": { faces: [2] } });
    await step.run({ "attack@swing1": { faces: [16] } });
    expect(fight.all("damage").map(({ amount }) => amount)).toEqual([30, 3]);
  });

  it("rolls only the dice that a pool gains, and leaves each roll its own", async () => {
    const charm = { ...NO_BOOST, charm: 5 };
    let extras: unknown[] = [];
    const step = stepOf(function* () {
      const play = { match: inPlay({ holder: CAPTAIN }), events: [], secrets: NO_SECRETS };
      const player = play.match.players[CAPTAIN];
      const first = yield* rollPool(play, player, "athletics", "landing");
      const second = yield* rollPool(play, player, "thrown", "shot", charm);
      extras = [first.extra?.faces, second.extra?.faces];
    });
    const pool = () => [2, 2, 2, 2, 2, 2];
    await step.run({}, { landing: pool(), shot: pool(), boostDice: [10, 9, 8, 7, 6] });
    await step.run({ "boost@": { value: { ...charm, stunt: 1 } } }, { boostDice: [3] });
    expect(extras).toEqual([undefined, [10, 9, 8, 7, 6, 3]]);
    await step.run({ "boost|": { value: { ...NO_BOOST, stunt: 2 } } }, { boostDice: [4, 5] });
    await step.run({ "boost@": { value: { ...charm, charm: 3 } } });
    expect(extras).toEqual([
      [4, 5],
      [10, 9, 8],
    ]);
  });

  const luck = { score: 9, die: null, factor: 1 };
  const chargeAt = (stats: object) => () => play(litCircle({ a: { isPerson: true, ...stats } }), "charge", []);

  it.each([
    [11, 1],
    [7, 5],
  ])("asks again about Luck when a save of 9 becomes %i", async (face, shortfall) => {
    const step = stepOf(chargeAt({ luck }));
    const save = await step.run({}, { target: [1], initiative: [1, 6], sting: [19] });
    const offer = await step.run({ [save!.key]: {} }, { save: [9] });
    expect((await step.run({ [offer!.key]: { value: 3 } }))?.purpose).toBe("swing");

    // A die that the choice did not rest on leaves it alone.
    expect((await step.run({ "|sting|": { faces: [18] } }))?.purpose).toBe("swing");
    expect(await step.run({ "|save|": { faces: [face] } })).toMatchObject({ purpose: "luck", detail: { shortfall } });
  });

  it("leaves a thief's Luck dice with the roll that they were burned for", async () => {
    const step = stepOf(chargeAt({ luck: { ...luck, die: 4 } }));
    const save = await step.run({}, { target: [1], initiative: [1, 6], sting: [19] });
    const first = await step.run({ [save!.key]: {} }, { save: [9] });
    const swing = await step.run({ [first!.key]: { value: 1 } }, { luckDie: [3] });
    const second = await step.run({ [swing!.key]: {} }, { swing: [10] });
    await step.run({ [second!.key]: { value: 2 } }, { luckDie: [4, 4], damage: [1] });

    expect(await step.run({ "|save|": { faces: [20] } })).toBeNull();
    expect(step.answerTo("luckDie@A1/swing").faces).toEqual([4, 4]);
  });

  it("keeps Luck that 0.1.0 stored", async () => {
    const answers = { "A1|save|0|1d20": { faces: [9] }, "A1|luck|0|": { value: 3 } };
    const question = await stepOf(chargeAt({ luck })).run(answers, { target: [1], initiative: [1, 6], sting: [19] });
    expect(question?.purpose).toBe("swing");
  });
});

describe("a step with choices on both sides of a die", () => {
  const [DIE, FIRST, LAST, OWN] = ["a|attack|0|1d20", "a|conditional|0|", "b|conditional|0|", "a|move|0|"];

  /** The coach's choices tell apart each time that it is asked. Only the second question rests on the die. */
  function scripted() {
    let asked = 0;
    const coach = () => ++asked;
    const ask = (who: string, grounds: unknown) =>
      choose({
        who,
        purpose: "conditional",
        waits: true,
        detail: { name: "", formula: "" },
        grounds,
        coach,
        check: Number,
      });
    const own = (who: string) => choose({ who, purpose: "move", waits: false, coach, check: Number });
    function* rule(): Rule {
      yield* ask("a", "fixed");
      yield* own("a");
      const { total } = yield roll("a", "attack", dice(1, 20));
      yield* ask("hit", total > 10);
      yield* own("b");
      yield* ask("b", "fixed");
    }
    return (answers: Answers, fresh?: string, finish = false) =>
      replay(rule(), { answers, fresh, waits: ({ waits }) => waits && !finish, roll: async () => [19] });
  }
  const valuesIn = (answers: Answers) => Object.values(answers).flatMap(({ value }) => value ?? []);

  it.each([
    [{ faces: [25] }, "badFace"],
    [{ faces: [1, 2] }, "wrongDiceCount"],
    [{ faces: [1], second: 0 }, "badFace"],
    [{ modifier: 0.5 }, "badModifier"],
  ])("refuses %j although a question comes first", async (given, reason) => {
    await expect(scripted()({ [DIE]: given }, DIE)).rejects.toMatchObject({ reason });
  });

  it("rolls again a kept die that is impossible", async () => {
    const { answers } = await scripted()({ [FIRST]: { value: 7 }, [DIE]: { faces: [25] } }, FIRST);
    expect(answers[DIE]).toEqual({ faces: [19] });
  });

  it("keeps what the coach chose before an edited die, and what it chose for a person after it", async () => {
    const run = scripted();
    const { answers } = await run({}, undefined, true);
    expect(valuesIn(answers)).toEqual([1, 2, 3, 4, 5]);
    const edited = await run({ ...answers, [DIE]: { faces: [20] } }, DIE);
    expect([edited.question, valuesIn(edited.answers)]).toEqual([null, [1, 2, 3, 6, 5]]);
  });

  it("asks only the question whose grounds have changed since it was played out", async () => {
    const run = scripted();
    const { answers } = await run({}, undefined, true);
    const edited = await run({ ...answers, [DIE]: { faces: [2] } }, DIE);
    const { key, who } = edited.question!;
    expect(who).toBe("hit");
    const ended = await run({ ...edited.spare, ...edited.answers, [key]: { value: 9 } }, key);
    expect([ended.question, ended.answers[OWN].value, ended.answers[LAST].value]).toEqual([null, 2, 5]);
  });
});

it("takes typed faces for a roll of very many dice, some of them subtracted", async () => {
  function* rule(): Rule {
    yield roll("a", "crash", joinFormulas([dice(120, 6), dice(1, -4)]));
  }
  const [fresh, faces] = ["a|crash|0|120d6-1d4", new Array(121).fill(4)];
  const { answers } = await replay(rule(), {
    answers: { [fresh]: { faces } },
    fresh,
    waits: () => false,
    roll: async () => [],
  });
  expect(answers[fresh]).toEqual({ faces });
});

it("offers no Luck to a rider who is put to sleep", async () => {
  const fight = () => ridden({ knight: { played: true, luck: 18 } });
  const step = stepOf(() => act(fight(), { type: "disable", target: "knight" }));
  const save = await step.run();
  expect(await step.run({ [save!.key]: {} }, { stayMounted: [10], crash: new Array(10).fill(1) })).toBeNull();
});
