import { MODULE_ID } from "./id";

/** Carries the module's messages between browser tabs. */
export interface Socket {
  /** Reaches every other tab, but not the one that sends it. */
  emit(message: object): void;
  /** The server names the sender, so a player cannot forge one. */
  on(listener: (message: unknown, sender: User) => void): void;
}

export const CHANNEL = `module.${MODULE_ID}`;

export const moduleSocket: Socket = {
  emit: (message) => void game.socket.emit(CHANNEL, message),
  on(listener) {
    game.socket.on(CHANNEL, (message: unknown, senderId: unknown) => {
      const sender = game.users.get(String(senderId));
      if (sender) listener(message, sender);
    });
  },
};
