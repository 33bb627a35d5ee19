import * as v from "valibot";
import { command, readPayload, type Begin, type Game } from "../../../referee/game";
import type { Outcome } from "../../../rules/vines/outcome";
import {
  isQuickOver,
  openQuickMatch,
  playQuickHalf,
  playQuickMatch,
  playQuickRoll,
  QuickMatchSchema,
  quickOutcome,
  type QuickEvent,
  type QuickMatch,
} from "../../../rules/vines/quick";
import { fromKeys } from "../../../rules/vines/teams";
import { matchName } from "./opening";
import { checkNobodyTwice, rosterOf, SidesSchema } from "./sides";

const QuickTableSchema = v.object({ match: QuickMatchSchema });
export type QuickTable = v.InferOutput<typeof QuickTableSchema>;

const SPANS = ["roll", "half", "match"] as const;
const RULES = { roll: playQuickRoll, half: playQuickHalf, match: playQuickMatch };

/** With `byRoll` each pair of dice waits for a click, all on one card. */
const Pace = { byRoll: v.optional(v.boolean(), false) };

/** Without `play`, the first card only presents the teams, so that bets can be laid. */
const QuickFixtureSchema = v.object({
  teams: SidesSchema,
  play: v.optional(v.nullable(v.picklist(SPANS)), null),
  ...Pace,
});

interface QuickInput {
  span: (typeof SPANS)[number] | null;
  byRoll: boolean;
}

export interface QuickReport extends QuickMatch, Pick<Outcome, "score" | "winner"> {
  events: QuickEvent[];
}

const begin = (input: QuickInput): Begin<QuickInput> => ({ input, summary: input.span === "match" && !input.byRoll });

export const quickGame: Game<QuickTable, QuickInput, QuickEvent, QuickReport> = {
  id: "vines-quick",
  schema: QuickTableSchema,
  open(payload) {
    const { teams, play, byRoll } = readPayload(QuickFixtureSchema, payload);
    checkNobodyTwice(teams);
    const match = openQuickMatch([rosterOf(teams[0], "first"), rosterOf(teams[1], "second")]);
    return { name: matchName(teams), state: { match }, step: begin({ span: play, byRoll }) };
  },
  commands: fromKeys(SPANS, (span) =>
    command(v.nullish(v.object(Pace), {}), { gmOnly: true, inTurn: true }, ({ byRoll }) => ({
      step: begin({ span, byRoll }),
    })),
  ),
  *play({ match }, { span, byRoll }, events) {
    if (span) yield* RULES[span](match, events, byRoll);
  },
  effects: () => [],
  report({ state: { match }, events }) {
    const { score, winner } = quickOutcome(match);
    return { ...match, score, winner, events };
  },
  isOver: ({ match }) => isQuickOver(match),
};
