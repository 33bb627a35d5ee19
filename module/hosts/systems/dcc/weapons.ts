import type { Readable, ReadableActor } from "../../../data/documents";
import { isBlank, toNumber } from "../../../data/fields";
import { t } from "../../../foundry/i18n";
import type { RawDamage, RawWeapon } from "../../host";
import { itemsOf, systemOf, text } from "../../reading";
import { firstDieIn } from "./actionDice";
import { plusBonus, type DccBonuses, type Reach } from "./bonuses";
import { damageTypeIn } from "./defences";
import type { ListedAttack } from "./statLine";

/** A lance's dice come doubled whether or not anyone is mounted. */
const DOUBLED = /\(([^()]*)\)\s*\*\s*2/;
const COUNT = /(?:^|[\s(])[x×] ?(\d+)\b|\((\d+)\)|^(\d+) /i;
/** Every face but a 1, which misses. */
const ALWAYS_CRITICAL = 2;

/** "claw (x2)" is a claw that strikes twice, and the cards count its blows themselves. */
const withoutCount = (name: string): string =>
  name
    .replace(/\(\s*[x×]? ?\d+\s*\)|(?:^|\s)[x×] ?\d+\b|^\d+ /i, "")
    .replace(/\s+/g, " ")
    .trim() || name;

/** The entry of the stat line that the importer made this item from. */
export const entryFor = ({ name }: Readable, listed: ListedAttack[]): ListedAttack | undefined =>
  listed.find((attack) => attack.name.toLowerCase() === name.toLowerCase());

/** Splits "1d8+2+1d6[fire]" by type. A label at the end of a formula with one kind of dice is for all of it. */
function byType(formula: string): string | RawDamage[] {
  const terms = formula.match(/[+-]?(?:\[[^\]]*\]|[^+[-])+/g) ?? [];
  const typeOf = (prose: string): string | null => damageTypeIn(/\[(.*)\]/.exec(prose)?.[1] ?? "");
  const types = [...new Set(terms.map(typeOf))];
  if (types.every((type) => type === null)) return formula;
  if (terms.filter((term) => /d\d/i.test(term)).length < 2) return [{ formula, type: typeOf(formula) }];
  return types.map((type) => ({ type, formula: terms.filter((term) => typeOf(term) === type).join("") }));
}

function qualitiesOf(item: Readable): string[] {
  const isEnchanted = ["attackBonusWeapon", "damageWeaponBonus"].every((path) => toNumber(systemOf(item)(path)) > 0);
  return [
    ...(isEnchanted || /\+\d|\bmagic/i.test(item.name) ? ["magical"] : []),
    ...(/\bsilver/i.test(item.name) ? ["silver"] : []),
  ];
}

/** The ways to attack with one item, the ordinary one first. */
function usesOf(actor: ReadableActor, item: Readable, bonuses: DccBonuses, entry?: ListedAttack): RawWeapon[] {
  const [get, weapon] = [systemOf(actor), systemOf(item)];
  // The importer writes 0 for damage that it could not find.
  const isHarmless = text(weapon("damage")) === "0";
  const damage = isHarmless ? (entry?.damage ?? "") : text(weapon("damage"));
  const die = text(weapon("actionDie"));
  const ownDie = firstDieIn(die) === firstDieIn(get("attributes.actionDice.value")) ? undefined : firstDieIn(die);
  const dieBonus = toNumber(/d\d+([+-]\d+)(?![\dd])/i.exec(die)?.[1]) || 0;
  const range = isBlank(weapon("range")) ? (entry?.range ?? [""]) : text(weapon("range")).split("/");
  const name = withoutCount(item.name);

  function use(reach: Reach, formula: string, toHit = 0, toDamage = 0): RawWeapon {
    const dealt = bonuses.withoutDeed(formula.replace(DOUBLED, "$1"));
    const attack = bonuses.flat(weapon("toHit"));
    return {
      item,
      name,
      attack: plusBonus(attack, toHit + dieBonus + bonuses.adjustment("attackHitBonus", reach)),
      damage:
        isHarmless && !dealt
          ? null
          : byType(plusBonus(dealt, toDamage + bonuses.adjustment("attackDamageBonus", reach))),
      count: COUNT.exec(item.name)?.slice(1).find(Boolean),
      // DCC gives the top face of a smaller die as it stands, where the games count down from 20.
      critRange: weapon("twoWeaponCritOnMaxDie") ? 20 : weapon("critRange"),
      actionDie: ownDie,
      doubleIfMounted: reach === "melee" && DOUBLED.test(formula),
      qualities: qualitiesOf(item),
      stowed: weapon("equipped") === false || !isBlank(weapon("container")),
      unread: entry?.rider ? [entry.rider] : [],
      ...(reach === "missile" && { range }),
    };
  }

  const reach = weapon("melee") ? "melee" : "missile";
  const uses = [use(reach, damage)];
  const baseDice = text(weapon("damageWeapon")).trim();
  if (reach === "melee" && weapon("thrown")) {
    const toHit = isBlank(weapon("config.attackBonusOverride")) ? bonuses.gainByThrowing("attackHitBonus") : 0;
    const isComputed = baseDice && isBlank(weapon("config.damageOverride"));
    uses.push(use("missile", damage, toHit, isComputed ? bonuses.gainByThrowing("attackDamageBonus") : 0));
  }
  // A backstab changes the bonus and the dice and is always a critical hit, so it is more than extra damage.
  const stabDice = text(weapon("backstabDamage")).trim();
  if (get("config.showBackstab") && (reach === "melee" || stabDice)) {
    const formula = !stabDice ? damage : baseDice ? damage.replace(baseDice, stabDice) : stabDice;
    const stab = use(reach, formula, toNumber(get("class.backstab")) || 0);
    uses.push({
      ...stab,
      name: t("SWV.dcc.backstab", { weapon: name }),
      natural: false,
      critRange: ALWAYS_CRITICAL,
      situational: true,
    });
  }
  return uses;
}

/** The importer also makes an item of "spells" or "breath (see below)", with neither a bonus nor damage. */
function isRolled(item: Readable): boolean {
  const weapon = systemOf(item);
  return !isBlank(weapon("toHit")) || text(weapon("damage")) !== "0";
}

export const weaponsOf = (actor: ReadableActor, bonuses: DccBonuses, listed: ListedAttack[]): RawWeapon[] =>
  itemsOf(actor, "weapon")
    .filter(isRolled)
    .flatMap((item) => usesOf(actor, item, bonuses, entryFor(item, listed)));
