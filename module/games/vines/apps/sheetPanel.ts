import { t } from "../../../foundry/i18n";
import { rollMode } from "../../../foundry/version";
import { readCreature } from "../../../hosts/creature";
import { planHarm } from "../../../hosts/writes";
import { audienceFor } from "../../../referee/cards";
import { ROLLED_POOLS, type Athlete, type VinesPool } from "../../../rules/creature";
import { dice, formatFormula } from "../../../rules/dice/formula";
import { rolled } from "../../../rules/steps/ask";
import { motesOf, poolWith, usesOn } from "../../../rules/vines/charms";
import { penaltyOf } from "../../../rules/vines/players";
import { countSuccesses, type Boost } from "../../../rules/vines/pools";
import { poolsOf } from "../../../rules/vines/teams";
import { draw, type Button } from "../../../ui/draw";
import { html } from "../../../ui/templates";
import { poolViews } from "../chat/pool";
import { boostBar, charmUserOf, poolWithBoost, spendBoost } from "./boosts";

const penaltyFor = (athlete: Athlete): number => penaltyOf({ ...athlete, bashing: 0, lethal: 0, stunned: 0 });

/** V8 */
const diceFor = (athlete: Athlete, pool: VinesPool): number =>
  Math.max(1, poolsOf(athlete)[pool] - penaltyFor(athlete));

/** A roll outside any match, paid for from the sheet. The name goes in the alias, since Foundry would enrich it in the content. */
async function postPool(actor: Actor, pool: VinesPool, boost?: Boost): Promise<void> {
  const athlete = readCreature(actor).vines;
  const user = charmUserOf(actor);
  const { dice: count, automatic } = poolWith(user, pool, diceFor(athlete, pool), boost);
  const charms = usesOn(user, pool, boost);
  const paid = planHarm(actor, { motes: motesOf(charms), willpower: Number(boost?.willpower ?? false) }).actor;
  if (Object.keys(paid).length > 0) await actor.update(paid);
  const formula = dice(count, 10);
  const roll = await new Roll(formatFormula(formula)).evaluate();
  const faces = roll.dice.flatMap(({ results }) => results.map(({ result }) => result));
  const result = countSuccesses(faces, automatic);
  const poolRoll = {
    pool,
    penalty: penaltyFor(athlete),
    roll: rolled("", formula, faces),
    extra: null,
    boostKey: null,
  };
  const line = {
    icon: "dice",
    rule: "V8",
    text: result.botch ? t("SWV.vines.botch") : t("SWV.vines.sheet.successes", { count: result.successes }),
    rolls: poolViews({ ...poolRoll, ...result, boost: boost ?? null, charms }),
  };
  const card = html("ui/card", { icon: "leaf", title: t(`SWV.vines.pool.${pool}`), lines: [line] });
  await ChatMessage.create({
    speaker: { alias: actor.name },
    content: `<div class="swv swv-card swv-vines">${card}</div>`,
    rolls: [JSON.stringify(roll)],
    sound: CONFIG.sounds.dice,
    ...audienceFor(rollMode(), game.user),
  });
}

interface SheetPanel {
  element: HTMLElement;
  actor: Actor;
  isEditable: boolean;
  setWounds(wounds: number): Promise<unknown>;
}

/** Draws the dice pools and the health track of a Vines player's sheet. */
export function drawSheetPanel(panel: SheetPanel): void {
  const { element, actor, isEditable, setWounds } = panel;
  const redraw = (): void => drawSheetPanel(panel);
  const athlete = readCreature(actor).vines;
  const disabled = isEditable ? undefined : t("SWV.refusal.notYours");
  const pool = (pool: VinesPool): Button & { dice: number; traits: string } => ({
    label: t(`SWV.vines.pool.${pool}`),
    traits: t(`SWV.vines.poolTraits.${pool}`),
    dice: poolWithBoost(actor.uuid, pool, diceFor(athlete, pool)).dice,
    disabled,
    run: () => spendBoost(actor.uuid, (boost) => postPool(actor, pool, boost)).finally(redraw),
  });
  const levels = [...athlete.healthLevels.map((lost) => `−${lost}`), t("SWV.vines.sheet.incapacitated")];
  const level = (label: string, index: number): Button => ({
    label,
    pressed: index < athlete.wounds,
    disabled,
    repeats: true,
    run: () => setWounds(athlete.wounds === index + 1 ? index : index + 1),
  });
  draw(element, "vines/athlete", {
    pools: ROLLED_POOLS.map(pool),
    boosts: isEditable && boostBar(actor.uuid, redraw),
    levels: levels.map(level),
    penalty: penaltyFor(athlete),
  });
}
