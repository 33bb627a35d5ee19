import * as v from "valibot";
import type { VinesPool } from "../creature";
import { dice } from "../dice/formula";
import { describeIssue } from "../invalid";
import { Refusal } from "../refusal";
import { choose, roll, type Rule, type Topic } from "../steps/ask";
import { coachBoost, payForBoost, poolWith, usesOn } from "./charms";
import type { Reaction, ReactionDetail, ReactionOption, Response, Secrets, Slot } from "./choices";
import type { PoolRoll, Test, VinesEvent } from "./events";
import { countQuestion, isAskedTo, playsHighlights } from "./highlights";
import type { Offence } from "./offences";
import { diceOf, penaltyOf } from "./players";
import { boosted, BoostSchema, chanceAgainst, countSuccesses, succeeds, type Boost, type Opposition } from "./pools";
import type { FullMatch, Player } from "./state";

/** What every rule of extended play works on. */
export interface Play {
  match: FullMatch;
  events: VinesEvent[];
  secrets: Secrets;
}

/** A goal, a return to start positions or the end of the match has cut the round short (V11). */
export const isStopped = ({ match }: Play): boolean => match.order.length === 0;

/** V28: whether a player is throwing the match. */
export const isThrowing = ({ secrets }: Play, player: Player): boolean => secrets.throwing.includes(player.id);

/** V32. It is read from the secrets at each roll, so that the match, which players see, never holds it. */
export const contrabandOf = ({ secrets }: Play, { id }: Player): Secrets["contraband"][number] | undefined =>
  secrets.contraband.find(({ player, pieces }) => player === id && pieces > 0);

export function parseInput<T>(schema: v.GenericSchema<unknown, T>, value: unknown, reason: string): T {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  throw new Refusal(reason, describeIssue(result.issues[0]));
}

/** Rolls dice that are no player's pool, and take no boost: damage, and the referee's Perception. */
export function* rollPlain(who: string, purpose: string, count: number, doubleTens = true): Rule<PoolRoll> {
  const rolled = yield roll(who, purpose, dice(count, 10));
  const { successes, botch } = countSuccesses(rolled.faces, rolled.modifier, doubleTens);
  return { pool: null, penalty: 0, roll: rolled, extra: null, boost: null, boostKey: null, successes, botch };
}

const checkBoost = (value: unknown): Boost | null => parseInput(v.nullable(BoostSchema), value, "vinesBadBoost");

/** A Charm's name is left out, because a user's text must not reach a question's key. */
const scopeOf = ({ charms = {}, ...rest }: Boost): string => [...Object.values(rest), ...Object.values(charms)].join();

/** V8. The boost is always stored as an answer, even if the move brought it, so that the GM can add a stunt later. */
export function* rollPool(
  play: Play,
  player: Player,
  pool: VinesPool,
  purpose: string,
  given?: Boost,
  bonus = 0,
): Rule<PoolRoll> {
  const count = diceOf(player, pool, bonus);
  const { control, boostEveryRoll } = player.standing;
  const { key: boostKey, value: boost } = yield* choose({
    who: player.id,
    purpose: "boost",
    // After a die is edited, a different roll may come at this point, and it must not reuse the old roll's boost.
    scope: given && scopeOf(given),
    waits: !given && boostEveryRoll && control !== "coach",
    detail: { player: player.slot, roll: purpose, pool, dice: count },
    // A stunt holds for its roll even if an edit changes the size of the pool.
    grounds: [purpose, pool],
    coach: () => given ?? coachBoost(player, pool, purpose),
    check: checkBoost,
  });
  const { dice: added, automatic } = poolWith(player, pool, 0, boost ?? undefined);
  const charms = boost?.charms && usesOn(player, pool, boost);
  if (boost) payForBoost(player, boost, charms ?? []);
  const rolled = yield roll(player.id, purpose, dice(count + Number(contrabandOf(play, player)?.pool === pool), 10));
  const extra = added > 0 ? yield { ...roll(player.id, "boostDice", dice(added, 10)), addsTo: rolled.key } : null;
  const { successes, botch } = countSuccesses(
    extra ? [...rolled.faces, ...extra.faces] : rolled.faces,
    rolled.modifier + (extra?.modifier ?? 0) + automatic,
  );
  return { pool, penalty: penaltyOf(player), roll: rolled, extra, boost, charms, boostKey, successes, botch };
}

/** V9 */
export const judged = (rolled: PoolRoll, difficulty: number): Test => ({
  roll: rolled,
  difficulty,
  success: succeeds(rolled, difficulty),
});

/** The answer to a reaction. A bare choice is accepted in its place. */
export interface Reacted<R extends Reaction> {
  choice: Response<R>;
  boost?: Boost;
}

interface ReactionRequest<R extends Reaction> {
  purpose: R;
  against: Player | null;
  options: ReactionOption<R>[];
  /** The coach's choice, and its choice for a player who is throwing the match. */
  good: Response<R>;
  bad: Response<R>;
}

const AnswerSchema = v.object({ choice: v.string(), boost: v.optional(BoostSchema) });

/** Asks the player's user for a reaction, unless a standing answer or the coach gives it. */
export function* react<R extends Reaction>(play: Play, player: Player, prompt: ReactionRequest<R>): Rule<Reacted<R>> {
  const { options } = prompt;
  const purpose: Reaction = prompt.purpose;
  const standing = player.standing.answers[purpose];
  const isHopeless = playsHighlights(play.match, player) && purpose === "intercept" && prompt.good === "letGo";
  const waits = isAskedTo(play.match, player, purpose) && !isHopeless;
  if (waits) countQuestion(player);
  const listed = (choice: string): Response<R> | undefined =>
    options.find((option) => option.choice === choice)?.choice;
  const topic: Topic<"vines"> = {
    purpose,
    detail: { player: player.slot, against: prompt.against?.slot ?? null, options },
  };
  const { value } = yield* choose<Reacted<R>>({
    who: player.id,
    ...topic,
    waits,
    // The chances already follow from each opposition, and 0.1.0 stored its answers' grounds without one.
    grounds: { ...topic.detail, options: options.map((option) => ({ ...option, opposition: undefined })) },
    coach: () => ({ choice: listed(standing) ?? (isThrowing(play, player) ? prompt.bad : prompt.good) }),
    check: (given) => {
      const answer = parseInput(AnswerSchema, typeof given === "string" ? { choice: given } : given, "vinesBadBoost");
      const choice = listed(answer.choice);
      if (!choice) throw new Refusal("notAnOption");
      return { ...answer, choice };
    },
  });
  return value;
}

export const rolledOption = <Choice>(
  choice: Choice,
  dice: number,
  opposition: Opposition,
): { choice: Choice; dice: number; chance: number; opposition: Opposition } => ({
  choice,
  dice,
  chance: chanceAgainst(boosted(dice), opposition),
  opposition,
});

export const unrolled = <Choice>(choice: Choice): { choice: Choice; dice: null; chance: null } => ({
  choice,
  dice: null,
  chance: null,
});

declare module "../steps/ask" {
  interface QuestionDetails {
    vines: Record<Reaction, ReactionDetail> &
      Record<"call" | "callUnseen", { offence: Offence; player: Slot }> & {
        /** `roll` is the purpose of the roll that can be boosted. */
        boost: { player: Slot; roll: string; pool: VinesPool; dice: number };
      };
  }
}
