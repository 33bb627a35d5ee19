// Who is in a fight, and whose turn it is. Every card and window asks, so this reads tokens and cached sheets, not fliers.
import { sideOf } from "../../../foundry/tokens";
import { conditionOf } from "../../../hosts/condition";
import { cachedCreature } from "../../../hosts/creatureCache";
import { hasFinished, newFight } from "../../../rules/aerial/combat/fighterState";
import { MELEE_REACH } from "../../../rules/aerial/combat/reach";
import { startsNewFight } from "../../../rules/aerial/flight/phases";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { edgeDistance, EPSILON, type Body } from "../../../rules/aerial/sky/space";
import type { Creature } from "../../../rules/creature";
import { poseOf, widthOf } from "./coordinates";
import { carrierToken, isRaised } from "./fliers";
import { combatIn } from "./tracker";

/** Those who act together: one creature, or a mount and its riders. */
export interface Turn {
  /** The creature, or the mount. */
  token: TokenDocument;
  /** Riders first. */
  crew: TokenDocument[];
  /** A person takes this turn, and not the coach. */
  played: boolean;
  /** Its entry in the combat tracker, which for a mount is its rider's. */
  entry?: { place: number; initiative: number | null; hidden: boolean };
}

export interface TurnOrder {
  /** How far the round has come. */
  round: Pick<Sky, "phase" | "movement" | "fight" | "npcsResume">;
  /** Those in the fight: in the tracker's order, then the players', then the NPCs from the highest down. */
  turns: Turn[];
  bystanders: Turn[];
  /** The encounter that orders the turns. There is none until initiative has been rolled. */
  combat?: Combat;
}

const sheetOf = ({ actor }: TokenDocument): Creature | null => actor && cachedCreature(actor);

const isPlayers = ({ actor }: TokenDocument): boolean => Boolean(actor?.hasPlayerOwner);

export const canFly = ({ token }: Turn): boolean => Boolean(sheetOf(token)?.flySpeed);

/** An NPC who rides on a player's mount has a turn of its own, since the player cannot act for it. */
function turnsIn(scene: Scene, sky: Sky, combat?: Combat): Turn[] {
  const entries = new Map(
    combat?.turns.map(({ sceneId, tokenId, initiative, hidden }, place) => [
      sceneId === scene.id ? tokenId : null,
      { place, initiative, hidden },
    ]),
  );
  const turnOf = (token: TokenDocument, crew: TokenDocument[], played: boolean): Turn => {
    return { token, crew, played, entry: crew.map(({ id }) => entries.get(id)).find(Boolean) };
  };
  const creatures = scene.tokens.filter(({ actor }) => Boolean(actor));
  return [...Map.groupBy(creatures, (token) => carrierToken(sky, token))].flatMap(([mount, all]) => {
    const riders = all.filter((token) => token !== mount);
    if (!all.some(isPlayers)) return turnOf(mount, [...riders, mount], false);
    const passengers = riders.filter((rider) => !isPlayers(rider)).map((rider) => turnOf(rider, [rider], false));
    return [turnOf(mount, [...riders.filter(isPlayers), mount], true), ...passengers];
  });
}

/** A dagger that can be thrown does not make an archer. It is two weapons of one name. */
function threatensFliers(token: TokenDocument): boolean {
  const { weapons = [], powers = [], flySpeed } = sheetOf(token) ?? {};
  const isInHand = (name: string): boolean => weapons.some((other) => other.kind === "melee" && other.name === name);
  const shoots = weapons.some(({ kind, name, stowed }) => kind !== "melee" && !stowed && !isInHand(name));
  return shoots || powers.length > 0 || Boolean(flySpeed);
}

const bodyOf = ({ token }: Turn): Body => ({ ...poseOf(token), width: widthOf(token) });

/** The first rider, or else the creature itself. */
export const leaderOf = ({ crew, token }: Turn): TokenDocument => crew[0] ?? token;

const sideOfTurn = (turn: Turn): number => sideOf(leaderOf(turn));

/**
 * Unless the GM has said otherwise, a fight has everyone in the tracker, everyone who is flying and the players'
 * characters. With no encounter it also has those friends and enemies on the ground who can do something about a flier.
 */
function fighters(all: Turn[], sky: Sky, hasEncounter: boolean): Set<Turn> {
  const isAloft = (turn: Turn): boolean => canFly(turn) && isRaised(sky, turn.token);
  let fliers: Turn[] | undefined;
  const hasFlierInReach = (turn: Turn): boolean => {
    const [body, side] = [bodyOf(turn), sideOfTurn(turn)];
    const isNear = (flier: Turn): boolean => edgeDistance(body, bodyOf(flier)) <= MELEE_REACH + EPSILON;
    return (fliers ??= all.filter(canFly)).some((flier) => sideOfTurn(flier) * side < 0 && isNear(flier));
  };
  const isIn = (turn: Turn): boolean => {
    const { uuid } = turn.token;
    // A player's flier needs a plan each round, and so its row.
    if (uuid in sky.plans || (turn.played && canFly(turn))) return true;
    const said = sky.joined?.[uuid];
    if (said !== undefined) return said;
    if (turn.entry || turn.played || uuid in sky.tracks || isAloft(turn)) return true;
    if (hasEncounter || sideOfTurn(turn) === 0) return false;
    return turn.crew.some(threatensFliers) || hasFlierInReach(turn);
  };
  return new Set(all.filter(isIn));
}

export const hasInitiative = (combat: Combat | undefined): combat is Combat =>
  combat?.combatants.some(({ initiative }) => initiative !== null) ?? false;

export function turnOrderOf(scene: Scene, sky: Sky): TurnOrder {
  const encounter = combatIn(scene, sky);
  const combat = hasInitiative(encounter) ? encounter : undefined;
  const all = turnsIn(scene, sky, encounter);
  const inFight = fighters(all, sky, Boolean(encounter?.combatants.size));
  const placeOf = ({ entry }: Turn): number => (combat && entry?.place) ?? Number.MAX_SAFE_INTEGER;
  const turns = [...inFight].sort(
    (one, other) =>
      placeOf(one) - placeOf(other) ||
      Number(other.played) - Number(one.played) ||
      other.token.elevation - one.token.elevation,
  );
  const round = startsNewFight(sky, encounter) ? { ...sky, fight: newFight(), npcsResume: false } : sky;
  return { round, combat, turns, bystanders: all.filter((turn) => !inFight.has(turn)) };
}

export const isDown = (token: TokenDocument): boolean =>
  (sheetOf(token)?.hp ?? 0) <= 0 || conditionOf(token) !== "able";

/** The coach leaves a hidden NPC to the GM, who may be keeping it for an ambush. */
export const isLyingInWait = ({ played, token }: Turn): boolean => !played && token.hidden;

/** Whether a turn is still to be taken this round. One that the tracker has gone past is not. */
export function isDue({ round, combat }: TurnOrder, turn: Turn): boolean {
  const isPast = combat && turn.entry && turn.entry.place < (combat.turn ?? 0);
  if (isPast || isLyingInWait(turn)) return false;
  return turn.crew.some((token) => !hasFinished(round.fight, token.uuid) && !isDown(token));
}

export const dueTurns = (order: TurnOrder): Turn[] => order.turns.filter((turn) => isDue(order, turn));

/** Turns are taken once all have flown, or all round long if fliers move in turn. The GM can also call on the NPCs early. */
export const takesTurns = ({ phase, movement, npcsResume }: TurnOrder["round"]): boolean =>
  phase === "act" || (phase === "declare" && movement === "inTurn") || Boolean(npcsResume);

/** Who acts now. With no initiative order anyone may. */
export const currentTurn = (order: TurnOrder): Turn | undefined =>
  order.combat && takesTurns(order.round) ? order.turns.find((turn) => isDue(order, turn)) : undefined;

/** The NPCs' turns that come before the next person's. With no initiative order, that is all of them. */
export function nextNpcTurns(order: TurnOrder): Turn[] {
  const due = dueTurns(order);
  const person = order.combat ? due.findIndex(({ played }) => played) : -1;
  return person < 0 ? due.filter(({ played }) => !played) : due.slice(0, person);
}

export const uuidsOf = (turns: Turn[]): string[] => turns.flatMap(({ crew }) => crew.map(({ uuid }) => uuid));

/** Those whom the coach may pick to attack. */
export const targetsIn = ({ turns }: TurnOrder): string[] => uuidsOf(turns.filter(({ token }) => !token.hidden));
