import * as v from "valibot";
import { followMap, isOutdated } from "../foundry/mapFrame";
import { findToken, sceneOf } from "../foundry/tokens";
import type { Write } from "./writes";

const Placed = v.looseObject({ x: v.number(), y: v.number() });

/** Whether a write holds pixels of a map that has been resized since. */
export function isForOldMap({ who, map }: Write): boolean {
  const scene = sceneOf(who);
  return Boolean(map && scene && isOutdated(map, scene));
}

/** The write with its pixels moved to where those places are on the map now. */
export function onPresentMap(write: Write): Write {
  const { who, map, set, path, create } = write;
  const scene = sceneOf(who);
  if (!map || !scene || !isOutdated(map, scene)) return write;
  if (v.is(Placed, create)) return { ...write, create: { ...create, ...followMap(create, map, scene) } };
  if (!set?.x || !set.y) return write;

  // On a scene with no picture, Foundry leaves everything at its old pixels. This token must then keep with the rest.
  const now = findToken(who)?._source;
  if (now?.x === set.x.from && now?.y === set.y.from) return write;
  const { x, y } = followMap({ x: Number(set.x.to), y: Number(set.y.to) }, map, scene);
  return {
    ...write,
    set: { ...set, x: { ...set.x, to: x }, y: { ...set.y, to: y } },
    path: path?.map((point) => ({ ...point, ...followMap(point, map, scene) })),
  };
}
