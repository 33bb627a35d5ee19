import { getPath, type ReadableActor } from "../data/documents";
import { moduleTypeOf } from "../data/typeData";
import type { BodyPlan } from "../rules/creature";
import { text } from "./reading";

// No system says whether a creature has wings, so this is told from English names. The GM can overrule it in the profile.

/** The thing itself, as in "Flying carpet 2" and "Broom of flying", and not a "Carpet merchant". */
const OBJECT =
  /\b(carpet|rug|broom(stick)?|(air|sky)?ship|boat|skiff|barge|balloon|chariot|sleigh|cauldron|mortar|dis[ck]|sword)s?(\s+of\b|\s*[(,\d]|$)/i;

const WINGED =
  /\b(winged|aarakocra|owlin|strix|fairy|faerie|pixie|sprite|harpy|angel|deva|gargoyle|succubus|imp|(bird|hawk|bat)[ -]?(man|men|folk)|dragon|drake|wyvern|griff[io]n|hippogriff|pegasus|eagle|roc)s?\b/i;

const WINGLESS =
  /\b(wizard|witch|warlock|sorcere(r|ss)|(arch)?mage|magician|necromancer|lich|d?jinni?|genie|efreeti?|ghost|spect(er|re)|wraith|banshee|phantom|elemental|wisp|stalker|oni|nightmare|skull|beholder|eye|hand|light)s?\b/i;

/** Where Fifth Edition and Pathfinder keep a character's people. */
const ANCESTRIES = ["race", "ancestry", "heritage"];

/** A29. `flies` is whether it flies by a speed of its own, and not by a grant. */
export function guessBodyPlan(actor: ReadableActor, flies: boolean): BodyPlan {
  const { name, type, system } = actor;
  if (/^(character|player|pc)$/i.test(type) && !moduleTypeOf(actor)) {
    const hasWings = [...actor.items].some((item) => ANCESTRIES.includes(item.type) && WINGED.test(item.name));
    return flies && hasWings ? "winged" : "wingless";
  }
  if (type === "vehicle" || OBJECT.test(name)) return "object";
  if (!flies) return "wingless";
  if (WINGED.test(name)) return "winged";
  return WINGLESS.test(name) || ["humanoid", "giant"].includes(text(getPath(system, "details.type.value")))
    ? "wingless"
    : "winged";
}
