import { RESERVE_STATS } from "../../../data/stats";
import type { ItemType } from "../../../data/types";
import { t } from "../../../foundry/i18n";
import { readCreature } from "../../../hosts/creature";
import { VINES_POOLS, VINES_TRAITS } from "../../../rules/creature";
import { poolsOf } from "../../../rules/vines/teams";
import { ModuleActorSheet } from "../../../sheets/actorSheet";
import type { Section } from "../../../sheets/inputs";
import { templatesLoaded } from "../../../ui/templates";

export class VinesPlayerSheet extends ModuleActorSheet {
  static override DEFAULT_OPTIONS = { classes: ["swv-vines"], position: { width: 540 } };

  protected override readonly gearTypes: readonly ItemType[] = ["vinesGear", "vinesCharm"];

  /** The pools and the health track, which keep their place while Foundry replaces the parts around them. */
  readonly #panel = Object.assign(document.createElement("section"), { className: "swv-athlete" });

  protected sections(): Section[] {
    return [
      { title: "SWV.sheet.section.traits", fields: VINES_TRAITS },
      { title: "SWV.vines.sheet.player", fields: ["role", "charmRank", "euphoria", "immune"] },
      { title: "SWV.sheet.section.reserves", fields: Object.keys(RESERVE_STATS) },
      {
        title: "SWV.sheet.section.body",
        fields: ["healthLevels", "wounds", "bashingSoak", "lethalSoak"],
        folded: true,
      },
      {
        title: "SWV.sheet.section.pools",
        hint: "SWV.sheet.poolsHint",
        fields: VINES_POOLS.map((pool) => `${pool}Pool`),
        folded: true,
      },
    ];
  }

  protected override facts(): string[] {
    const athlete = readCreature(this.document).vines;
    const up = poolsOf(athlete).grab;
    const lacks = (["oiled", "goggles"] as const).filter((kit) => !athlete[kit]);
    return [
      ...(athlete.role ? [t(`SWV.choice.${athlete.role}`)] : []),
      t("SWV.vines.sheet.leap", { across: 2 * up, up }),
      ...lacks.map((kit) => t(`SWV.vines.sheet.lacks.${kit}`)),
    ];
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    // The panel needs most of the game, so it is left out of what every world fetches at the start.
    const [{ drawSheetPanel }] = await Promise.all([import("./sheetPanel"), templatesLoaded()]);
    const header = this.element.querySelector(".swv-sheet-header");
    if (header && header.nextElementSibling !== this.#panel) header.after(this.#panel);
    const { document: actor, isEditable } = this;
    const setWounds = (wounds: number): Promise<unknown> => actor.update(this.changeFor("wounds", wounds));
    drawSheetPanel({ element: this.#panel, actor, isEditable, setWounds });
  }
}
