import * as v from "valibot";
import { command, openCommand, type NewStep } from "../../../referee/command";
import type { Game } from "../../../referee/game";
import { quickOutcome, type Outcome } from "../../../rules/vines/outcome";
import {
  canStart,
  openQuickMatch,
  playQuickHalf,
  playQuickMatch,
  playQuickRoll,
  QuickMatchSchema,
  ratingsOf,
  type QuickEvent,
  type QuickMatch,
} from "../../../rules/vines/quick";
import { fromKeys, poolsOf, type Entrant } from "../../../rules/vines/teams";
import { matchName } from "./opening";
import { checkNobodyTwice, rosterOf, SidesSchema, type Side } from "./sides";

/** `who` is the UUID of a token or an actor, and is empty for a generated player. */
const StarSchema = v.nullable(v.object({ who: v.string(), name: v.string() }));

/** Quick play rolls for nobody in particular, so its finale names the player who adds most to each team's Offense. */
const QuickStateSchema = v.object({ match: QuickMatchSchema, stars: v.optional(v.array(StarSchema)) });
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

function starOf(side: Side): v.InferOutput<typeof StarSchema> {
  const { players } = rosterOf(side);
  const offense = ({ athlete }: Entrant): number => ratingsOf([poolsOf(athlete)]).offense;
  const [star] = players.filter(canStart).sort((a, b) => offense(b) - offense(a));
  const member = star && side.players[players.indexOf(star)];
  return member ? { who: "uuid" in member ? member.uuid : "", name: star.name } : null;
}

const begin = (input: QuickInput): NewStep<QuickInput> => ({ input, summary: input.span === "match" && !input.byRoll });

export const quickGame = {
  id: "vines-quick",
  schema: QuickStateSchema,
  open: openCommand(QuickTermsSchema, ({ teams, play, byRoll }) => {
    checkNobodyTwice(teams);
    const match = openQuickMatch([rosterOf(teams[0], "first"), rosterOf(teams[1], "second")]);
    // A rematch waits for bets.
    return {
      name: matchName(teams),
      state: { match, stars: teams.map(starOf) },
      terms: { teams },
      step: begin({ span: play, byRoll }),
    };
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
  result: ({ match }) => ({ ...quickOutcome(match), teams: [match.teams[0].name, match.teams[1].name] }),
  report({ state: { match }, events }) {
    const { score, winner } = quickOutcome(match);
    return { ...match, score, winner, events };
  },
} satisfies Game<QuickState, QuickInput, QuickEvent, QuickReport>;
