import type { Tab } from "./table";

/** Calls the public API in a tab, and waits until the table is idle. A refusal comes back as `{ reason, message }`. */
export async function call(tab: Tab, name: string, ...given: unknown[]) {
  const result = await tab.evaluate(
    async ([name, given]) => {
      try {
        return await game.modules.get("sting-wing-vine").api[name](...given);
      } catch (error) {
        const { reason, message } = error;
        if (!reason) throw new Error(message, { cause: error });
        return { reason, message };
      }
    },
    [name, given],
  );
  await tab.table.idle();
  return result;
}

export async function changeToken(tab: Tab, uuid: string, changes: object) {
  await tab.evaluate(([uuid, changes]) => fromUuidSync(uuid).update(changes).then(Boolean), [uuid, changes]);
  await tab.table.idle();
}

export async function deleteToken(tab: Tab, uuid: string) {
  await tab.evaluate((uuid) => fromUuidSync(uuid).delete().then(Boolean), uuid);
  await tab.table.idle();
}

/** Chooses a roll mode in the chat bar of either version. */
export const setRollMode = (tab: Tab, mode: "public" | "gm" | "blind" | "self") =>
  tab.evaluate((mode) => {
    const isV13 = game.release.generation === 13;
    return game.settings.set("core", isV13 ? "rollMode" : "messageMode", isV13 ? `${mode}roll` : mode);
  }, mode);

/** Turns down this tab's writes of one kind, as another module might, until the returned function is called. */
export async function veto(tab: Tab, hook: string) {
  const id = await tab.evaluate((hook) => Hooks.on(hook, () => false), hook);
  return () => tab.evaluate(([hook, id]) => Hooks.off(hook, id), [hook, id]);
}

/** Ilsabet's team against Tamsin's on the practice table's arena. She wins the tip-off and has the first move. */
export async function lineUpVines(gm: Tab, names = ["Herons", "Lynxes"], options = {}) {
  const [ilsabet, tamsin] = [await gm.token("Ilsabet"), await gm.token("Tamsin")];
  await gm.evaluate(() =>
    game.actors
      .getName("Ilsabet")
      .update({ "system.swv": { charmRank: 1, wits: 20 } })
      .then(Boolean),
  );
  const teams = [ilsabet, tamsin].map(({ uuid }, team) => ({ name: names[team], players: [uuid] }));
  return call(gm, "startVines", { teams, scene: `Scene.${ilsabet.uuid.split(".")[1]}`, halfRounds: 3, ...options });
}
