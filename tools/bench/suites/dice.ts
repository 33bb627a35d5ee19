import { DiceRoll, Parser } from "@dice-roller/rpg-dice-roller";
import { parseFormula } from "../../../module/rules/dice/formula";
import { seededRoller } from "../../../module/rules/dice/seeded";
import { at } from "../../../module/rules/lists";
import { rolled } from "../../../module/rules/steps/ask";
import { rollFaces } from "../../../module/rules/steps/simulate";
import { perSecond, type Figure, type Suite } from "../measure";

const SIDES = [3, 4, 6, 8, 10, 12, 20, 30];
const FORMULAS = 50;

async function* compare(what: string, ours: () => unknown, theirs: () => unknown): AsyncIterable<Figure> {
  const [here, there] = [await perSecond(500, ours), await perSecond(20, theirs)];
  yield { what: `${what}: ours`, value: here * FORMULAS, unit: "a second" };
  yield { what: `${what}: rpg-dice-roller`, value: there * FORMULAS, unit: "a second" };
  yield { what: "ratio", value: here / there, unit: "times" };
}

export default {
  title: "Dice, by CPU time. The peer reads a far larger notation than ours",
  async *run(seed) {
    const roller = seededRoller(seed);
    const texts = Array.from({ length: FORMULAS }, () => `${roller(4)}d${at(SIDES, roller(8) - 1)}+${roller(9)}`);
    const total = (formula: ReturnType<typeof parseFormula>): number =>
      rolled("", formula, rollFaces(formula, roller)).total;
    yield* compare(
      "formulas read and rolled",
      () => texts.map((text) => total(parseFormula(text))),
      () => texts.map((text) => new DiceRoll(text).total),
    );

    const formulas = texts.map(parseFormula);
    const parsed = texts.map((text) => Parser.parse(text) as [{ roll(): { value: number } }, "+", number]);
    yield* compare(
      "formulas rolled again",
      () => formulas.map(total),
      () => parsed.map(([dice, , bonus]) => dice.roll().value + bonus),
    );
  },
} satisfies Suite;
