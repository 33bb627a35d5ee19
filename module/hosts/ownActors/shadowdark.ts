import { getPath } from "../../data/documents";
import { hitPoints, withSign, savesByAbility, type Facade } from "./facade";

interface NpcModel {
  rollStatCheck(ability: string, config?: object): Promise<unknown>;
  rollConfigGenerators: { check(config: object): unknown };
}

export const shadowdarkFacade: Facade = {
  hpPath: "attributes.hp",
  acPath: "attributes.ac",

  actor(stats, actor) {
    const abilities = savesByAbility(stats, (mod) => ({ mod }));
    // Shadowdark rolls checks from its data model and not from the actor, so an unsaved one of its own does that.
    const npc = (): NpcModel => {
      const Model = getPath(CONFIG.Actor.dataModels, "NPC") as new (data: object, options: object) => NpcModel;
      return new Model({ abilities: structuredClone(abilities) }, { parent: actor });
    };
    return {
      attributes: { hp: hitPoints(stats), ac: { value: stats.ac } },
      abilities,
      // The system's initiative formula is nothing but "@initiative".
      initiative: `1d20${withSign(stats.initiative)}`,
      rollStatCheck: (ability: string, config?: object) => npc().rollStatCheck(ability, config),
      rollConfigGenerators: { check: (config: object) => npc().rollConfigGenerators.check(config) },
    };
  },
};
