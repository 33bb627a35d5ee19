import { t } from "../foundry/i18n";
import type { Match } from "../referee/match";
import { canUndo } from "../referee/steps";
import type { Button } from "./draw";
import { gameViewOf, loadedDefinitions, type ControlsBlock } from "./gameDefinition";
import { awaitedPrompt, promptFor } from "./prompt";
import { send } from "./send";

const blocksFor = (match: Match): ControlsBlock[] =>
  loadedDefinitions().flatMap((definition) => definition.controls?.(match) ?? []);

export const invitationsTo = (match: Match): ControlsBlock[] => blocksFor(match).filter(({ invites }) => invites);

/** The live part of a match, for the partial "swv/ui/controls": whose move it is, and what to press. */
export function controlsFor(match: Match): object {
  const blocks = blocksFor(match);
  const actions = match.question || match.abandoned ? [] : gameViewOf(match).actions(match);
  return {
    leading: blocks.filter(({ leads }) => leads),
    prompt: promptFor(match) ?? awaitedPrompt(match, actions),
    actions,
    trailing: blocks.filter(({ leads }) => !leads),
  };
}

export function undoButton(match: Match): Button | null {
  if (!game.user.isGM || !canUndo(match)) return null;
  return { label: t("SWV.match.undo"), icon: "rotate-left", run: () => send(match, "undo") };
}
