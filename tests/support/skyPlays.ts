// Plays in the practice table's dogfight, for the show's tests, its strips and the README's animation.
import { changeActor, put } from "./dogfight";
import type { Tab } from "./table";
import { call } from "./world";

export const uuidOf = (tab: Tab, name: string): Promise<string> =>
  tab.evaluate((wanted) => canvas.scene.tokens.getName(wanted).uuid, name);

/** Sends an action, and plays out any question that it stops at. */
export async function act(gm: Tab, action: object) {
  const sky = await call(gm, "startAerial", {});
  const { question } = await call(gm, "send", sky.id, "act", action);
  if (question) await call(gm, "send", sky.id, "finish");
}

/** Sets a young dragon in the air, facing two harpies, and returns what has it breathe on them. */
export async function dragonAndHarpies(gm: Tab) {
  await gm.evaluate(async () => {
    const [dragon] = await game.modules.get("sting-wing-vine").api.gallery.place("dragon", { at: { x: 900, y: 600 } });
    await dragon.update({ name: "Dragon", disposition: 1 });
  });
  await put(gm, "Harpy 1", "Harpy 1", [0, 8, 90]);
  await put(gm, "Dragon", "Harpy 1", [-48, 2, 90], { rotation: 270 });
  await put(gm, "Harpy 2", "Harpy 1", [12, 10, 90]);
  await changeActor(gm, "Harpy 2", { "system.swv.hp": { value: 60, max: 60 } });
  const [attacker, ...targets] = await Promise.all(["Dragon", "Harpy 1", "Harpy 2"].map((name) => uuidOf(gm, name)));
  await gm.scriptDice({ d6: [4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3], d20: [3, 18] });
  return () => act(gm, { type: "power", attacker, targets, power: "fireBreath" });
}
