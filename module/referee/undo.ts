import { findToken } from "../foundry/tokens";
import { Refusal } from "../rules/refusal";
import { deletedSinceStep, restorationOf } from "./deletedDocuments";
import { planWrites } from "./effects";
import type { Undoing } from "./game";
import { isLive, jsonCopy, latestStep, snapshotOf, type Match, type Step } from "./match";
import { gameOf } from "./registry";
import { onPresentMap } from "./resizedMap";
import { amend, undoStep, type Draft } from "./steps";
import type { Write } from "./writes";

const tokensIn = (match: Match, state: unknown): string[] => gameOf(match).deletedTokens?.watched(state) ?? [];

/** The tokens that a step has read, moved or changed, whether or not its game's state has a place for them. */
const tokensInStep = (step: Step | undefined): string[] =>
  JSON.stringify(step ?? null).match(/Scene\.\w+\.Token\.\w+/g) ?? [];

const tokensInHistory = new WeakMap<Match, Set<string>>();

/** Whether a match uses a token, or would use it again if steps were undone. */
export function mayNeedToken(match: Match, uuid: string): boolean {
  if (!tokensInHistory.has(match)) {
    const snapshot = snapshotOf(match);
    const states = [snapshot, ...snapshot.earlier()].map(({ state }) => state);
    const inStates = states.flatMap((state) => tokensIn(match, state));
    tokensInHistory.set(match, new Set([...inStates, ...match.steps.flatMap(tokensInStep)]));
  }
  return tokensInHistory.get(match)?.has(uuid) ?? false;
}

/** The tokens that the latest step needs: those that it changed, and any other of its own that has been deleted since. */
function tokensToUndo(match: Match, refund: Write[]): string[] {
  const own = new Set(tokensInStep(latestStep(match)));
  const made = refund.flatMap(({ who, on, remove }) => (on === "token" && remove ? who : []));
  const needed = [...refund.map(({ who }) => who), ...deletedSinceStep(match)];
  return needed.filter((uuid) => own.has(uuid) && !made.includes(uuid));
}

/** Brings back the deleted tokens that the undone step or the restored state uses, or refuses if one cannot be. */
function restoreTokens(match: Match, restored: unknown, refund: Write[]): Write[] {
  const isMissing = (uuid: string): boolean =>
    !findToken(uuid) && !refund.some(({ who, on, create }) => who === uuid && on === "token" && create);
  // A match that has not yet gone on without a token is no worse off for an Undo.
  const alreadyLacking = isLive(match) ? tokensIn(match, match.state) : [];
  const needed = new Set([...tokensIn(match, restored), ...tokensToUndo(match, refund)]);
  return [...needed].filter(isMissing).flatMap((uuid) => {
    const writes = restorationOf(match, uuid);
    if (writes.length === 0 && !alreadyLacking.includes(uuid)) throw new Refusal("cannotRestoreToken");
    return writes;
  });
}

const movesToken = ({ who, on, set }: Write, uuid: string): boolean => who === uuid && on === "token" && !!set?.x;

function placeAfter(refund: Write[], token: TokenDocument): ReturnType<Undoing["placeOf"]> {
  const move = refund.findLast((write) => movesToken(write, token.uuid));
  const { set = {} } = move ? onPresentMap(move) : {};
  const at = (key: "x" | "y" | "elevation" | "rotation"): number => Number(set[key]?.to ?? token._source[key]);
  return { x: at("x"), y: at("y"), elevation: at("elevation"), rotation: at("rotation") };
}

/** Takes back the latest step with its card, and puts back what the earlier state needs of the world. */
export function undoLatest(match: Match): Draft {
  const { match: undone, writes: refund = [] } = undoStep(match);
  const step = latestStep(match);
  const restored = jsonCopy(undone.state);
  const restorations = restoreTokens(match, restored, refund);
  const effects =
    gameOf(match).onUndo?.({
      restored,
      current: match.state,
      scene: game.scenes.get(match.scene ?? ""),
      placeOf: (token) => placeAfter(refund, token),
      restore(uuid) {
        const writes = restorationOf(match, uuid);
        restorations.push(...writes);
        return writes.length > 0;
      },
    }) ?? [];
  const isOverruled = (write: Write): boolean =>
    effects.some(({ type, who }) => type === "move" && movesToken(write, who));
  return {
    match: amend(undone, restored),
    writes: [...restorations, ...refund.filter((write) => !isOverruled(write)), ...planWrites(effects)],
    undoneStep: step?.id,
    // Commands that were waiting for this step to finish have nothing to wait for now.
    followUp: step?.deferred && { type: "deferred", commands: step.deferred },
  };
}
