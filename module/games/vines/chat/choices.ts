import * as v from "valibot";
import { t } from "../../../foundry/i18n";
import { latestStep, stateBefore } from "../../../referee/match";
import { topicOf } from "../../../rules/steps/keys";
import type { Answer } from "../../../rules/steps/replay";
import { MoveSchema, REACTIONS, type Move, type Reaction } from "../../../rules/vines/choices";
import { playerAt } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import type { ChoiceField, Line } from "../../../ui/lines";
import { offersFor } from "../apps/turnControls";
import type { StoredVinesMatch, VinesState } from "../referee/state";

type Options = NonNullable<ChoiceField["options"]>;
type Choice = Pick<ChoiceField, "value"> & { options: Options };

const withoutBoost = (move: Move): string => JSON.stringify({ ...move, boost: undefined });

/** A throw's button has little more than a name, since its icon says the rest. */
const labelOf = ({ match }: VinesState, move: Move, label: string): string =>
  "target" in move ? t(`SWV.vines.chosen.${move.type}`, { name: playerAt(match, move.target).name }) : label;

/** The moves that were on offer when the step began. A boost stays with whichever is chosen. */
function moveChoice(stored: StoredVinesMatch, { slot }: Player, made: Move): Choice {
  const state = stateBefore(stored) as VinesState;
  const { usual, rare, done } = offersFor({ ...stored, state }, playerAt(state.match, slot));
  const boost = "boost" in made ? made.boost : undefined;
  const options: Options = [...usual, ...rare, ...done].flatMap(({ label, move }) =>
    move ? { value: withoutBoost(move), label: labelOf(state, move, label), answer: { ...move, boost } } : [],
  );
  const value = withoutBoost(made);
  if (!options.some((option) => option.value === value))
    options.unshift({
      value,
      label: t(`SWV.vines.chosen.${made.type === "leap" ? "aimedLeap" : "other"}`),
      answer: made,
    });
  return { value, options };
}

const Reacted = v.union([
  v.looseObject({ choice: v.string() }),
  v.pipe(
    v.string(),
    v.transform((choice) => ({ choice })),
  ),
]);
const Offered = v.object({ options: v.array(v.object({ choice: v.string() })) });

function reactionChoice(purpose: Reaction, { value, grounds }: Answer): Choice {
  const made = v.parse(Reacted, value);
  // A standing answer has no record of what was on offer, so all are listed, and the referee refuses any that was not.
  const asked: unknown = JSON.parse(grounds ?? "null");
  const offered = v.is(Offered, asked) ? asked.options.map(({ choice }) => choice) : REACTIONS[purpose];
  const options = offered.map((choice) => ({
    value: choice,
    label: t(`SWV.vines.option.${choice}`),
    answer: { ...made, choice },
  }));
  return { value: made.choice, options };
}

const isReaction = (purpose: string): purpose is Reaction => Object.hasOwn(REACTIONS, purpose);

function choiceOf(stored: StoredVinesMatch, player: Player, purpose: string, answer: Answer): Choice | undefined {
  if (purpose === "ownMove") return moveChoice(stored, player, v.parse(MoveSchema, answer.value));
  const isPersons = player.standing.control !== "coach" || answer.grounds !== undefined;
  // A roll can have the same purpose as the reaction that led to it.
  return isReaction(purpose) && isPersons && !answer.faces ? reactionChoice(purpose, answer) : undefined;
}

/** The moves and reactions that people chose in the latest step. The card's own lines tell only what came of them. */
export function choiceLines(stored: StoredVinesMatch): Line[] {
  return Object.entries(latestStep(stored)?.script?.answers ?? {}).flatMap(([key, answer]): Line[] => {
    const { who, purpose } = topicOf(key);
    const player = stored.state.match.players.find(({ id }) => id === who);
    const choice = player && choiceOf(stored, player, purpose, answer);
    if (!player || !choice || choice.options.length < 2) return [];
    const { name, team } = player;
    const label = t(`SWV.vines.chosen.${purpose === "ownMove" ? "move" : "reaction"}`, { name });
    const chosen = choice.options.find(({ value }) => value === choice.value)?.label ?? "";
    const text = t("SWV.vines.chosen.line", { label, chosen });
    return [{ text, team, icon: "hand-pointer", tone: "aside", choice: { ...choice, name: key, label } }];
  });
}
