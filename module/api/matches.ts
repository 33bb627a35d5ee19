import * as v from "valibot";
import { matchStore } from "../referee";
import { isLive, snapshotOf, type Match } from "../referee/match";
import type { Question } from "../rules/steps/replay";
import { read, readOptions, sceneFrom } from "./arguments";

/** A copy of a match, which a script may keep or change. */
export interface MatchView {
  id: string;
  game: string;
  scene: string | null;
  status: "playing" | "over" | "abandoned";
  /** How many steps have finished. */
  steps: number;
  question: Question | null;
  state: unknown;
  report: unknown;
}

function viewOf(match: Match): MatchView {
  const { id, game, scene, question, state, report } = match;
  const { status, steps } = snapshotOf(match);
  return structuredClone({ id, game, scene, status, steps, question, state, report });
}

/** As it is stored now, however old the copy that names it. */
export const matchFrom = (given: unknown): Match =>
  matchStore.get(read(v.string(), v.is(v.object({ id: v.string() }), given) ? given.id : given, "match"));

export const match = (given: unknown): MatchView => viewOf(matchFrom(given));

export function matches(options?: unknown): MatchView[] {
  const wanted = readOptions(
    { game: v.picklist(["scorpion", "aerial", "vines", "vines-quick"]), scene: v.unknown(), ended: v.boolean() },
    options,
  );
  const scene = wanted.scene === undefined ? undefined : sceneFrom(wanted.scene).id;
  return matchStore
    .all()
    .filter((found) => (wanted.game ?? found.game) === found.game && (scene ?? found.scene) === found.scene)
    .filter((found) => wanted.ended || isLive(found))
    .map(viewOf);
}
