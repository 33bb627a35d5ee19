import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { TextStyle } from "pixi.js";
import type { CanvasLayer } from "../canvas/layers";
import type { DataModel } from "../data/model";
import { isV14, switches } from "../switches";
import { ROLL_MODES } from "./constants";
import type { Data } from "./objects";
import { deprecated, strict } from "./strict";

export interface StatusEffect {
  id: string;
  name: string;
  img: string;
  hud?: unknown;
}

export interface TypedConfig {
  dataModels: Record<string, typeof DataModel | undefined>;
  typeLabels: Record<string, string>;
  typeIcons: Record<string, string>;
  trackableAttributes: Data;
}

const typed = (): TypedConfig => ({ dataModels: {}, typeLabels: {}, typeIcons: {}, trackableAttributes: {} });
const modes = Object.fromEntries(Object.entries(ROLL_MODES).map(([mode, label]) => [mode, { label }]));
const generator = switches.seed === null ? null : xoroshiro128plus(switches.seed);
if (switches.seed !== null) {
  // The module makes its NPCs and arenas without dice, and a seed must repeat those too.
  const other = xoroshiro128plus(~switches.seed);
  Math.random = () => uniformFloat64(other);
}

const STATUSES = [
  ["dead", "Dead", "skull"],
  ["unconscious", "Unconscious", "unconscious"],
  ["sleep", "Asleep", "sleep"],
  ["stun", "Stunned", "daze"],
  ["prone", "Prone", "falling"],
  ["restrain", "Restrained", "net"],
  ["paralysis", "Paralysed", "paralysis"],
  ["fly", "Flying", "wing"],
  ["blind", "Blind", "blind"],
  ["burning", "Burning", "fire"],
  ["poison", "Poisoned", "poison"],
  ["invisible", "Invisible", "invisible"],
] as const;

/** A system may turn the list into an object keyed by id. */
const statusEffects: StatusEffect[] | Record<string, StatusEffect> = STATUSES.map(([id, name, icon]) => ({
  id,
  name,
  img: `icons/svg/${icon}.svg`,
}));
const layers: Record<string, { layerClass: new () => CanvasLayer; group: string }> = {};
const movementActions = ["walk", "fly", "swim", "burrow", "crawl", "climb", "jump", "blink", "displace"];

export const CONFIG = strict(
  "CONFIG",
  {
    Actor: strict("CONFIG.Actor", typed()),
    Item: strict("CONFIG.Item", typed()),
    ChatMessage: strict("CONFIG.ChatMessage", { ...typed(), ...(isV14 && { modes }) }),
    Canvas: strict("CONFIG.Canvas", { layers, maxZoom: 3 }),
    Token: strict("CONFIG.Token", {
      movement: { defaultSpeed: 6, actions: Object.fromEntries(movementActions.map((label) => [label, { label }])) },
    }),
    Dice: strict("CONFIG.Dice", {
      randomUniform: (): number => (generator ? uniformFloat64(generator) : Math.random()),
      get rollModes(): Data {
        return isV14 ? deprecated("CONFIG.Dice.rollModes", "CONFIG.ChatMessage.modes") : modes;
      },
    }),
    canvasTextStyle: new TextStyle({
      fontFamily: "Signika",
      fontSize: 36,
      fill: "#ffffff",
      stroke: "#111111",
      strokeThickness: 1,
      dropShadow: true,
      dropShadowColor: "#000000",
      dropShadowBlur: 2,
      dropShadowDistance: 0,
      align: "center",
      padding: 1,
    }),
    defaultFontFamily: "Signika",
    queries: {},
    sounds: { dice: "sounds/dice.wav", notification: "sounds/notify.wav" },
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind", FLY: "fly" },
    statusEffects,
  },
  ["DCC", "DND5E", "PF2E", "OSE", "SHADOWDARK"],
);

export function typedConfig(documentName: string): TypedConfig | undefined {
  return documentName === "Actor" || documentName === "Item" ? CONFIG[documentName] : undefined;
}
