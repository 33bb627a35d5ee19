import { attempt } from "../foundry/errors";

export interface SceneTool {
  /** "swv-…" */
  name: string;
  /** A language key. */
  title: string;
  /** A Font Awesome Free name. */
  icon: string;
  gmOnly?: boolean;
  run(): unknown;
}

/** Puts buttons among the token tools, so that the selection is still there when one is pressed. */
export function registerSceneTools(sceneTools: SceneTool[]): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    for (const tool of sceneTools) {
      const { name, title, icon, gmOnly } = tool;
      tokens.tools[name] = {
        name,
        title,
        icon: `fa-solid fa-${icon}`,
        order: Object.keys(tokens.tools).length + 100,
        button: true,
        visible: !gmOnly || game.user.isGM,
        onChange: () => void attempt(() => tool.run()),
      };
    }
  });
}
