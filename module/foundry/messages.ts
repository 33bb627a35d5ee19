/** Writes to a chat message if it is still there. Someone may clear the chat while the write is on its way. */
export async function changeMessage(id: string, write: (message: ChatMessage) => Promise<unknown>): Promise<void> {
  const message = game.messages.get(id);
  try {
    if (message) await write(message);
  } catch (error) {
    if (game.messages.has(id)) throw error;
  }
}

export const deleteMessage = (id: string): Promise<void> => changeMessage(id, (message) => message.delete());
