import { SmoothGraphics } from "@pixi/graphics-smooth";
import * as pixi from "pixi.js";
import { ApplicationV2, instances } from "./applications/application";
import { detachedWindows } from "./applications/detached";
import { DialogV2 } from "./applications/dialog";
import { DragDrop, getDragEventData } from "./applications/dragDrop";
import { FormDataExtended } from "./applications/forms";
import {
  getTemplate,
  Handlebars,
  HandlebarsApplicationMixin,
  loadTemplates,
  renderTemplate,
} from "./applications/handlebars";
import { DocumentSheetConfig } from "./applications/sheetConfig";
import { ActorSheetV2, DocumentSheetV2, ItemSheetV2 } from "./applications/sheets";
import { canvas } from "./canvas/canvas";
import { CanvasLayer, PreciseText } from "./canvas/layers";
import { loadTexture } from "./canvas/screen";
import { Token } from "./canvas/token";
import { track } from "./core/activity";
import { audio, AudioHelper } from "./core/audio";
import { CONFIG } from "./core/config";
import { CONST } from "./core/constants";
import { Die, NumericTerm, OperatorTerm, Roll } from "./core/dice";
import { enrichHTML } from "./core/enrich";
import { documentClasses, fromUuid, fromUuidSync, game } from "./core/game";
import { Hooks } from "./core/hooks";
import { cleanHTML } from "./core/html";
import { keybindings } from "./core/keybindings";
import * as objects from "./core/objects";
import { settings } from "./core/settings";
import { deprecated, strict } from "./core/strict";
import * as utils from "./core/utils";
import * as fields from "./data/fields";
import { DataModel, TypeDataModel } from "./data/model";
import { ActiveEffect, Actor, Item } from "./documents/actor";
import { ChatMessage } from "./documents/chatMessage";
import { Combat, Combatant } from "./documents/combat";
import { FoundryDocument } from "./documents/document";
import { RegionDocument } from "./documents/region";
import { Level, Scene } from "./documents/scene";
import { classOf } from "./documents/schema";
import { Folder, JournalEntry, JournalEntryPage, Macro, RollTable, Setting } from "./documents/simple";
import { TokenDocument } from "./documents/token";
import { User } from "./documents/user";
import { WallDocument } from "./documents/wall";
import { ui } from "./page/ui";
import { isV14 } from "./switches";

const { deepClone, duplicate, expandObject, flattenObject, getProperty, isEmpty, mergeObject, setProperty } = objects;
const { ForcedDeletion, ForcedReplacement } = objects;
const { Collection, debounce, escapeHTML, getRoute, randomID, saveDataToFile } = utils;
const { clamp, normalizeDegrees, toDegrees, toRadians } = utils;

const documents = {
  ...{ ActiveEffect, Actor, ChatMessage, Combat, Combatant, Folder, Item, JournalEntry, JournalEntryPage },
  ...{ Macro, RegionDocument, RollTable, Scene, Setting, TokenDocument, User, WallDocument, ...(isV14 && { Level }) },
};
const TextEditor = { enrichHTML, getDragEventData };

/** Foundry puts a class with another line renderer in the place of PIXI's own Graphics. */
const PIXI = { ...pixi, Graphics: SmoothGraphics, LegacyGraphics: pixi.Graphics };

/** Makes each level of a tree of plain objects strict. */
function namespace(name: string, tree: objects.Data): objects.Data {
  for (const [key, branch] of Object.entries(tree)) {
    if (objects.isData(branch)) tree[key] = namespace(`${name}.${key}`, { ...branch });
  }
  return strict(name, tree);
}

const foundry = namespace("foundry", {
  CONST,
  abstract: { DataModel, Document: FoundryDocument, TypeDataModel },
  applications: {
    instances,
    ...(isV14 && { detached: { windows: detachedWindows } }),
    api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
    apps: { DocumentSheetConfig },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    sheets: { ActorSheetV2, ItemSheetV2 },
    ux: { DragDrop, FormDataExtended, TextEditor: { ...TextEditor, implementation: TextEditor } },
  },
  audio: { AudioHelper },
  canvas: { containers: { PreciseText }, layers: { CanvasLayer }, placeables: { Token }, loadTexture },
  data: {
    fields: { ...fields },
    ...(isV14 && { operators: { ForcedDeletion, ForcedReplacement } }),
  },
  dice: { Roll, terms: { Die, NumericTerm, OperatorTerm } },
  documents,
  utils: {
    ...{ deepClone, duplicate, expandObject, flattenObject, getProperty, isEmpty, mergeObject, setProperty },
    ...{ cleanHTML, Collection, debounce, escapeHTML, getRoute, randomID, saveDataToFile },
    readTextFromFile: (file: File) => track(file.text()),
  },
});

/** Globals of older versions, and where each has gone. */
const MOVED = {
  "foundry.utils": "mergeObject deepClone duplicate getProperty setProperty expandObject randomID saveDataToFile",
  "foundry.applications": "renderTemplate loadTemplates TextEditor DragDrop FormDataExtended DocumentSheetConfig",
  "foundry.canvas": "CanvasLayer InteractionLayer Token PreciseText loadTexture",
  ApplicationV2: "Application FormApplication Dialog ActorSheet ItemSheet",
};

export function installGlobals(): void {
  for (const Class of Object.values(documents)) documentClasses[Class.documentName] = Class;
  for (const name of ["Actor", "Item", "ChatMessage", "Token"] as const) {
    Object.assign(CONFIG[name], { documentClass: classOf(name) });
  }
  Object.assign(game, { settings, keybindings, canvas, audio });
  Object.assign(Math, { clamp, normalizeDegrees, toDegrees, toRadians });
  Object.assign(globalThis, documents, { foundry, game, canvas, ui, CONFIG, CONST, Hooks, Roll, PIXI, Handlebars });
  Object.assign(globalThis, { fromUuid, fromUuidSync, getDocumentClass: classOf });
  for (const [home, names] of Object.entries(MOVED)) {
    for (const name of names.split(" ")) {
      Object.defineProperty(globalThis, name, { get: () => deprecated(`The global ${name}`, home) });
    }
  }
  const { fetch } = globalThis;
  globalThis.fetch = (...args) => track(fetch(...args));
}
