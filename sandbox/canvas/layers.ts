import { Container, type ITextStyle, Text, type TextStyle } from "pixi.js";
import { CONFIG } from "../core/config";
import { Hooks } from "../core/hooks";
import type { Data } from "../core/objects";

export function destroyChildren(container: Container): void {
  for (const child of container.removeChildren()) child.destroy({ children: true });
}

/** A canvas layer is made once, then drawn and torn down for each scene. */
export class CanvasLayer extends Container {
  static get layerOptions(): Data {
    return { name: "" };
  }

  readonly options = (this.constructor as typeof CanvasLayer).layerOptions;
  override interactiveChildren = false;

  async draw(options: Data = {}): Promise<this> {
    await this._draw(options);
    Hooks.callAll(`draw${this.constructor.name}`, this);
    return this;
  }

  async tearDown(options: Data = {}): Promise<this> {
    await this._tearDown(options);
    return this;
  }

  protected async _draw(_options: Data): Promise<void> {
    throw new Error(`${this.constructor.name} must implement _draw.`);
  }

  protected async _tearDown(_options: Data): Promise<void> {
    destroyChildren(this);
  }
}

export class PreciseText extends Text {
  constructor(...args: ConstructorParameters<typeof Text>) {
    super(...args);
    this.resolution = 2;
  }

  static getTextStyle(options: Partial<ITextStyle> = {}): TextStyle {
    return Object.assign(CONFIG.canvasTextStyle.clone(), options);
  }
}
