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
  range?: { min: number; max: number; step: number };
}

export interface Setting<T = unknown> {
  /** Call it in `init`. */
  register(): void;
  get(): T;
  set(value: T): Promise<unknown>;
  /** Returns a function that removes the listener. */
  onChange(listener: () => void): () => void;
}

/** Foundry's types want every key declared in advance. A Setting carries its own type instead. */
interface UntypedSettings {
  register(namespace: string, key: string, options: object): void;
  get(namespace: string, key: string): unknown;
  set(namespace: string, key: string, value: unknown): Promise<unknown>;
}

const settings = (): UntypedSettings => game.settings as unknown as UntypedSettings;

/** A typed handle on one setting. Structured data goes in as one JSON string (see stored.ts). */
export function defineSetting<T extends Value>(key: string, options: SettingOptions<T>): Setting<Widened<T>> {
  const listeners = new Set<() => void>();
  const onChange = (): void => listeners.forEach((listener) => listener());
  const words = options.config ? { name: `SWV.setting.${key}.name`, hint: `SWV.setting.${key}.hint` } : {};
  return {
    register: () =>
      settings().register(MODULE_ID, key, {
        config: false,
        type: options.default.constructor,
        onChange,
        ...words,
        ...options,
      }),
    get: () => settings().get(MODULE_ID, key) as Widened<T>,
    set: (value) => settings().set(MODULE_ID, key, value),
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
