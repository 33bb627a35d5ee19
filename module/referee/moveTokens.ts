import { freeMovement } from "../foundry/version";
import type { Waypoint } from "./writes";

export interface TokenUpdate {
  id: string;
  changes: Record<string, unknown>;
  /** The points that a moving token passes, ending with where it stops. */
  path?: Waypoint[];
}

/** Updates some tokens of one scene in a single batch. Walls do not stop those that move. */
export async function updateTokens(scene: Scene, updates: TokenUpdate[], options: object): Promise<void> {
  const data = updates.map(({ id, changes }) => ({ ...changes, _id: id }));
  const paths = new Map(updates.map(({ id, path }) => [id, path]));
  await scene.updateEmbeddedDocuments("Token", data, { ...options, ...freeMovement(paths) });
}
