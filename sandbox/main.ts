import "./styles/index.css";
import { installGlobals } from "./globals";
import { canvas } from "./canvas/canvas";
import { startCanvas } from "./canvas/start";
import { CONFIG } from "./core/config";
import { enableDiceSoNice } from "./core/diceSoNice";
import { game, host, hosts, world } from "./core/game";
import { Hooks } from "./core/hooks";
import { find } from "./core/html";
import { followPause } from "./core/pause";
import { enableRideable, RIDER_MOVEMENTS } from "./core/rideable";
import { settings } from "./core/settings";
import { stableId } from "./core/utils";
import { applyOperation } from "./documents/applying";
import { load } from "./documents/document";
import { hearStoppedMoves } from "./documents/movement";
import { collectionOf } from "./documents/writing";
import { loadModule, localize } from "./packages";
import { showInterface } from "./page/ui";
import { switches } from "./switches";
import { practiceTable } from "./testing";
import { connect } from "./world/connection";
import { readWorld, seedWorld } from "./world/database";
import { newWorld, USERS } from "./world/seeding";
import { seeds } from "./world/seeds";

function checkSwitch(name: string, value: string | null, known: string[]): void {
  if (value !== null && !known.includes(value))
    throw new Error(`There is no ${name} "${value}". Try ${known.join(", ")}.`);
}

/** Reads the world, making it first if this browser has none, and returns the number of its last write. */
async function loadWorld(): Promise<number> {
  const { stored, sequence } = await readWorld();
  if (stored.length === 0) return seedWorld(await newWorld()).then(loadWorld);
  for (const name of Object.keys(world)) {
    for (const { type, source } of stored) if (type === name) load(collectionOf(type), type, source, null);
  }
  return sequence;
}

function setActiveUsers(ids: Set<string>): void {
  for (const user of game.users.filter(({ id, active }) => active !== ids.has(id))) {
    user.active = !user.active;
    if (game.ready) Hooks.callAll("userConnected", user, user.active);
  }
}

/** The steps of Foundry's own start, in its order. */
async function start(): Promise<void> {
  checkSwitch(
    "user",
    switches.user,
    USERS.map(({ key }) => key),
  );
  checkSwitch(
    "scene",
    switches.scene,
    seeds.map(({ id }) => id),
  );
  if (location.search.includes("system="))
    checkSwitch(
      "system",
      switches.system,
      hosts.map(({ id }) => id),
    );
  checkSwitch("rideable", switches.rideable, RIDER_MOVEMENTS);
  document.body.className = `vtt game system-${host.id} theme-${switches.theme}`;
  installGlobals();
  Object.assign(globalThis, { practiceTable });

  Hooks.once("init", () => host.init?.({ CONFIG, game, Hooks }));
  if (switches.rideable) enableRideable(switches.rideable);
  const [languages] = await Promise.all([
    loadModule(),
    ...["normal", "bold"].map((weight) => document.fonts.load(`${weight} 16px Signika`)),
  ]);
  Hooks.callAll("init");
  localize(languages);
  Hooks.callAll("i18nInit");

  let becomeReady = (): void => {};
  const ready = new Promise<void>((resolve) => (becomeReady = resolve));
  await connect({ userId: game.userId, apply: applyOperation, setActiveUsers }, await loadWorld(), ready);
  followPause();
  hearStoppedMoves();
  Hooks.callAll("setup");

  const board = find(document, "#board");
  if (!settings.get("core", "noCanvas") && board instanceof HTMLCanvasElement) startCanvas(board);
  await showInterface();
  await canvas.draw(game.scenes.get(stableId(switches.scene ?? "")) ?? game.scenes.active ?? null);
  game.ready = true;
  Hooks.callAll("ready");
  if (switches.dice3d) enableDiceSoNice();
  becomeReady();
}

start().then(
  () => {
    find(document, "#loading").remove();
    document.body.dataset.state = "ready";
  },
  (error: unknown) => {
    find(document, "#loading").textContent = `The practice table could not start. ${error}`;
    document.body.dataset.state = "failed";
    console.error(error);
  },
);
