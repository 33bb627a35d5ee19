import * as v from "valibot";
import { command, openCommand, type NewStep } from "../../../referee/command";
import type { Game } from "../../../referee/game";
import { quickOutcome, type Outcome } from "../../../rules/vines/outcome";
import {
  openQuickMatch,
  playQuickHalf,
  playQuickMatch,
  playQuickRoll,
  QuickMatchSchema,
  type QuickEvent,
  type QuickMatch,
} from "../../../rules/vines/quick";
import { fromKeys } from "../../../rules/vines/teams";
import { matchName } from "./opening";
import { checkNobodyTwice, rosterOf, SidesSchema } from "./sides";

const QuickStateSchema = v.object({ match: QuickMatchSchema });
export type QuickState = v.InferOutput<typeof QuickStateSchema>;

const SPANS = ["roll", "half", "match"] as const;
const RULES = { roll: playQuickRoll, half: playQuickHalf, match: playQuickMatch };

/** With `byRoll` each pair of dice waits for a click, all on one card. */
const Pace = { byRoll: v.optional(v.boolean(), false) };

/** Without `play`, the first card only presents the teams, so that bets can be laid. */
const QuickTermsSchema = v.object({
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

const begin = (input: QuickInput): NewStep<QuickInput> => ({ input, summary: input.span === "match" && !input.byRoll });

export const quickGame = {
  id: "vines-quick",
  schema: QuickStateSchema,
  open: openCommand(QuickTermsSchema, ({ teams, play, byRoll }) => {
    checkNobodyTwice(teams);
    const match = openQuickMatch([rosterOf(teams[0], "first"), rosterOf(teams[1], "second")]);
    // A rematch waits for bets.
    return { name: matchName(teams), state: { match }, terms: { teams }, step: begin({ span: play, byRoll }) };
  }),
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
} satisfies Game<QuickState, QuickInput, QuickEvent, QuickReport>;
