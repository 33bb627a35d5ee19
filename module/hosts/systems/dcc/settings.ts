import { dig } from "../../../data/documents";

/** Older lines of DCC lack some of its settings, and Foundry throws for one that is not registered. */
export function isOn(setting: string): boolean {
  const settings = game.settings as unknown as { get(namespace: string, key: string): unknown };
  const registered = dig(settings, "settings");
  return registered instanceof Map && registered.has(`dcc.${setting}`) && settings.get("dcc", setting) === true;
}
