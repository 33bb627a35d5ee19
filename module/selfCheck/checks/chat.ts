import { getPath } from "../../data/documents";
import { has3dDice } from "../../foundry/dice3d";
import { escapeEnrichers } from "../../foundry/i18n";
import { rollMode } from "../../foundry/version";
import { defineCheck, eventually, expectSame, expectSome, Skip, withHooks, type SelfCheck } from "../check";
import { newId, testScene, testName } from "../testScene";
import { AWKWARD_TEXT } from "./documents";

/** The message as the chat log has drawn it. */
export const inLog = (id: string, selector: string): Element | null =>
  document.querySelector(`.chat-log [data-message-id="${id}"] ${selector}`);

async function whisper(data: object, _id = newId()): Promise<ChatMessage> {
  testScene();
  await ChatMessage.create({ _id, speaker: { alias: testName() }, whisper: [game.user.id], ...data }, { keepId: true });
  return expectSome("ChatMessage.create(…, { keepId })", game.messages.get(_id));
}

const rolled = (formula: string): Promise<Roll> => new Roll(formula).evaluate({ allowInteractive: false });

/** Foundry shows others even a whispered roll, as "???". */
function requireNobodyElse(): void {
  if (game.users.some(({ active, isSelf }) => active && !isSelf)) throw new Skip("notAlone");
}

async function dice(): Promise<void> {
  const roll = await rolled("2d7 + 1d30 + 1d3");
  expectSame(
    "Roll#dice",
    roll.dice.map(({ faces, results }) => [faces, results.length]),
    [
      [7, 2],
      [30, 1],
      [3, 1],
    ],
  );
  const unsaved = new CONFIG.ChatMessage.documentClass({ rolls: [JSON.stringify(roll)] });
  expectSame(
    "ChatMessage#rolls from JSON text",
    unsaved.rolls.map(({ total }) => total),
    [roll.total],
  );
  // Foundry throws on a setting that it does not have.
  rollMode();
}

async function savedRolls(): Promise<void> {
  requireNobodyElse();
  const [first, second] = [await rolled("1d20"), await rolled("2d6")];
  const message = await whisper({ content: `<p class="swv-probe">…</p>`, rolls: [JSON.stringify(first)] });
  await message.update({ rolls: [...message._source.rolls, JSON.stringify(second)] });
  expectSame(
    "ChatMessage#rolls",
    message.rolls.map(({ total }) => total),
    [first.total, second.total],
  );
  await eventually("content beside rolls", () => inLog(message.id ?? "", ".swv-probe"));
}

/** A card must keep the audience that the referee chose, whatever the roll mode in the GM's chat bar. */
async function audience(): Promise<void> {
  requireNobodyElse();
  if (rollMode() === "public") throw new Skip("publicMode");
  const message = await whisper({ content: "<p>…</p>", whisper: [], rolls: [JSON.stringify(await rolled("1d20"))] });
  expectSame("ChatMessage [whisper, blind]", [message.whisper, message.blind], [[], false]);
}

async function noDice(): Promise<void> {
  if (!has3dDice()) throw new Skip("noDiceSoNice");
  const id = newId();
  const verdicts: unknown[] = [];
  const diceSoNiceMessageProcessed = (about: string, verdict: object): unknown =>
    about === id && verdicts.push(getPath(verdict, "willTrigger3DRoll"));
  await withHooks({ diceSoNiceMessageProcessed }, async () => {
    await whisper({ content: "<p>…</p>" }, id);
    await eventually("diceSoNiceMessageProcessed", () => verdicts.length);
  });
  expectSame("willTrigger3DRoll", Boolean(verdicts[0]), false);
}

async function diceSoNice(): Promise<void> {
  if (!has3dDice()) throw new Skip("noDiceSoNice");
  requireNobodyElse();
  const id = newId();
  let landings = 0;
  await withHooks({ diceSoNiceRollComplete: (landed: string) => landed === id && landings++ }, async () => {
    const message = await whisper({ content: "<p>…</p>", rolls: [JSON.stringify(await rolled("1d20"))] }, id);
    await eventually("diceSoNiceRollComplete", () => landings > 0);
    await message.update({ rolls: [...message._source.rolls, JSON.stringify(await rolled("1d6"))] });
    await eventually("diceSoNiceRollComplete after an update", () => landings > 1);
  });
}

async function chatLog(): Promise<void> {
  const id = newId();
  let hooked = false;
  const renderChatMessageHTML = (message: ChatMessage, element: HTMLElement): void => {
    if (message.id === id) hooked ||= element.querySelector(".message-content") !== null;
  };
  const content = await withHooks({ renderChatMessageHTML }, async () => {
    await whisper({ content: `<p class="swv-probe">${escapeEnrichers(AWKWARD_TEXT)}</p>` }, id);
    return eventually(".chat-log .message-content", () => inLog(id, ".message-content .swv-probe"));
  });
  expectSome("renderChatMessageHTML", hooked);
  expectSome(".chat-message", content.closest(".chat-message"));
  expectSome(".chat-scroll", content.closest(".chat-scroll"));
  expectSame("escaped text", [content.textContent, content.querySelectorAll("a, b").length], [AWKWARD_TEXT, 0]);
}

export const chatChecks = (): SelfCheck[] => [
  defineCheck("dice", dice),
  defineCheck("savedRolls", savedRolls),
  defineCheck("audience", audience),
  defineCheck("noDice", noDice),
  defineCheck("diceSoNice", diceSoNice),
  defineCheck("chatLog", chatLog),
];
