import { t } from "../../../foundry/i18n";
import { findToken } from "../../../foundry/tokens";
import type { Effect } from "../../../referee/effects";
import type { Game } from "../../../referee/game";
import { act } from "../../../rules/aerial/combat/actions";
import { endTurn } from "../../../rules/aerial/combat/fighterState";
import type { SkyEvent } from "../../../rules/aerial/flight/events";
import { carryOutOrder } from "../../../rules/aerial/flight/orders";
import { configureSky, keepPlans, settingsOf } from "../../../rules/aerial/flight/phases";
import { newSky, SkySchema, type Sky } from "../../../rules/aerial/sky/sky";
import { AERIAL, isRaised } from "../world/fliers";
import { openingSky } from "../world/placedRiders";
import { awaitedAttacker, awaitedPlanners, coach } from "./coach";
import { combatEffects } from "./combatEffects";
import { sheetFields } from "./combatReport";
import { skyCommands } from "./commands";
import { lookUpFumbles } from "./fumbles";
import { grantCommands, grantEffects } from "./grants";
import { concealPlans } from "./hiddenPlans";
import { movesOf, moveToGround, seatsOf } from "./moves";
import { planCommands } from "./planCommands";
import { skyReport, type SkyReport } from "./report";
import { noteLuck, stepFor, type SkyInput } from "./step";
import { advanceTracker, mayResumeAfter, resumedStep, turnCommands } from "./turns";
import { landTwins } from "./twins";
import { undoInSky } from "./undo";

export const aerialGame = {
  id: AERIAL,
  schema: SkySchema,
  perScene: (scene) => ({ name: t("SWV.aerial.journal", { scene: scene.name }), state: openingSky(scene) }),
  commands: { ...skyCommands, ...planCommands, ...turnCommands, ...grantCommands, coach },
  report: skyReport,
  conceal: { state: concealPlans },

  play(sky, input, events) {
    input.found = structuredClone(input.fliers);
    sky.trackerBefore = input.trackerBefore;
    endTurn(sky.fight, input.idle ?? []);
    const context = { ...input, sky, events };
    return input.order.type === "act" ? act(context, input.order.action) : carryOutOrder(context, input.order);
  },

  waitingFor: (sky, scene) => scene && (awaitedPlanners(sky, scene)[0] ?? awaitedAttacker(sky, scene)),
  lookUp: lookUpFumbles,
  sheetFields,
  reviseInput: noteLuck,

  effects(played) {
    const moves = movesOf(played);
    const { found = {}, fliers } = played.input;
    return [
      ...moves,
      ...landTwins(played, moves),
      ...combatEffects(found, fliers, played.events),
      ...advanceTracker(played),
      ...grantEffects(played),
    ];
  },

  // The wind is a step of its own, so that the tokens have flown before a rider is asked to hold on.
  next: {
    follows: (sky, input) =>
      input.order.type === "fly"
        ? sky.weather.some(({ speed, gust }) => speed + gust > 0)
        : mayResumeAfter(sky, input) && "npcs",
    begin: (sky, scene, kind) =>
      kind === "npcs"
        ? resumedStep(scene, sky)
        : stepFor(scene, sky, { type: "wind" }, (token) => isRaised(sky, token)),
  },
  placeTokens: seatsOf,
  deletedTokens: {
    watched: ({ tracks }) => Object.values(tracks).flatMap(({ mount }) => mount ?? []),
    command: "tidy",
  },
  isIdle: ({ phase }) => phase === "free",
  onUndo: undoInSky,
  keepOnUndo(restored, current) {
    configureSky(restored, settingsOf(current));
    keepPlans(restored, current);
    restored.joined = current.joined;
  },

  keepOnAbandon: (sky) => ({ ...newSky(), ...settingsOf(sky), round: sky.round }),

  /** Abandoning a sky forgets who rides what, so riders are put on the ground rather than left in mid-air. */
  abandon: (sky) =>
    Object.entries(sky.tracks).flatMap(([who, { mount }]): Effect[] => {
      const rider = mount === null ? null : findToken(who);
      return rider ? [moveToGround(sky, rider)] : [];
    }),
} satisfies Game<Sky, SkyInput, SkyEvent, SkyReport>;
