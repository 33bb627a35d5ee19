// A30. A grant of flight is kept in its actor's profile, so that the speed is there for every reader of the sheet.
import * as v from "valibot";
import { profileUpdate, readProfile, refuseFault } from "../../../data/profile";
import { actorOf, findActor } from "../../../foundry/tokens";
import { command } from "../../../referee/command";
import type { Effect } from "../../../referee/effects";
import { GrantSchema } from "../../../rules/aerial/flight/grant";
import { refreshFight } from "../../../rules/aerial/flight/phases";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { combatIn } from "../world/tracker";
import { tokenIn } from "./permissions";
import type { SkyCommands } from "./planCommands";
import { among, stepFor, type SkyPlayed } from "./step";

export const grantCommands = {
  grantFlight: command(
    v.object({ who: v.string(), ...GrantSchema.entries }),
    { gmOnly: true },
    ({ who, ...grant }, sky: Sky, context) => {
      const actor = actorOf(tokenIn(context, who));
      refuseFault(actor, readProfile(actor).fault);
      // Outside the rounds this takes up the tracker's count, so that its next round is counted off the grant.
      refreshFight(sky, combatIn(context.scene, sky));
      return { step: stepFor(context.scene, sky, { type: "grantFlight", who, grant }, among(who)) };
    },
  ),

  endFlight: command(v.object({ who: v.string() }), { gmOnly: true }, ({ who }, sky: Sky, context) => ({
    step: stepFor(context.scene, sky, { type: "endFlight", who: tokenIn(context, who).uuid }, among(who)),
  })),
} satisfies SkyCommands;

/** Writes the grants that a step has begun, counted down or ended. */
export function grantEffects({ input: { fliers, found = {} } }: SkyPlayed): Effect[] {
  return Object.values(fliers).flatMap(({ id, actor: linked, granted }): Effect[] => {
    const who = linked ?? id;
    const actor = findActor(who);
    if (!actor || JSON.stringify(granted) === JSON.stringify(found[id]?.granted)) return [];
    const values: Record<string, unknown> = {
      "granted.speed": granted?.speed ?? 0,
      "granted.rounds": granted?.rounds ?? 0,
      ...(granted && { "granted.turnClass": granted.turnClass }),
    };
    return [{ type: "set", who, on: "actor", values: profileUpdate(actor, values) }];
  });
}
