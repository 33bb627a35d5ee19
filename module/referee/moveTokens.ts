import { t } from "../foundry/i18n";
import { freeMovement } from "../foundry/movement";
import { notify } from "../foundry/notifications";
import type { PathPoint } from "./writes";

export interface TokenUpdate {
  id: string;
  changes: Record<string, unknown>;
  /** The points that a moving token passes, ending with where it stops. */
  path?: PathPoint[];
}

/** Each may say how many milliseconds a token's move is to take. Foundry fixes the speed before any hook is asked. */
export const moveDurations: ((token: TokenDocument) => number | undefined)[] = [];

const AXES = ["x", "y", "elevation"] as const;

/** The part of an update that says where the token is to be. */
const placeIn = ({ changes }: TokenUpdate): Record<string, unknown> =>
  Object.fromEntries(AXES.filter((axis) => axis in changes).map((axis) => [axis, changes[axis]]));

function send(
  scene: Scene,
  updates: TokenUpdate[],
  options: object,
  paths: (object[] | undefined)[],
): Promise<unknown> {
  const data = updates.map(({ id, changes }) => ({ ...changes, _id: id }));
  const free = freeMovement(new Map(updates.map(({ id }, index) => [id, paths[index]])));
  return scene.updateEmbeddedDocuments("Token", data, { ...options, ...free });
}

function isShort(scene: Scene, update: TokenUpdate): boolean {
  const token = scene.tokens.get(update.id);
  // Foundry keeps whole pixels.
  const isOff = (axis: (typeof AXES)[number]): boolean =>
    Math.abs(Number(update.changes[axis]) - Number(token?._source[axis])) > (axis === "elevation" ? 0.01 : 1);
  return AXES.some(isOff);
}

/** Updates some tokens of one scene in a single batch. Those that move have arrived when it resolves, whatever is in the way. */
export async function updateTokens(scene: Scene, updates: TokenUpdate[], options: object): Promise<void> {
  const duration = updates
    .flatMap(({ id }) => scene.tokens.get(id) ?? [])
    .flatMap((token) => moveDurations.flatMap((durationOf) => durationOf(token) ?? []))
    .at(0);
  const paths = updates.map(({ path }) => path);
  await send(scene, updates, { ...options, ...(duration && { animation: { duration } }) }, paths);

  // A region splits a move, and only its first part has been made. The rest would wait for the animation, and a pause
  // or another move would drop it. A displacement takes its place, and crosses no region on its way.
  const short = updates.filter((update) => isShort(scene, update));
  if (short.length === 0) return;
  const leaps = short.map((update) => [{ ...placeIn(update), action: "displace" }]);
  await send(scene, short, options, leaps);
  for (const { id } of short.filter((update) => isShort(scene, update)))
    notify("warn", t("SWV.match.notMoved", { name: scene.tokens.get(id)?.name ?? "" }));
}
