import type { Check } from "../press";
import type { Screen } from "../screen";

const has = ({ offers }: Screen, ...kinds: string[]): boolean =>
  offers.some(({ kind, disabled, inFront }) => kinds.includes(kind) && !disabled && !inFront);

/** There is always something to press, and each person can see who is being waited for. */
export const nobodyIsStuck = (): Check => (press, tried) => {
  const { world, screens } = press.after;
  const { game, phase, question, isOver } = world.match;
  // A button that has opened a dialog is disabled meanwhile.
  if ((isOver && !question) || screens[press.user].front) return [];
  const mayPlay = (screen: Screen): boolean => has(screen, "answer", "primary", "play");
  // The GM can go on for anyone who is away.
  const faults = mayPlay(screens.gm) ? [] : ["The GM has nothing to press"];
  // In the sky anyone may act, except while flights are planned.
  if (game === "aerial" && !question && phase !== "declare") return faults;

  const asked = world.tokens.find(({ uuid }) => uuid === question?.who)?.name ?? "";
  for (const [user, screen] of Object.entries(screens)) {
    if (question ? has(screen, "answer") : mayPlay(screen)) continue;
    tried("wait");
    const isTold =
      screen.text.includes(`Waiting for ${asked}`) || (!question && / is next\.|Your move/.test(screen.text));
    if (!isTold) faults.push(`${user} has nothing to press, and is not told that ${asked || "anyone"} is waited for`);
  }
  return faults;
};
