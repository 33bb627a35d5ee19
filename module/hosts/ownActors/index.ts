// Makes the host system's own attacks, damage buttons, saves, bars and initiative work on our actors.
import { getPath } from "../../data/documents";
import { registerModels } from "../../data/models";
import { DATA_KEY } from "../../data/typeData";
import { attempt } from "../../foundry/errors";
import { dccFacade } from "./dcc";
import { dnd5eFacade } from "./dnd5e";
import { essenceMirror, exaltedThirdMirror } from "./exalted";
import type { Facade, Mirror } from "./facade";
import { isOwnType, isStandIn, mirrorUpdate, outOfStep, redirectHp } from "./hitPoints";
import { oseFacade } from "./ose";
import { keepTokensAsMade, pf2eMirror } from "./pf2e";
import { extrasOf } from "./preparation";
import { shadowdarkFacade } from "./shadowdark";
import { keepLink, keepPiecesOutOfCombat } from "./tokens";

const FACADES: Record<string, Facade> = {
  dcc: dccFacade,
  dnd5e: dnd5eFacade,
  ose: oseFacade,
  "ose-dev": oseFacade,
  shadowdark: shadowdarkFacade,
};
const MIRRORS: Record<string, Mirror> = {
  pf2e: pf2eMirror,
  exaltedthird: exaltedThirdMirror,
  exaltedessence: essenceMirror,
};

export const currentFacade = (): Facade | undefined => FACADES[game.system.id];
export const currentMirror = (): Mirror | undefined => MIRRORS[game.system.id];

/** The host's own bar shows our hit points wherever they are kept, and edits them as its damage buttons do. */
function useHostBar(actor: Actor, attribute: string): void {
  const chosen = getPath(actor._source, "prototypeToken.bar1.attribute");
  if (!chosen || chosen === `${DATA_KEY}.hp`) actor.updateSource({ prototypeToken: { bar1: { attribute } } });
}

function watchOwnTypes(facade: Facade): void {
  Hooks.on("preCreateActor", (actor) => void (isOwnType(actor) && useHostBar(actor, facade.hpPath)));
  Hooks.on("preUpdateActor", (actor, changes) => {
    if (isOwnType(actor)) void attempt(() => redirectHp(facade, actor, changes));
  });
}

/** The option of an update whose changes to the host's hit points are not damage. */
const CATCHING_UP = "swvCatchingUp";

/** Mends a stand-in that version 0.1.0 stored, or that was changed with the module off, just before the host needs it. */
function catchUp(mirror: Mirror, actor: Actor | null): void {
  const changes = game.user.isActiveGM && actor && isStandIn(actor) ? outOfStep(mirror, actor) : {};
  if (Object.keys(changes).length > 0) void attempt(() => actor?.update(changes, { [CATCHING_UP]: true } as object));
}

function watchStandIns(mirror: Mirror): void {
  Hooks.on("preCreateActor", (actor) => {
    if (!isStandIn(actor)) return;
    useHostBar(actor, mirror.bar);
    actor.updateSource(outOfStep(mirror, actor));
  });
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if (isStandIn(actor) && !(CATCHING_UP in options)) void attempt(() => mirrorUpdate(mirror, actor, changes));
  });
  Hooks.on("targetToken", (_user, { actor }) => catchUp(mirror, actor));
  Hooks.on("createCombatant", ({ actor }) => catchUp(mirror, actor));
}

/** Call in `init`. */
export function registerOwnActors(): void {
  const [facade, mirror] = [currentFacade(), currentMirror()];
  registerModels(facade && extrasOf(facade));
  if (facade) watchOwnTypes(facade);
  if (mirror) watchStandIns(mirror);
  if (mirror === pf2eMirror) keepTokensAsMade();
  Hooks.on("preCreateActor", keepLink);
  Hooks.on("preCreateCombatant", keepPiecesOutOfCombat);
}
