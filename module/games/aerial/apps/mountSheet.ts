import { attempt } from "../../../foundry/errors";
import { modulePath } from "../../../foundry/id";
import { loadGame } from "../../../referee/registry";
import { ModuleActorSheet } from "../../../sheets/actorSheet";
import { DEFENCE_SECTION, type Section } from "../../../sheets/inputs";

const { header, ...otherParts } = ModuleActorSheet.PARTS;

export class MountSheet extends ModuleActorSheet {
  static override DEFAULT_OPTIONS: object = { classes: ["swv-aerial"], position: { width: 520 } };

  static override PARTS: typeof ModuleActorSheet.PARTS = {
    ...(header && { header }),
    state: { template: modulePath("templates/aerial/mount-part.hbs") },
    ...otherParts,
  };

  protected override readonly gearTypes = ["aerialWeapon", "bomb"] as const;

  protected sections(): Section[] {
    return [
      { title: "SWV.combat.mount.section.body", fields: ["hp.value", "hp.max", "ac", "size"] },
      {
        title: "SWV.combat.mount.section.flight",
        fields: ["flySpeed", "turnClass", "turns", "turnSpacing", "climbRatio", "hovers", "loyal"],
      },
      {
        title: "SWV.combat.mount.section.fighting",
        fields: [
          "initiative",
          "actionDice",
          "meleeAttack",
          "missileAttack",
          "meleeDamage",
          "reflexSave",
          "poisonSave",
          "willSave",
          "luck",
          "luckModifier",
        ],
        folded: true,
      },
      DEFENCE_SECTION,
    ];
  }

  /** This class is fetched in every world, so the figures and injuries at its top come later, with the game. */
  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    await attempt(async () => {
      await loadGame({ game: "aerial" });
      const { drawMountFigures } = await import("./mountFigures");
      // The sheet may have been closed while the game was fetched.
      if (this.element) drawMountFigures(this);
    });
  }
}
