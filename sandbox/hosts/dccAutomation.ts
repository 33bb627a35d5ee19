// What DCC and dcc-qol do by themselves when an actor changes. All of it is off until a setting or the module is on.
import type { Data, StandInHost } from "../standInHost";

interface Updatable {
  update(changes: Data, options?: Data): Promise<unknown>;
}

interface Actor extends Updatable {
  type: string;
  statuses: Set<string>;
  system: {
    abilities: Record<string, { value: number; max: number }>;
    abilityLog?: Data[];
    attributes: { hp: { value: number } };
  };
  toggleStatusEffect(id: string, options: { active: boolean }): Promise<unknown>;
}

interface Changes {
  system?: Partial<Actor["system"]>;
}

interface Game {
  user: { isActiveGM: boolean };
  modules: Map<string, { active: boolean }>;
  combats: { contents: { combatants: { contents: (Updatable & { actor: Actor | null })[] } }[] };
  scenes: { active: { tokens: Map<string, { actor: Actor }> } };
  settings: { register(scope: string, key: string, config: Data): void; get(scope: string, key: string): unknown };
}

interface AttackCard {
  flags: { dccqol?: { targetTokenId?: string; automatedDamageTotal: number } };
  system: { targets?: Set<{ id: string }>; damageRoll: { total: number } };
}

const SETTINGS = {
  ...{ enableDeathClock: false, autoApplyDeadStatus: false, enableAbilityScoreLog: false },
  ...{ enableFleetingLuck: false, automateFleetingLuck: true, monsterFumbles: false },
};

export const automate: NonNullable<StandInHost["init"]> = (globals) => {
  const { CONFIG, Hooks } = globals;
  const game = globals.game as unknown as Game;
  const isOn = (key: keyof typeof SETTINGS): boolean => game.settings.get("dcc", key) === true;
  const hasQol = (): boolean => game.modules.get("dcc-qol")?.active ?? false;
  for (const [key, initial] of Object.entries(SETTINGS)) {
    game.settings.register("dcc", key, { scope: "world", type: Boolean, default: initial });
  }
  (CONFIG.statusEffects as Data[]).push({ id: "dying", name: "Dying", img: "icons/svg/skull.svg" });

  async function deathClock(actor: Actor, hp: number): Promise<void> {
    const wasDying = actor.statuses.has("dying");
    await actor.toggleStatusEffect("dying", { active: hp <= 0 });
    if (hp <= 0 || !wasDying) return;
    // Any gain of hit points counts as a rescue, which costs a point of Stamina for good.
    const { value = 0, max = 0 } = actor.system.abilities.sta ?? {};
    await actor.update({ "system.abilities.sta": { value: value - 1, max: max - 1 } });
  }

  async function markDead(actor: Actor): Promise<void> {
    await actor.toggleStatusEffect("dead", { active: true });
    const combatants = hasQol() ? [] : game.combats.contents.flatMap((combat) => combat.combatants.contents);
    for (const combatant of combatants) if (combatant.actor === actor) await combatant.update({ defeated: true });
  }

  Hooks.on("updateActor", (actor: Actor, { system }: Changes) => {
    const hp = system?.attributes?.hp?.value;
    if (hp === undefined || !game.user.isActiveGM) return;
    if (actor.type === "Player" && isOn("enableDeathClock")) void deathClock(actor, hp);
    if (actor.type === "NPC" && hp <= 0 && (hasQol() || isOn("autoApplyDeadStatus"))) void markDead(actor);
  });

  Hooks.on("preUpdateActor", (actor: Actor, { system }: Changes, options: { dcc?: { abilityLogged?: boolean } }) => {
    if (!system?.abilities || options.dcc?.abilityLogged || !isOn("enableAbilityScoreLog")) return;
    const entries = Object.keys(system.abilities).map((ability) => ({ ability, type: "manual" }));
    system.abilityLog = [...(actor.system.abilityLog ?? []), ...entries];
  });

  // dcc-qol notes the target while DCC's card is being made, and deals the damage once the card is in the log.
  Hooks.on("dcc.rollWeaponAttack", (_rolls: unknown, { flags, system }: AttackCard) => {
    const [target] = system.targets ?? [];
    if (hasQol()) flags.dccqol = { targetTokenId: target?.id, automatedDamageTotal: system.damageRoll.total };
  });

  Hooks.on("createChatMessage", ({ flags: { dccqol } }: AttackCard) => {
    const actor = dccqol && game.user.isActiveGM && game.scenes.active.tokens.get(dccqol.targetTokenId ?? "")?.actor;
    if (!actor) return;
    void actor.update({ "system.attributes.hp.value": actor.system.attributes.hp.value - dccqol.automatedDamageTotal });
  });
};
