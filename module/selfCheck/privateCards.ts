import { matchStore } from "../referee";
import { readCard } from "../referee/cards";
import { ID_PREFIX, SCENE_ID } from ".";
import { withHooks } from "./check";

export const isOurId = (id: string | null | undefined): boolean => id?.startsWith(ID_PREFIX) ?? false;

export const matchIds = (): string[] => matchStore.all().flatMap(({ id, scene }) => (scene === SCENE_ID ? id : []));

export function isOurMessage(message: ChatMessage): boolean {
  try {
    return isOurId(message.id) || matchIds().includes(readCard(message)?.match ?? "");
  } catch {
    // The self-check has only just made its cards, so one that cannot be read is not its own.
    return false;
  }
}

/**
 * Keeps the cards of the check's matches from everyone else while `work` runs. They lose their Rolls too, since Foundry
 * shows others a whispered roll as "???".
 */
export function withPrivateCards<T>(work: () => Promise<T>): Promise<T> {
  const quiet = (): object => ({ whisper: [game.user.id], blind: false, rolls: [], sound: null });
  const isCard = (message: ChatMessage): boolean => !isOurId(message.id) && isOurMessage(message);
  return withHooks(
    {
      preCreateChatMessage: (message: ChatMessage) => void (isCard(message) && message.updateSource(quiet())),
      preUpdateChatMessage: (message: ChatMessage, changes: object) =>
        void (isCard(message) && Object.assign(changes, quiet())),
    },
    work,
  );
}
