// All of the self-check that loads with Foundry. The rest is fetched when it is wanted.
import { getPath } from "../data/documents";
import { attempt } from "../foundry/errors";
import { CHANNEL } from "../foundry/socket";
import { referee } from "../referee";
import { registerMenu } from "../ui/menu";

/** Each document that the self-check makes has an id with this prefix, or belongs to a match on the test scene. */
export const ID_PREFIX = "swvSelfCheck";
export const SCENE_ID = `${ID_PREFIX}Site`;

/** Deletes the test scene of a run that a reload interrupted, before the referee resumes the matches on it. */
function clearLeftovers(): void {
  if (!referee.isActive || !game.scenes.has(SCENE_ID)) return;
  void attempt(() => referee.enqueue(async () => (await import("./selfCheckWindow")).clearLeftovers()));
}

/** Answers the socket check's ping with the sender that Foundry reported, which only another browser can see. */
function echo(message: unknown, sender: unknown): void {
  if (getPath(message, "type") === "ping") game.socket.emit(CHANNEL, { type: "pong", from: game.user.id, sender });
}

export function registerSelfCheck(): void {
  const words = { name: "SWV.selfCheck.name", label: "SWV.selfCheck.open", hint: "SWV.selfCheck.menuHint" };
  registerMenu({
    key: "selfCheck",
    icon: "stethoscope",
    labels: words,
    open: async () => (await import("./selfCheckWindow")).openSelfCheck(),
  });
  referee.lock.onChange(clearLeftovers);
  Hooks.once("ready", () => game.socket.on(CHANNEL, echo));
}
