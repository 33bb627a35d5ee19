import * as v from "valibot";
import { getTypeData } from "../../../data/typeData";
import { centreOf, cornerFor, sizeOf, type Point } from "../../../foundry/geometry";
import { t } from "../../../foundry/i18n";
import { art, MODULE_ID } from "../../../foundry/id";
import { actorOf, findActor, findToken, tokenOf, tokenUuid } from "../../../foundry/tokens";
import { levelOf } from "../../../foundry/version";
import { readCreature } from "../../../hosts/creature";
import { tempHpOf } from "../../../hosts/writes";
import type { Opening } from "../../../referee/command";
import type { Effect } from "../../../referee/effects";
import { parseFormula } from "../../../rules/dice/formula";
import { seededRoller } from "../../../rules/dice/seeded";
import { LIMITS } from "../../../rules/limits";
import { sum } from "../../../rules/lists";
import { clamp } from "../../../rules/numbers";
import { Refusal, required } from "../../../rules/refusal";
import {
  BLUE_POISON_DC,
  BLUE_SCORPION,
  checkTeamSizes,
  formCircle,
  type CircleEntrant,
  type CircleStats,
  type Scorpion,
} from "../../../rules/scorpion/circle";
import { nomad, statsOf } from "../../../rules/scorpion/entrants";
import type { Team } from "../../../rules/team";
import { PixelSchema, type ScorpionInput, type ScorpionState } from "./state";

const Side = v.object({
  name: v.pipe(v.string(), v.maxLength(LIMITS.nameLength)),
  /** Tokens' UUIDs, and null for each nomad to be made. */
  players: v.array(v.nullable(v.string())),
});

export const LineUpSchema = v.object({
  teams: v.tuple([Side, Side]),
  bench: v.array(v.string()),
  innings: v.number(),
  triples: v.boolean(),
  initiativeDie: v.number(),
  friendly: v.boolean(),
  /** The UUID of a scorpion actor, or null for the blue scorpion. */
  scorpion: v.nullable(v.string()),
  /** Where the circle goes if no token says where. */
  near: v.optional(PixelSchema),
});
export type LineUp = v.InferOutput<typeof LineUpSchema>;

/** In token widths. */
const SEAT_SPACING = 1.55;
const LEAST_RADIUS = 2;
const BENCH_DISTANCE = 2;
const NOMAD_PICTURES = 6;

interface Species {
  scorpion: Scorpion;
  poisonDc: number;
  name: string;
  img: string;
}

export function speciesOf(uuid: string | null): Species {
  const img = art("scorpion-burning");
  if (!uuid) return { scorpion: BLUE_SCORPION, poisonDc: BLUE_POISON_DC, name: t("SWV.scorpion.blue"), img };
  const actor = required(findActor(uuid), "notAScorpion");
  const { hitDice, ac, attack, initiative, sting, poisonRounds, poisonDc } = required(
    getTypeData(actor, "scorpion"),
    "notAScorpion",
  );
  const dice = { hitDice: parseFormula(hitDice), sting: parseFormula(sting), poisonRounds: parseFormula(poisonRounds) };
  return { scorpion: { ac, attack, initiative, ...dice }, poisonDc, name: actor.name, img: actor.img ?? img };
}

/** A player's numbers. Temporary HP count as HP, since a sting takes them first. */
export function readStats(actor: Actor, poisonDc: number): CircleStats {
  const stats = statsOf(readCreature(actor), poisonDc);
  return stats.hp > 0 ? { ...stats, hp: stats.hp + tempHpOf(actor) } : stats;
}

/** Forms the circle, and moves and makes its tokens. `taken` are the tokens of other circles. */
export function seatPlayers(lineUp: LineUp, scene: Scene, taken: string[]): Opening<ScorpionState, ScorpionInput> {
  checkTeamSizes(lineUp.teams[0].players.length, lineUp.teams[1].players.length);
  const tokens = checkTokens(lineUp, scene, taken);
  const species = speciesOf(lineUp.scorpion);
  const newUuid = (): string => tokenUuid(scene.id ?? "", foundry.utils.randomID());
  const makeNomad = nomadMaker(species.poisonDc);
  const entrant = (uuid: string | null): CircleEntrant => {
    if (!uuid) return makeNomad(newUuid());
    const token = tokenOf(uuid);
    const actor = actorOf(token);
    return {
      ...readStats(actor, species.poisonDc),
      id: uuid,
      name: token.name,
      isPerson: actor.hasPlayerOwner,
    };
  };
  const side = (team: Team): { name: string; players: CircleEntrant[] } => ({
    name: lineUp.teams[team].name,
    players: lineUp.teams[team].players.map(entrant),
  });
  const circle = formCircle({ ...lineUp, teams: [side(0), side(1)], scorpion: species.scorpion });

  const cell = scene.grid.size;
  const width = Math.max(cell, ...tokens.map((token) => sizeOf(token).width));
  const radius = width * Math.max(LEAST_RADIUS, (circle.seats.length * SEAT_SPACING) / (2 * Math.PI));
  const benchRadius = radius + width * BENCH_DISTANCE;
  const centre = findCentre(scene, tokens, lineUp.near, (lineUp.bench.length > 0 ? benchRadius : radius) + width);
  const state: ScorpionState = {
    circle,
    centre,
    radius,
    friendly: lineUp.friendly,
    poisonDc: species.poisonDc,
    scorpionToken: newUuid(),
    nomads: circle.seats.map(({ id }) => id).filter((id) => !findToken(id)),
    homes: tokens.map(({ uuid, actor, actorLink, _source: { x, y } }) => ({
      who: uuid,
      x,
      y,
      ...(actorLink && { actor: actor?.uuid }),
    })),
  };

  const spawn = (who: string, name: string, src: string, at: Point): Effect => {
    const size = { width: scene.grid.sizeX, height: scene.grid.sizeY };
    const beside = tokens[0] && { ...levelOf(tokens[0]), elevation: tokens[0].elevation };
    const look = { texture: { src }, displayName: CONST.TOKEN_DISPLAY_MODES.HOVER, lockRotation: true };
    const flags = { [MODULE_ID]: { scorpionMade: true } };
    return { type: "spawn", who, data: { name, ...cornerFor(at, size), ...beside, ...look, flags } };
  };
  const move = (who: string, at: Point): Effect => ({ type: "move", who, to: cornerFor(at, sizeOf(tokenOf(who))) });
  const benchStep = Math.min((width * 1.15) / benchRadius, (2 * Math.PI) / lineUp.bench.length);
  const effects = [
    ...circle.seats.map(({ id, name, team }, index) => {
      const picture = art(`${team === 0 ? "hunter" : "nomad"}-${(Math.floor(index / 2) % NOMAD_PICTURES) + 1}`);
      return findToken(id) ? move(id, seatAt(state, index)) : spawn(id, name, picture, seatAt(state, index));
    }),
    ...lineUp.bench.map((who, index, { length }) =>
      move(who, around(centre, benchRadius, Math.PI + (index - (length - 1) / 2) * benchStep)),
    ),
    spawn(state.scorpionToken, species.name, species.img, centre),
  ];
  const name = t("SWV.scorpion.versus", { first: circle.teams[0], second: circle.teams[1] });
  return { name, state, effects, step: { input: { move: "seat", news: [] } } };
}

function checkTokens({ teams, bench }: LineUp, scene: Scene, taken: string[]): TokenDocument[] {
  const placed = new Set(taken);
  return [...teams.flatMap(({ players }) => players), ...bench].flatMap((uuid) => {
    if (!uuid) return [];
    const token = tokenOf(uuid);
    if (token.parent !== scene) throw new Refusal("otherScene", { name: token.name });
    if (placed.has(uuid)) throw new Refusal("seatedTwice", { name: token.name });
    placed.add(uuid);
    return token;
  });
}

function nomadMaker(poisonDc: number): (id: string) => CircleEntrant {
  const roller = seededRoller(Math.floor(Math.random() * 2 ** 32));
  const names = t("SWV.scorpion.nomadNames").split(", ");
  return (id) => {
    const [name = t("SWV.scorpion.setUp.nomad")] = names.splice(roller(names.length) - 1, 1);
    return { ...nomad(roller, poisonDc), id, name, isPerson: false };
  };
}

/** Where the circle goes: among the tokens, and far enough from the map's edges for all of it to fit. */
function findCentre(scene: Scene, tokens: TokenDocument[], near: Point | undefined, margin: number): Point {
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const fit = (axis: "x" | "y", start: number, length: number): number => {
    const middle = start + length / 2;
    const wanted =
      tokens.length > 0 ? sum(tokens.map((token) => centreOf(token)[axis])) / tokens.length : (near?.[axis] ?? middle);
    const slack = Math.max(0, length / 2 - margin);
    return Math.round(clamp(wanted, middle - slack, middle + slack));
  };
  return { x: fit("x", sceneX, sceneWidth), y: fit("y", sceneY, sceneHeight) };
}

/** Angles run clockwise from the top. */
const around = (centre: Point, radius: number, angle: number): Point => ({
  x: centre.x + Math.sin(angle) * radius,
  y: centre.y - Math.cos(angle) * radius,
});

/** A fractional index is a place between two seats, and `reach` a share of the radius. */
export const seatAt = ({ centre, radius, circle }: ScorpionState, index: number, reach = 1): Point =>
  around(centre, radius * reach, (2 * Math.PI * index) / circle.seats.length);

/** Wakes those of these players who are asleep, even if their tokens have gone. Nobody at 0 HP is touched. */
export function wakeUp({ friendly, circle, homes }: ScorpionState, players: string[]): Effect[] {
  const sleepers = circle.seats.filter(({ id, condition }) => condition === "asleep" && players.includes(id));
  return (friendly ? [] : sleepers).flatMap(({ id }): Effect[] => {
    const who = findToken(id) ? id : (homes.find((home) => home.who === id)?.actor ?? id);
    const actor = findActor(who);
    return actor && readCreature(actor).hp > 0 ? [{ type: "unconscious", who, active: false }] : [];
  });
}

/** Puts the tokens back and lets sleepers wake. */
export function tidyUp(state: ScorpionState): Effect[] {
  const players = state.circle.seats.map(({ id }) => id);
  return [
    ...wakeUp(state, players),
    ...state.homes.map(({ who, x, y }): Effect => ({ type: "move", who, to: { x, y } })),
    ...[...state.nomads, state.scorpionToken].map((who): Effect => ({ type: "remove", who })),
  ];
}
