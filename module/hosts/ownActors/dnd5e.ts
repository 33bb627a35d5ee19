import { getPath } from "../../data/documents";
import { dataPath } from "../../data/typeData";
import { escapeEnrichers, t } from "../../foundry/i18n";
import { text } from "../reading";
import { hitPoints, savesByAbility, type Facade } from "./facade";

const TOOLTIP = "systems/dnd5e/templates/items/parts/item-tooltip.hbs";
const TOOLTIP_CLASSES = ["dnd5e2", "dnd5e-tooltip", "item-tooltip", "themed", "theme-light"];

const plainRoll = (): object => ({ roll: { mode: 0 } });
const unskilled = (): object => ({ hasProficiency: false, multiplier: 0 });

export const dnd5eFacade: Facade = {
  hpPath: "attributes.hp",
  hasTempHp: true,
  acPath: "attributes.ac",
  totalAc: (ac, actor) => Math.max(ac("min"), ac("value") + ac("bonus") + Number(getPath(actor, "coverBonus") ?? 0)),

  actor(stats, actor) {
    const { value, max } = hitPoints(stats);
    const temp = getPath(actor._source, "system.attributes.hp.temp") ?? 0;
    const [damage, pct] = [Math.max(0, max - value), Math.min(100, (100 * value) / max)];
    return {
      attributes: {
        hp: { value, max, temp, tempmax: 0, effectiveMax: max, damage, pct },
        ac: { value: stats.ac, bonus: "", min: "" },
        init: {
          mod: stats.initiative,
          total: stats.initiative,
          score: 10 + stats.initiative,
          prof: unskilled(),
          ...plainRoll(),
        },
        prof: 0,
      },
      // Skill and tool checks ask the data model for these.
      calculateAbilityCheckProficiency: unskilled,
      calculateToolProficiency: unskilled,
      abilities: savesByAbility(stats, (bonus) => ({
        value: 10,
        mod: 0,
        bonuses: { save: bonus ? `${bonus}` : "", check: "" },
        save: { value: bonus, ...plainRoll() },
        check: plainRoll(),
        saveProf: unskilled(),
        checkProf: unskilled(),
      })),
    };
  },

  // What a character sheet asks of an item in order to unfold it, post it, show its tooltip or make it a favourite.
  item(item) {
    const { name, img } = item;
    const html = text(getPath(item, `${dataPath(item)}.description`))
      .split("\n")
      .map(escapeEnrichers)
      .join("<br>");
    const description = { value: html, chat: html };
    const subtitle = (): string => t(`TYPES.Item.${item.type}`);
    const card = (): Record<string, unknown> => ({ name, img, subtitle: subtitle(), description, properties: [] });
    return {
      description,
      getCardData: async () => card(),
      getFavoriteData: async () => ({ img, title: name, subtitle: subtitle() }),
      richTooltip: async () => ({
        content: await foundry.applications.handlebars.renderTemplate(TOOLTIP, card()),
        classes: TOOLTIP_CLASSES,
      }),
    };
  },
};
