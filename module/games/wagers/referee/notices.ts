import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { attempt } from "../../../foundry/errors";
import { escapeEnrichers, t } from "../../../foundry/i18n";
import { flagPath, MODULE_ID, readFlag } from "../../../foundry/id";
import { deleteMessage } from "../../../foundry/messages";
import { mayActFor } from "../../../foundry/tokens";
import { referee } from "../../../referee";
import type { Match } from "../../../referee/match";
import { TaskQueue } from "../../../referee/queue";
import { FATES, type Ledger, type Notice } from "../../../rules/wagers/ledger";
import { Wording } from "../../../rules/wagers/wording";
import { bookOf, wagersOf } from "./book";

/** A notice as a chat message holds it. It stands alone, since its match may be deleted. */
const LineSchema = v.object({
  /** Tells it from every other line, so that it is not added twice. */
  key: v.string(),
  who: v.string(),
  name: v.string(),
  fate: v.picklist(FATES),
  real: v.boolean(),
  amount: v.number(),
  /** How many bets it covers, or 0 if that is not known. */
  count: v.number(),
  /** What the first was on, and the UUIDs of the tokens that this names. */
  bet: v.string(),
  about: v.array(v.string()),
});
export type NoticeLine = v.InferOutput<typeof LineSchema>;

/** The lines of a message that was posted for its reader, or none for any other message. */
export function readNotices(message: ChatMessage): NoticeLine[] {
  const text = readFlag(message, "notices");
  if (text === undefined) return [];
  return decode("notices", v.object({ lines: v.array(LineSchema) }), text, t("SWV.card.name")).lines;
}

/** A match's entry records the last notice that was posted, so that clearing the chat does not bring any back. */
export function unposted(matchId: string, { notices = [] }: Ledger): Notice[] {
  const posted = Number(readFlag(game.journal.get(matchId) ?? {}, "noticesPosted") ?? 0);
  return notices.filter(({ id }) => id > posted);
}

export function lineOf(match: Match, { id, on, ...notice }: Notice): NoticeLine {
  const about: string[] = [];
  const wording = new Wording(bookOf(match).fixture, t, (player) => (about.push(player.id), player.name));
  const bet = on.text ?? wording.bet(on.market, on.pick);
  return { ...notice, key: `${match.id} ${id}`, name: wagersOf(match).accounts[notice.who]?.name ?? "", bet, about };
}

/** A bettor's players, whether or not they are online, or else the GM. */
function readersOf(who: string): string[] {
  const players = game.users.filter((user) => !user.isGM && mayActFor(user, who));
  return (players.length > 0 ? players : [game.user]).map(({ id }) => id);
}

/** A message takes in the one before it until it has this many lines. */
const MOST_LINES = 8;

/** Whispers each user one message. It replaces their last, and keeps its lines, if nothing else has been said since. */
async function whisper(lines: NoticeLine[]): Promise<void> {
  const messages = game.messages.contents;
  const recent = messages.slice(messages.findLastIndex((message) => readFlag(message, "notices") === undefined) + 1);
  const addressed = lines.flatMap((line) => readersOf(line.who).map((reader) => ({ reader, line })));
  const replaced: string[] = [];
  const created = [...Map.groupBy(addressed, ({ reader }) => reader)].flatMap(([reader, own]) => {
    const last = recent.findLast(({ author }) => author?.id === reader);
    const earlier = last ? readNotices(last) : [];
    const added = own.map(({ line }) => line).filter(({ key }) => !earlier.some((line) => line.key === key));
    if (added.length === 0) return [];
    const merges = last?.id && earlier.length < MOST_LINES && replaced.push(last.id);
    const flags: object = {
      [MODULE_ID]: { notices: encode("notices", { lines: [...(merges ? earlier : []), ...added] }) },
    };
    const content = `<p>${escapeEnrichers(t("SWV.card.standIn"))}</p>`;
    // An author sees their own whispers, so with the referee as the author the GM's chat would hold everyone's.
    return { author: reader, whisper: [reader], speaker: { alias: t("SWV.wagers.title") }, content, flags };
  });
  if (created.length > 0) await ChatMessage.createDocuments(created);
  await Promise.all(replaced.map(deleteMessage));
}

/** Apart from the referee's queue, so that a notice comes before the card of its step, which has the buttons. */
const queue = new TaskQueue();

export const postLines = (lines: NoticeLine[]): Promise<void> => queue.add(() => whisper(lines));

/** Posts what a match has yet to tell its bettors. What fails is tried again at its next change, or by the next referee. */
export function postNotices(match: Match): void {
  const post = async (): Promise<void> => {
    const notices = referee.isActive && game.journal.has(match.id) ? unposted(match.id, wagersOf(match)) : [];
    const last = notices.at(-1);
    if (!last) return;
    await whisper(notices.map((notice) => lineOf(match, notice)));
    await game.journal.get(match.id)?.update({ [flagPath("noticesPosted")]: last.id }, { render: false });
  };
  void attempt(() => queue.add(post));
}
