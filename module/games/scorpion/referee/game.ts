import * as v from "valibot";
import { escapeEnrichers } from "../../../foundry/i18n";
import { frameOf } from "../../../foundry/mapFrame";
import { findToken, mayActFor } from "../../../foundry/tokens";
import { matchStore } from "../../../referee";
import { command, openCommand, requireOwner, type Command } from "../../../referee/command";
import { naturalOf, type Effect } from "../../../referee/effects";
import type { Game, Played } from "../../../referee/game";
import { isLive, isOf } from "../../../referee/match";
import { Refusal } from "../../../rules/refusal";
import { CircleStatsSchema } from "../../../rules/scorpion/circle";
import { pointsLost, stingsIn, type CircleEvent } from "../../../rules/scorpion/events";
import { play, takeNews } from "../../../rules/scorpion/play";
import { callDraw, oneMoreScorpion } from "../../../rules/scorpion/score";
import { taunt } from "../../../rules/scorpion/taunts";
import { circleBoxScore } from "./boxScore";
import { takeSeats } from "./places";
import { LineUpSchema, seatPlayers, tidyUp, wakeUp } from "./seating";
import { noteFallen, noteLuck, sheetChanges } from "./sheets";
import { ScorpionStateSchema, type ScorpionInput, type ScorpionReport, type ScorpionState } from "./state";

/** Beyond this many events, a summary keeps only the innings and the deaths. */
const LONGEST_SUMMARY = 40;
const HIGHLIGHTS = ["lit", "burnedUp", "taunted", "hit", "stung", "defended", "immune", "fellAsleep", "escaped"];
const HEADLINES = ["died", "wentDown", "left", "inningEnded", "level", "ended"];

export const playsInCircle = ({ circle }: ScorpionState, user: User): boolean =>
  circle.seats.some(({ id }) => mayActFor(user, id));

/** Whether every token is gone. Play must then stop, or the seating order would pick a winner and settle the bets. */
const isDeserted = ({ circle }: ScorpionState): boolean => !circle.seats.some(({ id }) => findToken(id));

function playOn(move: "charge" | "inning" | "match"): Command<ScorpionState, ScorpionInput> {
  const automatic = move !== "charge";
  return command(v.unknown(), { inTurn: true, gmOnly: automatic }, (_, state: ScorpionState, context) => {
    if (!playsInCircle(state, context.sender)) throw new Refusal("notPlaying");
    if (state.circle.phase === "level") throw new Refusal("isLevel");
    if (isDeserted(state)) throw new Refusal("circleDeserted");
    // 0.1.0 did not record the map.
    state.map ??= frameOf(context.scene);
    return { step: { input: { move, news: sheetChanges(state) }, automatic } };
  });
}

const call = (move: "oneMore" | "draw"): Command<ScorpionState, ScorpionInput> =>
  command(v.unknown(), { inTurn: true, gmOnly: true }, () => ({ step: { input: { move, news: [] } } }));

/** It is not `inTurn`, so that two players who taunt at the same moment are both heard. */
const callTaunt = command(v.object({ who: v.string() }), {}, ({ who }, state: ScorpionState, { sender }) => {
  requireOwner(sender, who);
  return { step: { input: { move: "taunt", who, news: sheetChanges(state) } satisfies ScorpionInput } };
});

const leave = command(v.unknown(), { gmOnly: true, defers: true }, (_, state: ScorpionState) => {
  const news = sheetChanges(state).filter(([, stats]) => stats === null);
  return news.length > 0 && !isDeserted(state)
    ? { step: { input: { move: "news", news } satisfies ScorpionInput } }
    : undefined;
});

const burnLuck = (who: string, luck = 0): Effect[] => (luck > 0 ? [{ type: "harm", who, harm: { luck } }] : []);

function harmsOf(event: CircleEvent): Effect[] {
  if (event.type === "stung") return [{ type: "harm", who: event.who, harm: { damage: event.damage } }];
  if (event.type === "swung" || event.type === "saved") {
    const { who, check, lent } = event;
    return [...burnLuck(who, check.burned?.points), ...(lent ? burnLuck(lent.who, lent.points.value) : [])];
  }
  if (event.type !== "fellAsleep" && event.type !== "died" && event.type !== "woke") return [];
  return [{ type: "unconscious", who: event.who, active: event.type !== "woke" }];
}

/** A linked actor takes its harm even if its token was deleted while the step waited. */
const toSheet = ({ homes }: ScorpionState, effect: Effect): Effect => {
  const actor = findToken(effect.who) ? undefined : homes.find(({ who }) => who === effect.who)?.actor;
  return actor ? { ...effect, who: actor } : effect;
};

const naturalIn = (event: CircleEvent): Effect[] => (event.type === "swung" ? naturalOf(event.who, event.check) : []);

function report({ state, input, events }: Played<ScorpionState, ScorpionInput, CircleEvent>): ScorpionReport | null {
  if (input.move === "news" && events.length === 0) return null;
  const { teams, score, phase, round, agreedInnings, winner, innings, seats } = state.circle;
  const only = (types: string[]): CircleEvent[] => events.filter(({ type }) => types.includes(type));
  const highlights = only([...HIGHLIGHTS, ...HEADLINES]);
  const summary = highlights.length > LONGEST_SUMMARY ? only(HEADLINES) : highlights;
  return {
    move: input.move,
    ...(input.move === "inning" || input.move === "match" ? { events: summary, stings: stingsIn(events) } : { events }),
    ...(input.move === "match" && { lost: pointsLost(events, seats) }),
    players: Object.fromEntries(seats.map(({ id, name, team }) => [id, { name, team }])),
    teams,
    score,
    stage: { phase, round, agreedInnings, winner, inning: innings.length },
    friendly: state.friendly,
    taunts: state.circle.taunts,
  };
}

function tokensInCircles(): string[] {
  return matchStore
    .all()
    .filter((match) => isOf(scorpionGame, match))
    .filter(isLive)
    .flatMap(({ state }) => [...state.nomads, ...state.homes.map(({ who }) => who)]);
}

export const scorpionGame = {
  id: "scorpion",
  schema: ScorpionStateSchema,
  open: openCommand(LineUpSchema, (lineUp, { scene }) => seatPlayers(lineUp, scene, tokensInCircles())),
  checkReopening({ homes }) {
    const taken = tokensInCircles();
    const busy = homes.find(({ who }) => taken.includes(who));
    if (busy) throw new Refusal("inNewerCircle", { name: findToken(busy.who)?.name ?? "" });
  },
  commands: {
    charge: playOn("charge"),
    inning: playOn("inning"),
    match: playOn("match"),
    oneMore: call("oneMore"),
    draw: call("draw"),
    taunt: callTaunt,
    leave,
  },
  *play({ circle }, { move, who = "", news, fallen, luck }, events) {
    takeNews(circle, news, events);
    for (const player of circle.seats) if (player.luck) player.luck.score = luck?.[player.id] ?? player.luck.score;
    if (move === "oneMore") oneMoreScorpion(circle, events);
    else if (move === "draw") callDraw(circle, events);
    else if (move === "taunt") taunt(circle, who, events);
    else if (move !== "seat" && move !== "news") yield* play(circle, move, events, fallen);
  },
  effects: ({ before, state, input, events }) => [
    ...wakeUp(
      before,
      events.flatMap((event) => (event.type === "left" || event.type === "woke" ? event.who : [])),
    ),
    ...(state.friendly ? [] : events.flatMap(harmsOf).map((effect) => toSheet(state, effect))),
    // Natural 20s and 1s count for a sheet only on a single charge, and not when the GM plays out a whole inning.
    ...(state.friendly || input.move !== "charge" ? [] : events.flatMap(naturalIn)),
    ...(state.circle.phase === "over" ? tidyUp(state) : []),
  ],
  report,
  syncSheets(state) {
    const news = isDeserted(state) ? [] : sheetChanges(state);
    return news.length > 0 ? { input: { move: "news", news } } : undefined;
  },
  sheetFields({ type, isPerson }) {
    if (type) return type === "uncounted" ? ["found"] : [];
    // The match window shows everyone the HP of a player's character.
    return Object.keys(CircleStatsSchema.entries).filter((key) => !(isPerson && key === "hp"));
  },
  reviseInput: (input, question, before) => noteLuck(noteFallen(input, question, before), question, before),
  keepsOwnLuck: ({ friendly }) => friendly,
  placeTokens: takeSeats,
  firstStepSetsUp: true,
  deletedTokens: {
    watched: ({ circle }) =>
      circle.seats.flatMap(({ id, condition }) => (condition === "dead" || condition === "gone" ? [] : id)),
    command: "leave",
  },
  abandon: tidyUp,
  result: ({ circle: { teams, score, winner } }) => ({ teams, score, winner }),
  record: ({ circle }) => ({
    template: "scorpion/box-score",
    data: circleBoxScore(circle, circle.seats, escapeEnrichers),
  }),
} satisfies Game<ScorpionState, ScorpionInput, CircleEvent, ScorpionReport>;
