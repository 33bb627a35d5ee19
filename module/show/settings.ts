import { defineSetting } from "../data/settings";

export const showLength = defineSetting<"full" | "brief" | "off">("show", {
  scope: "client",
  config: true,
  default: "full",
  choices: { full: "SWV.setting.show.full", brief: "SWV.setting.show.brief", off: "SWV.setting.show.off" },
});

export const showSounds = defineSetting("showSounds", { scope: "client", config: true, default: true });

export function registerShowSettings(): void {
  showLength.register();
  showSounds.register();
}
