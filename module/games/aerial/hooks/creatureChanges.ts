import { SHEET_CHANGES } from "../../../hosts/creatureCache";

const TOKEN_CHANGES = ["createToken", "updateToken", "deleteToken", "updateActor", "deleteActor"] as const;
const TRACKER_CHANGES = ["updateCombatant", "deleteCombatant", "deleteCombat"] as const;

/** Calls the listener for anything that can change a token's place, its numbers or its condition. */
export function onCreaturesChanged(listener: () => void): void {
  for (const hook of TOKEN_CHANGES) Hooks.on(hook, listener);
  for (const hook of TRACKER_CHANGES) Hooks.on(hook, listener);
  for (const hook of SHEET_CHANGES) Hooks.on(hook, listener);
}
