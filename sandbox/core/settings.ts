import type { ApplicationV2 } from "../applications/application";
import { DataField } from "../data/fields";
import { onChange } from "../documents/changes";
import { Setting } from "../documents/simple";
import { switches, WORLD_NAME } from "../switches";
import { ROLL_MODE_SETTING, ROLL_MODES } from "./constants";
import { game, world } from "./game";
import { Hooks } from "./hooks";
import { type Data, deepClone } from "./objects";
import { strict } from "./strict";
import { stableId } from "./utils";

export interface SettingConfig {
  name?: string;
  hint?: string;
  scope?: "world" | "client" | "user";
  config?: boolean;
  type?: unknown;
  default?: unknown;
  choices?: Data;
  range?: { min: number; max: number; step?: number };
  requiresReload?: boolean;
  onChange?(value: unknown): unknown;
}

export interface MenuConfig {
  name: string;
  label: string;
  hint?: string;
  icon?: string;
  restricted?: boolean;
  type: new () => ApplicationV2;
}

type Registered<T> = T & { namespace: string; key: string };

const registered = new Map<string, Registered<SettingConfig>>();

function configOf(id: string): SettingConfig {
  const config = registered.get(id);
  if (!config) throw new Error(`"${id}" is not a registered game setting`);
  return config;
}

/** Each user stands for a separate browser. */
const clientKey = (id: string): string => `${WORLD_NAME}/${switches.user}/${id}`;
const documentId = (id: string): string => stableId(configOf(id).scope === "user" ? `${game.userId}${id}` : id);

function cast({ type }: SettingConfig, value: unknown): unknown {
  if (type instanceof DataField) {
    const cleaned = type.clean(value);
    type.check(cleaned);
    return cleaned;
  }
  const primitive = [String, Number, Boolean].find((candidate) => candidate === type);
  return primitive && value !== null && value !== undefined ? primitive(value) : value;
}

function read(id: string): unknown {
  const config = configOf(id);
  const json =
    config.scope === "client" ? localStorage.getItem(clientKey(id)) : world.Setting.get(documentId(id))?.json;
  return cast(config, json ? JSON.parse(json) : deepClone(config.default));
}

export const settings = strict("game.settings", {
  settings: registered,
  menus: new Map<string, Registered<MenuConfig>>(),

  register(namespace: string, key: string, config: SettingConfig): void {
    const switched = switches.defaults.get(key) ? { default: switches.defaults.get(key) } : {};
    registered.set(`${namespace}.${key}`, { scope: "client", ...config, ...switched, namespace, key });
  },

  registerMenu(namespace: string, key: string, config: MenuConfig): void {
    this.menus.set(`${namespace}.${key}`, { ...config, namespace, key });
  },

  get(namespace: string, key: string): unknown {
    return read(`${namespace}.${key}`);
  },

  async set(namespace: string, key: string, value: unknown): Promise<unknown> {
    const id = `${namespace}.${key}`;
    const config = configOf(id);
    const json = JSON.stringify(cast(config, value));
    if (config.scope !== "client") {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      const [_id, user] = [documentId(id), config.scope === "user" ? game.userId : null];
      const stored = world.Setting.get(_id);
      await (stored
        ? stored.update({ value: json })
        : Setting.create({ _id, key: id, value: json, user }, { keepId: true }));
    } else if (localStorage.getItem(clientKey(id)) !== json) {
      localStorage.setItem(clientKey(id), json);
      config.onChange?.(read(id));
      Hooks.callAll("clientSettingChanged", id, read(id), {});
    }
    return read(id);
  },
});

onChange(({ document }) => {
  if (!(document instanceof Setting) || (document.user ?? game.userId) !== game.userId) return;
  registered.get(document.key)?.onChange?.(read(document.key));
});

settings.register("core", ROLL_MODE_SETTING, { type: String, default: Object.keys(ROLL_MODES)[0] });
settings.register("core", "noCanvas", { type: Boolean, default: !switches.canvas });
settings.register("core", "photosensitiveMode", { type: Boolean, default: false });
settings.register("core", "tokenAutoRotate", { scope: "world", type: Boolean, default: true });
settings.register("core", "gridDiagonals", { scope: "world", type: Number, default: 0 });
