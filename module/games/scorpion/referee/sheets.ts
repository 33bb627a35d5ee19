import * as v from "valibot";
import { findToken } from "../../../foundry/tokens";
import { conditionOf } from "../../../hosts/condition";
import { readCreature } from "../../../hosts/creature";
import { cachedCreature } from "../../../hosts/creatureCache";
import { tempHpOf, unconsciousId } from "../../../hosts/writes";
import { matchStore } from "../../../referee";
import { luckOnSheet } from "../../../referee/luck";
import { isLive, latestStep, stateBefore } from "../../../referee/match";
import type { Creature } from "../../../rules/creature";
import { at } from "../../../rules/lists";
import { CircleStatsSchema, copyCircle, type CirclePlayer, type CircleStats } from "../../../rules/scorpion/circle";
import { statsOf } from "../../../rules/scorpion/entrants";
import { takeNews, type News } from "../../../rules/scorpion/play";
import type { Question } from "../../../rules/steps/replay";
import type { ScorpionInput, ScorpionMatch, ScorpionState } from "./state";

/** A player's numbers. Temporary HP count as HP, since a sting takes them first. */
export function readStats(
  actor: Actor,
  poisonDc: number,
  read: (actor: Actor) => Creature = readCreature,
): CircleStats {
  const stats = statsOf(read(actor), poisonDc);
  return stats.hp > 0 ? { ...stats, hp: stats.hp + tempHpOf(actor) } : stats;
}

/** The condition that the host's statuses give a player, or undefined if the circle has it right. */
function newCondition({ friendly }: ScorpionState, player: CirclePlayer, token: TokenDocument): News["condition"] {
  const status = conditionOf(token);
  // The poison's sleep is marked on the sheet where it can be, so a sleeper who has lost the mark has been woken.
  const ofSleeper = !friendly && token.actor && unconsciousId() ? "unconscious" : "able";
  if (player.condition === "asleep" && status === ofSleeper) return undefined;
  const condition = status === "able" ? "standing" : status === "dead" ? "dead" : "down";
  return condition === player.condition ? undefined : condition;
}

const statsText = (stats: CircleStats): string => JSON.stringify(v.parse(CircleStatsSchema, stats));

/** Players who differ from the circle: one may have been healed, re-armed, knocked out or deleted since the last step. */
export function sheetChanges(state: ScorpionState, read?: (actor: Actor) => Creature): ScorpionInput["news"] {
  return state.circle.seats.flatMap((player): ScorpionInput["news"] => {
    if (player.condition === "dead" || player.condition === "gone") return [];
    const token = findToken(player.id);
    if (!token) return [[player.id, null]];
    // A token whose actor has been deleted plays on with the numbers that it had, as a nomad does.
    const sheet = token.actor ? readStats(token.actor, state.poisonDc, read) : player;
    const stats = v.parse(CircleStatsSchema, state.friendly ? { ...sheet, hp: player.hp, luck: player.luck } : sheet);
    const isPerson = token.actor?.hasPlayerOwner ?? false;
    const condition = newCondition(state, player, token);
    const isSame = !condition && isPerson === player.isPerson && statsText(stats) === statsText(player);
    return isSame ? [] : [[player.id, { ...stats, isPerson, ...(condition && { condition }) }]];
  });
}

/** Someone who is knocked out while they are being asked to swing does not get the swing. */
export function noteFallen(input: ScorpionInput, { purpose, who }: Question, before: ScorpionState): ScorpionInput {
  const token = findToken(who);
  const status = token && purpose === "swing" ? conditionOf(token) : "able";
  // A sleeper who has woken in this step keeps the status until the step ends.
  const wasAsleep = before.circle.seats.some(({ id, condition }) => id === who && condition === "asleep");
  if (status === "able" || (status === "unconscious" && wasAsleep)) return input;
  return { ...input, fallen: { ...input.fallen, [who]: status === "dead" ? "dead" : "down" } };
}

/** Someone whose Luck is raised while they are being asked can burn it at once. */
export function noteLuck(input: ScorpionInput, { who }: Question, { friendly, circle }: ScorpionState): ScorpionInput {
  const stats = new Map(input.news).get(who) ?? circle.seats.find(({ id }) => id === who);
  const [had, now] = [input.luck?.[who] ?? stats?.luck?.score ?? 0, luckOnSheet(who)];
  return !friendly && now > had ? { ...input, luck: { ...input.luck, [who]: now } } : input;
}

/** The players as their sheets have them now, for a view. The circle itself catches up at its next step. */
export function playersNow(match: ScorpionMatch): CirclePlayer[] {
  const { state, question } = match;
  // The sheets are behind the circle until a step's effects have been written.
  const isAhead = match.report !== null && matchStore.pendingWrites(match).length > 0;
  if (!isLive(match) || isAhead) return state.circle.seats;
  const circle = copyCircle(state.circle);
  if (!question) {
    takeNews(circle, sheetChanges(state, cachedCreature), []);
    return circle.seats;
  }
  // A step that is waiting has not put its stings on the sheets yet.
  const before = stateBefore(match) as ScorpionState;
  const atStart = new Map((latestStep(match)?.script?.input as ScorpionInput | undefined)?.news);
  const now = new Map(sheetChanges(before, cachedCreature));
  before.circle.seats.forEach(({ id, hp }, seat) => {
    at(circle.seats, seat).hp += (now.get(id)?.hp ?? hp) - (atStart.get(id)?.hp ?? hp);
  });
  return circle.seats;
}
