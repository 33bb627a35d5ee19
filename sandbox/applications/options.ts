import { type Data, deepClone, isData } from "../core/objects";
import type { HeaderControl } from "./frame";

type Handler = (event: PointerEvent, target: HTMLElement) => unknown;

export interface WindowPosition {
  top?: number;
  left?: number;
  width?: number | "auto";
  height?: number | "auto";
  zIndex?: number;
}

export interface ApplicationOptions extends Data {
  id: string;
  uniqueId: string;
  tag: string;
  classes: string[];
  actions: Record<string, Handler | { handler: Handler; buttons: number[] } | undefined>;
  form: { handler?(...args: unknown[]): unknown; submitOnChange: boolean; closeOnSubmit: boolean };
  position: WindowPosition;
  window: {
    frame: boolean;
    positioned: boolean;
    title: string;
    icon?: string;
    controls: HeaderControl[];
    resizable?: boolean;
    contentTag: string;
    contentClasses: string[];
  };
}

export interface RenderOptions extends Data {
  force?: boolean;
  isFirstRender?: boolean;
  parts?: string[];
  position?: WindowPosition;
}

export const BASE_OPTIONS = {
  id: "app-{id}",
  tag: "div",
  classes: [],
  actions: {},
  form: { submitOnChange: false, closeOnSubmit: false },
  position: { width: "auto", height: "auto" },
  window: { frame: true, positioned: true, title: "", controls: [], contentTag: "section", contentClasses: [] },
};

/** Down the class chain, objects merge and arrays are joined. */
export function mergeOptions(target: Data, source: Data): Data {
  for (const [key, value] of Object.entries(source)) {
    const present = target[key];
    if (Array.isArray(present) && Array.isArray(value)) present.push(...value);
    else target[key] = isData(present) && isData(value) ? mergeOptions(present, value) : deepClone(value);
  }
  return target;
}
