import { ORDINARY_SAVES } from "../conversions";
import { hitPoints, saveBonus, type Facade } from "./facade";

/** The ascending and the descending AC add up to this. */
const AC_SUM = 19;

export const oseFacade: Facade = {
  hpPath: "hp",
  acPath: "aac",

  actor(stats) {
    const needed = (save: keyof typeof ORDINARY_SAVES, ordinary = ORDINARY_SAVES[save]): object => ({
      value: ordinary - saveBonus(stats, save),
    });
    return {
      hp: hitPoints(stats),
      aac: { value: stats.ac },
      ac: { value: AC_SUM - stats.ac },
      init: stats.initiative,
      saves: {
        death: needed("poisonSave"),
        wand: needed("reflexSave", 13),
        paralysis: needed("poisonSave", 14),
        breath: needed("reflexSave"),
        spell: needed("willSave"),
      },
    };
  },
};
