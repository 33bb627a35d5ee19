// A token's move, as Foundry makes it: one update for each checkpoint, the next when the animation has ended.
import { pause } from "../core/activity";
import { game, host } from "../core/game";
import type { Point } from "../core/grid";
import { Hooks } from "../core/hooks";
import { asData, asList, type Data } from "../core/objects";
import { togglePause } from "../core/pause";
import { randomID, toDegrees } from "../core/utils";
import { isV14 } from "../switches";
import { socket } from "../world/connection";
import type { RegionDocument } from "./region";
import type { TokenDocument } from "./token";

export interface Position extends Point {
  elevation: number;
  width: number;
  height: number;
  /** V14 only. */
  level?: string;
}

export interface Waypoint extends Position {
  action?: string;
  checkpoint?: boolean;
}

interface Movement {
  id: string;
  chain: string[];
  origin: Position;
  destination: Position;
  method: unknown;
  passed: { waypoints: Waypoint[] };
  pending: { waypoints: Waypoint[] };
  autoRotate: boolean;
  /** The options with which the rest of the move is made. */
  updateOptions: Data;
}

/** Stands for the animation of one part of a move. */
const PART_MS = 120;
const SAMPLE_PIXELS = 5;

export function positionAfter(from: Position, changes: Partial<Record<keyof Position, unknown>>): Position {
  const next = (key: keyof Position): number => Number(changes[key] ?? from[key]);
  const [x, y] = [Math.round(next("x")), Math.round(next("y"))];
  const level = isV14 && { level: String(changes.level ?? from.level) };
  return { x, y, elevation: next("elevation"), width: next("width"), height: next("height"), ...level };
}

/** The points from one to another, a step apart, ending with the second. */
function along(from: Position, to: Waypoint, step: number): Waypoint[] {
  const count = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / step));
  return Array.from({ length: count }, (_, index) => {
    const at = (axis: "x" | "y" | "elevation"): number => from[axis] + ((to[axis] - from[axis]) * (index + 1)) / count;
    return positionAfter(to, { x: at("x"), y: at("y"), elevation: at("elevation") });
  });
}

/** The legs of a path that the token travels along. A displacement is a jump, so it is left out. */
const legsOf = (origin: Position, path: Waypoint[]): [Position, Waypoint][] =>
  path.flatMap((to, index) => (to.action === "displace" ? [] : [[path[index - 1] ?? origin, to]]));

const crossesWall = (token: TokenDocument, [from, to]: [Position, Position]): boolean =>
  token.parent?.walls.some((wall) => wall.blocks(token.getCenterPoint(from), token.getCenterPoint(to))) ?? false;

function meetsFoe(token: TokenDocument, [from, to]: [Position, Position]): boolean {
  const isCreature = ({ actor }: TokenDocument): boolean => host.actorTypes.includes(actor?.type ?? "");
  if (!host.foesBlock || !token.parent?.isView || !isCreature(token)) return false;
  const foes = token.parent.tokens.filter((other) => other.disposition !== token.disposition && isCreature(other));
  const spaces = along(from, to, token.getSize().width).map((space) => token.getCenterPoint(space));
  return foes.some((foe) => {
    const { x, y, elevation } = foe.getCenterPoint(foe.storedPosition);
    const reach = foe.getSize().width / 2;
    return spaces.some((space) => space.elevation === elevation && Math.hypot(space.x - x, space.y - y) < reach);
  });
}

const regionsEntered = (token: TokenDocument, from: Position, to: Position): RegionDocument[] =>
  token.parent?.regions.filter(
    (region) =>
      region.behaviorTypes.length > 0 &&
      region.contains(token.getCenterPoint(to)) &&
      !region.contains(token.getCenterPoint(from)),
  ) ?? [];

/** Splits the waypoints after the first checkpoint. Entering a region counts as a checkpoint. */
function split(token: TokenDocument, origin: Position, path: Waypoint[]): [passed: Waypoint[], pending: Waypoint[]] {
  for (const [index, to] of path.entries()) {
    const from = path[index - 1] ?? origin;
    const crossed = to.action === "displace" || !token.parent?.regions.size ? [] : along(from, to, SAMPLE_PIXELS);
    const entry = crossed.find((point) => regionsEntered(token, from, point).length > 0);
    if (entry && entry !== crossed.at(-1)) return [[...path.slice(0, index), entry], path.slice(index)];
    if (entry || to.checkpoint) return [path.slice(0, index + 1), path.slice(index + 1)];
  }
  return [path, []];
}

/** Cuts an update down to the first part of its move. A wall or `preMoveToken` may stop it, and it may turn the token. */
export function beginMove(token: TokenDocument, changes: Data, options: Data): boolean {
  const origin = token.storedPosition;
  const end = positionAfter(origin, changes);
  if (JSON.stringify(origin) === JSON.stringify(end)) return true;
  const own = asData(asData(options.movement)[token.id]);
  const { movement: _each, _movement, parent: _scene, waypoints, chain, ...asked } = { ...options, ...own } as Data;
  let at = origin;
  const given = Array.isArray(waypoints) ? asList(waypoints) : [{ ...end }];
  const path = given.map((point): Waypoint => ({ ...point, ...(at = positionAfter(at, point)) }));
  // V13 is known to heed this only among a token's own movement options.
  const { ignoreWalls, ignoreTokens } = asData((isV14 ? asked : own).constrainOptions);
  const isBlocked = (leg: [Position, Position]): boolean =>
    (!ignoreWalls && crossesWall(token, leg)) || (!ignoreTokens && meetsFoe(token, leg));
  if (legsOf(origin, path).some(isBlocked)) {
    for (const key of ["x", "y"]) Reflect.deleteProperty(changes, key);
    return true;
  }

  const [passed, pending] = split(token, origin, path);
  const destination = positionAfter(origin, passed.at(-1) ?? end);
  const measure = (points: Position[]): object | undefined =>
    token.parent?.grid.measurePath(points.map((point) => token.getCenterPoint(point)));
  const movement = {
    ...{ id: randomID(), chain: Array.isArray(chain) ? chain.map(String) : [], origin, destination },
    method: asked.method ?? "api",
    passed: { ...measure([origin, ...passed]), waypoints: passed },
    pending: { ...measure([destination, ...pending]), waypoints: pending },
    history: { distance: 0, cost: 0, spaces: 0, diagonals: 0, recorded: { waypoints: [] } },
    autoRotate: Boolean(asked.autoRotate),
    showRuler: Boolean(asked.showRuler),
    updateOptions: asked,
  };
  if (!Hooks.call("preMoveToken", token, movement, options)) return false;
  if (pending.length > 0) Object.assign(changes, destination);
  const last = passed.at(-2) ?? origin;
  const [dx, dy] = [destination.x - last.x, destination.y - last.y];
  if (movement.autoRotate && (dx || dy)) changes.rotation = toDegrees(Math.atan2(dy, dx)) - 90;
  options._movement = { ...asData(_movement), [token.id]: movement };
  return true;
}

/** Each token's latest movement. A new one drops what was pending of the last. */
const latest = new WeakMap<TokenDocument, string>();

/** Tells every tab of a part that has been made. The mover's tab then goes on with the rest. */
export function finishMove(token: TokenDocument, options: Data, userId: string): void {
  const movement = asData(options._movement)[token.id] as Movement | undefined;
  if (!movement) return;
  latest.set(token, movement.id);
  Hooks.callAll("moveToken", token, movement, options, game.users.get(userId));
  const entered = regionsEntered(token, movement.origin, movement.destination);
  if (game.user === game.users.activeGM && entered.some(({ behaviorTypes }) => behaviorTypes.includes("pauseGame")))
    togglePause(true);
  if (userId === game.userId && movement.pending.waypoints.length > 0) void goOn(token, movement);
}

const STOPPED = "core.stopToken";

async function goOn(token: TokenDocument, { id, chain, pending, autoRotate, updateOptions }: Movement): Promise<void> {
  await pause(PART_MS);
  if (latest.get(token) !== id || !token.parent?.tokens.has(token.id)) return;
  if (!game.paused) return void token.move(pending.waypoints, { ...updateOptions, autoRotate, chain: [...chain, id] });
  Hooks.callAll("stopToken", token);
  socket.emit(STOPPED, [token.parent.id, token.id]);
}

export function hearStoppedMoves(): void {
  socket.on(STOPPED, (ids) => {
    const [sceneId = "", tokenId = ""] = ids as string[];
    const token = game.scenes.get(sceneId)?.tokens.get(tokenId);
    if (token) Hooks.callAll("stopToken", token);
  });
}
