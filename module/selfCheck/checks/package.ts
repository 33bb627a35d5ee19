// What the module's folder holds, and what the server does with it.
import { loadCatalogue } from "../../content/files";
import { getPath } from "../../data/documents";
import { faultIn } from "../../data/typeData";
import { art, MODULE_ID } from "../../foundry/id";
import { CHANNEL } from "../../foundry/socket";
import { readTables } from "../../games/aerial/world/storedData";
import { savedTeams } from "../../games/vines/setup/savedTeams";
import { matchStore } from "../../referee";
import { Refusal } from "../../rules/refusal";
import { openRule } from "../../ui/rules";
import { templatesLoaded } from "../../ui/templates";
import { defineCheck, eventually, expectSame, expectSome, Skip, type SelfCheck } from "../check";

const RULE = "S12";

async function files(): Promise<void> {
  await templatesLoaded();
  expectSome("--swv-paper", getComputedStyle(document.body).getPropertyValue("--swv-paper"));
  expectSome("data/gallery", (await loadCatalogue()).entries.size);
  await Object.assign(new Image(), { src: art("scorpion") }).decode();
}

async function packs(): Promise<void> {
  for (const name of ["rules", "tables", "macros"]) {
    const id = `${MODULE_ID}.${name}`;
    const documents: object[] = await expectSome(`game.packs.get("${id}")`, game.packs.get(id)).getDocuments();
    expectSome(`${id}: getDocuments()`, documents.length);
  }
}

async function rules(): Promise<void> {
  const { instances } = foundry.applications;
  const entries: object[] = (await game.packs.get(`${MODULE_ID}.rules`)?.getDocuments()) ?? [];
  const sheets = entries.map((entry) => getPath(entry, "sheet"));
  const openSheet = (): foundry.applications.api.ApplicationV2.Any | undefined =>
    [...instances.values()].find((window) => sheets.includes(window));
  // Opening a rule would change the page that the GM is reading.
  if (openSheet()) throw new Skip("rulesOpen");
  try {
    await openRule(RULE);
    await eventually(`${RULE} in the journal`, () => openSheet()?.element.textContent.includes(RULE));
  } finally {
    await openSheet()?.close({ animate: false });
  }
}

async function socket(): Promise<void> {
  if (!game.users.some(({ active, isSelf }) => active && !isSelf)) throw new Skip("alone");
  const heard: { message: unknown; sender: unknown }[] = [];
  const listener = (message: unknown, sender: unknown): void => void heard.push({ message, sender });
  const ofType = (type: string): typeof heard => heard.filter(({ message }) => getPath(message, "type") === type);
  game.socket.on(CHANNEL, listener);
  try {
    game.socket.emit(CHANNEL, { type: "ping" });
    const { message, sender } = await eventually("pong", () => ofType("pong")[0]);
    expectSame("socket: sender there", getPath(message, "sender"), game.user.id);
    expectSame("socket: sender here", sender, getPath(message, "from"));
    expectSame("socket: own messages heard", ofType("ping").length, 0);
  } finally {
    game.socket.off(CHANNEL, listener);
  }
}

/** Reports only the reason for each fault, because a refusal's text names a document in the GM's world. */
function storedData(): void {
  const faults = [...matchStore.faults(), ...game.actors.map(faultIn), ...game.items.map(faultIn), readTables().fault];
  expectSame(
    "faults",
    faults.flatMap((read) => (read instanceof Refusal ? read.reason : [])),
    [],
  );
  savedTeams();
}

export const packageChecks = (): SelfCheck[] => [
  defineCheck("files", files),
  defineCheck("packs", packs),
  defineCheck("rules", rules),
  defineCheck("socket", socket),
  defineCheck("storedData", storedData),
];
