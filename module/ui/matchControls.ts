import { t } from "../foundry/i18n";
import { latestReport } from "../referee/cards";
import { isLive, type Match } from "../referee/match";
import { canUndo } from "../referee/steps";
import { heldMatch, latestOf } from "./displayedMatches";
import type { Button } from "./draw";
import { gameViewOf, loadedDefinitions, type ControlsBlock } from "./gameDefinition";
import { awaitedPrompt, pointerFrom, promptFor, promptIn } from "./prompt";
import type { Place } from "./questionPlace";
import { send } from "./send";

const blocksFor = (match: Match, here?: Place): ControlsBlock[] =>
  loadedDefinitions().flatMap((definition) => definition.controls?.(match, here) ?? []);

export const invitationsTo = (match: Match): ControlsBlock[] => blocksFor(match).filter(({ invites }) => invites);

/** Ahead of the show, the controls would give its outcome away. So they wait for it, unless this user has a move to make. */
const waitsForShow = (match: Match): boolean =>
  Boolean(heldMatch(match) && (!isLive(match) || (match.question && !promptFor(match)?.yours)));

/** The blocks that a match's latest card has in its fold, and not among its controls. */
export const foldedBlocks = (match: Match): ControlsBlock[] =>
  isLive(match) || waitsForShow(match) ? [] : blocksFor(match).filter(({ outcome }) => outcome);

/** The live part of a match, for the partial "swv/ui/controls": whose move it is, and what to press. */
export function controlsFor(match: Match, here: Place): object | null {
  if (waitsForShow(match)) return null;
  const blocks = blocksFor(match, here).filter(({ outcome }) => !outcome || here !== "card");
  const actions = match.question || match.abandoned ? [] : gameViewOf(match).actions(match);
  const leading = blocks.filter(({ leads }) => leads);
  // A block that leads offers this user a move, and so is a question too.
  const pointer = leading.length > 0 ? pointerFrom(here, match) : undefined;
  return {
    leading: pointer ? [] : leading,
    prompt: pointer ?? promptIn(here, match) ?? awaitedPrompt(match, actions),
    actions,
    trailing: blocks.filter(({ leads }) => !leads),
  };
}

/** By match id, the last Undo that this user has pressed, until it has been answered. */
const undoing = new Map<string, Promise<boolean>>();

/** Each of several quick presses waits for the one before it, and is dropped if that was refused or was the last step. */
async function undo(match: Match): Promise<void> {
  const earlier = undoing.get(match.id);
  const sent = earlier
    ? earlier.then(async (isDone) => isDone && canUndo(latestOf(match)) && send(latestOf(match), "undo"))
    : send(match, "undo");
  const outcome = sent.then(Boolean, () => false);
  undoing.set(match.id, outcome);
  await sent.finally(() => undoing.get(match.id) === outcome && undoing.delete(match.id));
}

export function undoButton(match: Match): Button | null {
  if (!game.user.isGM || !canUndo(match)) return null;
  const view = gameViewOf(match);
  const kind = view.stepKind(latestReport(match), match);
  const fullLabel = t(kind ? `SWV.undo.${view.theme}.${kind}` : "SWV.undo.step");
  return { label: t("SWV.match.undo"), fullLabel, icon: "rotate-left", repeats: "byHand", run: () => undo(match) };
}
