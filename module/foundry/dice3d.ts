/** Play goes on after this long, whether or not the dice module has answered. */
const LONGEST_WAIT_MS = 5000;

export const has3dDice = (): boolean => "dice3d" in game && Boolean(game.dice3d);

/** Resolves when Dice So Nice has shown a message's latest rolls, or will not. Call it before they are thrown. */
export function diceLanded(messageId: string): Promise<void> {
  return new Promise((resolve) => {
    const hook = Hooks.on("diceSoNiceRollComplete", (id) => {
      if (id === messageId) finish();
    });
    // Dice So Nice never reports dice that it does not throw, such as a private roll's on everyone else's screen.
    const verdict = Hooks.on("diceSoNiceMessageProcessed", (id, { willTrigger3DRoll }) => {
      if (id === messageId && !willTrigger3DRoll) finish();
    });
    const timer = setTimeout(finish, LONGEST_WAIT_MS);
    function finish(): void {
      Hooks.off("diceSoNiceRollComplete", hook);
      Hooks.off("diceSoNiceMessageProcessed", verdict);
      clearTimeout(timer);
      resolve();
    }
  });
}
