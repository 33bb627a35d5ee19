import type { RenderOptions } from "../applications/options";
import { canvas } from "../canvas/canvas";
import { Hooks } from "../core/hooks";
import { html, type Markup } from "../core/html";
import { i18n } from "../core/i18n";
import type { Data } from "../core/objects";
import { Panel } from "./panel";

interface Tool {
  name: string;
  title: string;
  icon: string;
  order: number;
  visible?: boolean;
  button?: boolean;
  toggle?: boolean;
  active?: boolean;
  onChange?(event: Event, active: boolean): unknown;
}

interface Control extends Tool {
  tools: Record<string, Tool>;
  activeTool: string;
}

const inOrder = <T extends Tool>(entries: Record<string, T> = {}): T[] =>
  Object.values(entries)
    .filter(({ visible }) => visible !== false)
    .sort((a, b) => a.order - b.order);

function button(kind: "control" | "tool", { name, title, icon }: Tool, pressed: boolean): Markup {
  return html`<li>
    <button
      type="button"
      class="control ui-control ${kind} ${icon}"
      data-action="${kind}"
      data-${kind}="${name}"
      aria-pressed="${String(pressed)}"
      aria-label="${i18n.localize(title)}"
      data-tooltip
    ></button>
  </li>`;
}

export class SceneControls extends Panel {
  static override DEFAULT_OPTIONS: Data = { id: "scene-controls", tag: "aside" };

  controls: Record<string, Control> = {};
  #control = "tokens";

  get control(): Control | undefined {
    return this.controls[this.#control];
  }

  get tool(): Tool | undefined {
    return this.control?.tools[this.control.activeTool];
  }

  async activate({ control = this.#control, tool }: { control?: string; tool?: string } = {}): Promise<void> {
    this.#control = control;
    if (tool && this.control) this.control.activeTool = tool;
    await this.render();
  }

  protected override _configureRenderOptions(options: RenderOptions): void {
    if (!options.isFirstRender && !options.reset) return;
    const tools = { select: { name: "select", title: "Select tokens", icon: "fa-solid fa-expand", order: 1 } };
    const tokens = {
      name: "tokens",
      title: "Token controls",
      icon: "fa-solid fa-user",
      order: 1,
      activeTool: "select",
      tools,
    };
    Hooks.callAll("getSceneControlButtons", (this.controls = { tokens }));
  }

  /** Foundry's controls do nothing while there is no canvas. */
  protected override _onClickAction(event: PointerEvent, { dataset }: HTMLElement): void {
    const chosen = this.control?.tools[dataset.tool ?? ""] ?? this.controls[dataset.control ?? ""];
    if (!chosen || !canvas.ready) return;
    if (chosen.toggle) chosen.active = !chosen.active;
    chosen.onChange?.(event, chosen.toggle ? Boolean(chosen.active) : true);
    if (!chosen.button) void this.activate(chosen.toggle ? {} : dataset);
  }

  protected markup(): Markup {
    const isOn = (tool: Tool): boolean => (tool.toggle ? Boolean(tool.active) : tool === this.tool);
    return html`<menu id="scene-controls-layers">
        ${inOrder(this.controls).map((each) => button("control", each, each === this.control))}
      </menu>
      <menu id="scene-controls-tools">
        ${inOrder(this.control?.tools).map((tool) => button("tool", tool, isOn(tool)))}
      </menu>`;
  }
}
