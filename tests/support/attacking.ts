import type { Tab } from "./table";

export const DCC_HP = "system.attributes.hp.value";
export const attackWindow = (tab: Tab) => tab.page.locator(".swv-attack");
export const line = (tab: Tab, text: string) => tab.cards.last().locator(".swv-line", { hasText: text });

export async function press(tab: Tab, token: string, button: string | RegExp) {
  const hud = await tab.openHud(token);
  if (!(await hud.locator(".swv-palette").count())) await tab.click("Sting, Wing & Vine", hud);
  await tab.click(button, hud);
}

/**
 * Goes through an attack by Aldith in the order that DCC 0.70 does: a hook, the rolls, a hook, the card.
 * Returns whom DCC would then apply the damage to by itself.
 */
export const rollFromDccSheet = (tab: Tab, weaponName: string) =>
  tab.evaluate(async (name) => {
    const { actor } = canvas.scene.tokens.getName("Aldith");
    const weapon = actor.items.getName(name);
    const options = { targets: game.user.targets };
    Hooks.call("dcc.modifyAttackRollTerms", [], actor, weapon, options);
    const attack = await new Roll("1d20 + 1d5").evaluate();
    const deed = attack.dice[1].total;
    const damageRollFormula = weapon.system.damage.replace("+d5", `+${deed}`);
    const [damageRoll, critRoll] = [await new Roll(damageRollFormula).evaluate(), await new Roll("1d12").evaluate()];
    const rolls = [attack, damageRoll, critRoll];
    const flags = { "dcc.isCrit": attack.dice[0].total === 20, "dcc.isMelee": weapon.system.melee };
    const numbers = { hitsAc: attack.total, deedDieRollResult: deed, damageRoll, damageRollFormula, critRoll };
    const system = { actorId: actor.id, weaponId: weapon.id, critInlineRoll: "Critical", ...options, ...numbers };
    Hooks.callAll("dcc.rollWeaponAttack", rolls, { flags, rolls, system });
    await ChatMessage.create({ content: `<p>${name} ${system.critInlineRoll}</p>`, rolls, flags });
    return [...options.targets][0]?.name ?? null;
  }, weaponName);
