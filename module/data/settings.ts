import { MODULE_ID } from "../foundry/id";

type Value = string | number | boolean;
type Widened<T> = T extends boolean ? boolean : T;

export interface SettingOptions<T> {
  scope: "world" | "client";
  default: T;
  /** Shows it in the settings window, under `SWV.setting.<key>.name` and `.hint`. */
  config?: boolean;
  /** Language keys, by value. */
  choices?: Record<string, string>;
  onChange?: () => void;
}

export interface Setting<T> {
  get(): T;
  set(value: T): Promise<unknown>;
}

/** The types want every key declared in advance; a definition carries its own type instead. */
interface Settings {
  register(namespace: string, key: string, options: object): void;
  get(namespace: string, key: string): unknown;
  set(namespace: string, key: string, value: unknown): Promise<unknown>;
}

const settings = (): Settings => game.settings as unknown as Settings;
const defined = new Map<string, SettingOptions<Value>>();

/** Call it at the top of a file. Structured data goes in as one JSON string (see stored.ts). */
export function defineSetting<T extends Value>(key: string, options: SettingOptions<T>): Setting<Widened<T>> {
  defined.set(key, options);
  return {
    get: () => settings().get(MODULE_ID, key) as Widened<T>,
    set: (value) => settings().set(MODULE_ID, key, value),
  };
}

export function registerSettings(): void {
  for (const [key, options] of defined) {
    const words = options.config ? { name: `SWV.setting.${key}.name`, hint: `SWV.setting.${key}.hint` } : {};
    settings().register(MODULE_ID, key, { config: false, type: options.default.constructor, ...words, ...options });
  }
}
