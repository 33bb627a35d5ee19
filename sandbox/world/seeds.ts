import { stableId } from "../core/utils";
import type { SceneSeed } from "../sceneSeed";

const files = import.meta.glob<{ default?: SceneSeed }>("../scenes/*.ts", { eager: true });

export const seeds = Object.values(files)
  .flatMap((file) => file.default ?? [])
  .sort((a, b) => a.order - b.order);

export function seedOf(sceneId: string | undefined): SceneSeed | undefined {
  return seeds.find(({ id }) => stableId(id) === sceneId);
}
