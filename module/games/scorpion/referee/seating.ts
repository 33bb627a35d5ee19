import * as v from "valibot";
import { getTypeData } from "../../../data/typeData";
import { centreOf, cornerFor, type Point } from "../../../foundry/geometry";
import { t } from "../../../foundry/i18n";
import { art, MODULE_ID } from "../../../foundry/id";
import { actorOf, findActor, findToken, tokenOf, tokenUuid } from "../../../foundry/tokens";
import { levelOf } from "../../../foundry/version";
import { readCreature } from "../../../hosts/creature";
import type { Opening } from "../../../referee/command";
import type { Effect } from "../../../referee/effects";
import { parseFormula } from "../../../rules/dice/formula";
import { seededRoller } from "../../../rules/dice/seeded";
import { LIMITS } from "../../../rules/limits";
import { sum } from "../../../rules/lists";
import { Refusal, required } from "../../../rules/refusal";
import {
  BLUE_POISON_DC,
  BLUE_SCORPION,
  checkTeamSizes,
  CircleStatsSchema,
  formCircle,
  type CircleEntrant,
  type Scorpion,
} from "../../../rules/scorpion/circle";
import { nomad, NOMAD_STRENGTHS } from "../../../rules/scorpion/entrants";
import type { Team } from "../../../rules/team";
import { clearOfBystanders, layOut, onPresentMap, seatAt, takeSeats } from "./places";
import { readStats } from "./sheets";
import { PixelSchema, type ScorpionInput, type ScorpionState } from "./state";

const Name = v.pipe(v.string(), v.maxLength(LIMITS.nameLength));

/** A token's UUID, a nomad who has played before, or null for a nomad to be made. */
const SeatSchema = v.nullable(v.union([v.string(), v.object({ name: Name, stats: CircleStatsSchema })]));
type Seat = v.InferOutput<typeof SeatSchema>;

const Side = v.object({ name: Name, players: v.array(SeatSchema) });

export const LineUpSchema = v.object({
  teams: v.tuple([Side, Side]),
  bench: v.array(v.string()),
  innings: v.number(),
  triples: v.boolean(),
  ownRolls: v.optional(v.boolean()),
  taunts: v.optional(v.boolean()),
  /** Of the nomads that are to be made. */
  strength: v.optional(v.picklist(NOMAD_STRENGTHS)),
  initiativeDie: v.number(),
  friendly: v.boolean(),
  /** The UUID of a scorpion actor, or null for the blue scorpion. */
  scorpion: v.nullable(v.string()),
  /** Where the circle goes if no token says where. */
  near: v.optional(PixelSchema),
});
export type LineUp = v.InferOutput<typeof LineUpSchema>;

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

/** Forms the circle, and moves and makes its tokens. `taken` are the tokens of other circles. */
export function seatPlayers(lineUp: LineUp, scene: Scene, taken: string[]): Opening<ScorpionState, ScorpionInput> {
  checkTeamSizes(lineUp.teams[0].players.length, lineUp.teams[1].players.length);
  const tokens = checkTokens(lineUp, scene, taken);
  if (!lineUp.friendly) checkSheets(tokens.filter(({ uuid }) => !lineUp.bench.includes(uuid)));
  const species = speciesOf(lineUp.scorpion);
  const newUuid = (): string => tokenUuid(scene.id ?? "", foundry.utils.randomID());
  const makeNomad = nomadMaker(species.poisonDc, lineUp.strength);
  const entrant = (uuid: Seat): CircleEntrant => {
    if (uuid === null) return makeNomad(newUuid());
    if (typeof uuid !== "string") return { ...uuid.stats, id: newUuid(), name: uuid.name, isPerson: false };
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

  const homes = tokens.map(({ uuid, actor, actorLink, _source: { x, y } }) => ({
    who: uuid,
    x,
    y,
    ...(actorLink && { actor: actor?.uuid }),
  }));
  const wanted: ScorpionState = {
    circle,
    ...layOut({ circle, homes }, scene, wantedCentre(scene, tokens, lineUp.near)),
    friendly: lineUp.friendly,
    poisonDc: species.poisonDc,
    scorpionToken: newUuid(),
    nomads: circle.seats.map(({ id }) => id).filter((id) => !findToken(id)),
    homes,
  };
  const state = clearOfBystanders(wanted, scene);

  const spawn = (who: string, name: string, src: string, at: Point): Effect => {
    const size = { width: scene.grid.sizeX, height: scene.grid.sizeY };
    const beside = tokens[0] && { ...levelOf(tokens[0]), elevation: tokens[0].elevation };
    const look = { texture: { src }, displayName: CONST.TOKEN_DISPLAY_MODES.HOVER, lockRotation: true };
    const flags = { [MODULE_ID]: { scorpionMade: true } };
    return { type: "spawn", who, data: { name, ...cornerFor(at, size), ...beside, ...look, flags } };
  };
  const effects = [
    ...takeSeats(state),
    ...circle.seats.flatMap(({ id, name, team }, index) => {
      const picture = art(`${team === 0 ? "hunter" : "nomad"}-${(Math.floor(index / 2) % NOMAD_PICTURES) + 1}`);
      return findToken(id) ? [] : spawn(id, name, picture, seatAt(state, index));
    }),
    spawn(state.scorpionToken, species.name, species.img, state.centre),
  ];
  const name = t("SWV.scorpion.versus", { first: circle.teams[0], second: circle.teams[1] });
  const teams = lineUp.teams.map((side, team) => ({
    ...side,
    players: circle.seats
      .filter((player) => player.team === team)
      .map((player) =>
        findToken(player.id) ? player.id : { name: player.name, stats: v.parse(CircleStatsSchema, player) },
      ),
  }));
  return { name, state, effects, terms: { ...lineUp, teams }, step: { input: { move: "seat", news: [] } } };
}

function checkTokens({ teams, bench }: LineUp, scene: Scene, taken: string[]): TokenDocument[] {
  const placed = new Set(taken);
  return [...teams.flatMap(({ players }) => players), ...bench].flatMap((uuid) => {
    if (typeof uuid !== "string") return [];
    const token = tokenOf(uuid);
    if (token.parent !== scene) throw new Refusal("otherScene", { name: token.name });
    if (placed.has(uuid)) throw new Refusal("seatedTwice", { name: token.name });
    placed.add(uuid);
    return token;
  });
}

/** Two tokens of one linked actor would share their hit points, their Luck and their sleep. */
function checkSheets(players: TokenDocument[]): void {
  const twin = players.find(({ actor }, index) => actor && players.findIndex((other) => other.actor === actor) < index);
  if (twin) throw new Refusal("sharedSheet", { name: twin.name });
}

function nomadMaker(poisonDc: number, strength?: number): (id: string) => CircleEntrant {
  const roller = seededRoller(Math.floor(Math.random() * 2 ** 32));
  const names = t("SWV.scorpion.nomadNames").split(", ");
  return (id) => {
    const [name = t("SWV.scorpion.setUp.nomad")] = names.splice(roller(names.length) - 1, 1);
    return { ...nomad(roller, poisonDc, strength), id, name, isPerson: false };
  };
}

/** The circle goes among its tokens, if it has any. */
function wantedCentre(scene: Scene, tokens: TokenDocument[], near: Point | undefined): Point {
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  if (tokens.length === 0) return near ?? { x: sceneX + sceneWidth / 2, y: sceneY + sceneHeight / 2 };
  const mean = (axis: "x" | "y"): number => sum(tokens.map((token) => centreOf(token)[axis])) / tokens.length;
  return { x: mean("x"), y: mean("y") };
}

/** Wakes those of these players who are asleep, even if their tokens have gone or changed actors. Nobody at 0 HP is touched. */
export function wakeUp({ friendly, circle, homes }: ScorpionState, players: string[]): Effect[] {
  const sleepers = circle.seats.filter(({ id, condition }) => condition === "asleep" && players.includes(id));
  return (friendly ? [] : sleepers)
    .flatMap(({ id }) => [id, homes.find(({ who }) => who === id)?.actor ?? id])
    .flatMap((who): Effect[] => {
      const actor = findActor(who);
      return actor && readCreature(actor).hp > 0 ? [{ type: "unconscious", who, active: false }] : [];
    });
}

/** Puts the tokens back and lets sleepers wake. */
export function tidyUp(state: ScorpionState): Effect[] {
  const players = state.circle.seats.map(({ id }) => id);
  return [
    ...wakeUp(state, players),
    ...onPresentMap(state).homes.map(({ who, x, y }): Effect => ({ type: "move", who, to: { x, y } })),
    ...[...state.nomads, state.scorpionToken].map((who): Effect => ({ type: "remove", who })),
  ];
}
