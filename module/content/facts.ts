import { completeData } from "../data/typeData";
import { signed, t } from "../foundry/i18n";
import { charmTerms } from "../sheets/gear";
import type { GalleryEntry } from "./catalogue";

const fact = (key: string, value: string | number): string => t(`SWV.gallery.fact.${key}`, { value });
const word = (choice: string): string => t(`SWV.choice.${choice}`);

/** The few figures by which a GM chooses an entry. */
export function factsOf({ type, data, members }: GalleryEntry): string[] {
  switch (type) {
    case "scorpion": {
      const { hitDice, ac, attack, poisonRounds } = completeData(type, data);
      return [fact("hp", hitDice), fact("ac", ac), signed(attack), fact("sleep", poisonRounds)];
    }
    case "mount": {
      const { turnClass, flySpeed, hp, ac } = completeData(type, data);
      return [word(turnClass), fact("feet", flySpeed), fact("hp", hp.max), fact("ac", ac)];
    }
    case "person":
      return members ? [fact("players", members.length)] : [fact("hp", String(data.hp)), fact("ac", String(data.ac))];
    case "vinesPlayer": {
      const { dexterity, motes } = completeData(type, data);
      return [fact("dots", dexterity), ...(motes > 0 ? [t("SWV.vines.cost.motes", { count: motes })] : [])];
    }
    case "club": {
      const { damage, attack } = completeData(type, data);
      return attack ? [damage, fact("attack", signed(attack))] : [damage];
    }
    case "aerialWeapon": {
      const { kind, damage, shortRange, mediumRange, longRange } = completeData(type, data);
      return [damage, kind === "melee" ? word(kind) : fact("feet", `${shortRange}/${mediumRange}/${longRange}`)];
    }
    case "bomb": {
      const { damage, size, quantity } = completeData(type, data);
      return [damage, word(size), fact("carried", quantity)];
    }
    case "vinesCharm":
      return [charmTerms(completeData(type, data))];
    case "vinesGear":
      return [];
  }
}
