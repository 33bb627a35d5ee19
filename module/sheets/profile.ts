import { isBlank, readTyped, type Field } from "../data/fields";
import { profileUpdate, refusalFor, TALLIES } from "../data/profile";
import { ATHLETE_STATS, FLIGHT_STATS, POOL_STATS, STAT_NAMES, STATS, TRAIT_STATS } from "../data/stats";
import { moduleTypeOf } from "../data/typeData";
import { attempt, explain } from "../foundry/errors";
import { signed, t } from "../foundry/i18n";
import { readStatSources, type StatSources } from "../hosts/statSources";
import { hostWeapons } from "../hosts/weapons";
import { coinage } from "../hosts/writes";
import { required } from "../rules/refusal";
import { ModuleActorSheet } from "./actorSheet";
import { sheetPart } from "./frame";
import { DEFENCE_SECTION, inputOf, labelOf, type Input, type Section } from "./inputs";
import { overrideUpdate, ownFieldFor, statOf } from "./ownStats";

const SECTIONS: Section[] = [
  {
    title: "SWV.sheet.section.fighting",
    fields: [
      ...["hp", "maxHp", "ac", "initiative", "meleeAttack", "missileAttack", "meleeDamage", "actionDice"],
      ...["saveStyle", "poisonSave", "reflexSave", "willSave", "deedDie"],
    ],
  },
  DEFENCE_SECTION,
  {
    title: "SWV.sheet.section.fortune",
    fields: ["luck", "luckModifier", "luckDie", "luckFactor", "purse"],
    folded: true,
  },
  { title: "SWV.sheet.section.flight", fields: [...Object.keys(FLIGHT_STATS), "size", "bodyPlan"], folded: true },
  { title: "SWV.sheet.section.traits", fields: Object.keys(TRAIT_STATS), folded: true },
  { title: "SWV.sheet.section.pools", hint: "SWV.sheet.poolsHint", fields: Object.keys(POOL_STATS), folded: true },
  {
    title: "SWV.sheet.section.athlete",
    fields: [...Object.keys(ATHLETE_STATS), "oiled", "goggles", "claw"],
    folded: true,
  },
];

/** Wagers take a bare number for gold, so the purse has to say that it counts the smallest coin. */
const labelWithUnit = (key: string): string =>
  key === "purse" ? t("SWV.profile.inCoin", { label: labelOf(key), coin: coinage().at(-1)?.id ?? "" }) : labelOf(key);

/** Lists what could not be read from the actor, and the value that is used instead. */
function noticesOf(sources: StatSources, name: string): string[] {
  const { stats, unreadable, unread, fault } = sources;
  const { weapons, doubts: weaponDoubts } = hostWeapons(sources);
  const uncounted = weapons.flatMap(({ name: what, unread = [] }) =>
    unread
      .filter((found) => !weaponDoubts.some((doubt) => doubt.found === found))
      .map((found) => t("SWV.profile.uncounted", { what, found })),
  );
  const doubts = [
    ...STAT_NAMES.filter((stat) => stat in unreadable).map((stat) => ({
      what: labelOf(stat),
      found: unreadable[stat] ?? "",
      used: stats[stat] === null ? t("SWV.profile.none") : (STATS[stat] as Field).show(stats[stat]),
    })),
    ...weaponDoubts.map((doubt) => ({
      ...doubt,
      what: `${doubt.name}, ${labelOf(doubt.field)}`,
    })),
  ];
  return [
    ...(fault ? [explain(refusalFor({ name }, fault))] : []),
    ...doubts.map((doubt) => t(doubt.found ? "SWV.profile.unreadable" : "SWV.profile.missing", doubt)),
    ...new Set(uncounted),
    ...unread.map(({ about, found }) => t(`SWV.profile.unread.${about}`, { found })),
  ];
}

/** The numbers that the games read from any actor, where each came from, and the GM's overrides. */
class ProfileSheet extends ModuleActorSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["swv-profile"],
    position: { width: 540 },
    sheetConfig: false,
    actions: { reset: ProfileSheet.#reset, clearTally: ProfileSheet.#clearTally },
  };

  static override PARTS = { header: sheetPart("profile"), sections: sheetPart("sections"), gear: sheetPart("gear") };

  protected override readonly gearTypes = ["club", "aerialWeapon", "bomb", "vinesGear", "vinesCharm"] as const;

  #sources = readStatSources(this.document);

  override get title(): string {
    return t("SWV.profile.title", { name: this.document.name });
  }

  get #locked(): boolean {
    return !game.user.isGM || !this.isEditable || this.#sources.fault !== null;
  }

  protected sections(): Section[] {
    return SECTIONS;
  }

  protected override input(key: string): Input & { origin: object } {
    const stat = required(statOf(key), "notAChoice", { value: key });
    const { stats, origins, unreadable } = this.#sources;
    const id = origins[stat];
    return {
      ...inputOf(key, STATS[stat], stats[stat], unreadable[stat]),
      label: labelWithUnit(key),
      ...(stats.saveStyle === "needed" && stat.endsWith("Save") && { text: `${stats[stat]}` }),
      locked: this.#locked,
      origin: { id, label: t(`SWV.profile.origin.${id}`), resettable: id === "override" && !this.#locked },
    };
  }

  protected override changeFor(key: string, typed: unknown): Record<string, unknown> {
    const [actor, stat] = [this.document, required(statOf(key), "notAChoice", { value: key })];
    if (isBlank(typed)) return overrideUpdate(actor, stat, null);
    const field: Field = STATS[stat];
    const value = readTyped(field, typed);
    const own = ownFieldFor(actor, stat);
    // A mount always has a flying speed, so "none" is 0.
    if (own) return super.changeFor(own, stat === "flySpeed" ? (value ?? 0) : typed);
    // An override is stored as text, since null in a profile means "not overridden" and a dash means "has none".
    return {
      ...(stat === "hp" && this.#keepMaximum(Number(value))),
      ...overrideUpdate(actor, stat, field.show(value)),
    };
  }

  /** With no maximum of its own, an actor's hit points are its maximum, which must not fall with them. */
  #keepMaximum(hp: number): object {
    const { stats, origins } = this.#sources;
    const isLowered = origins.maxHp === "default" && origins.hp !== "default" && hp < stats.maxHp;
    return isLowered ? overrideUpdate(this.document, "maxHp", String(stats.maxHp)) : {};
  }

  protected override async _prepareContext(options: object): Promise<object> {
    const sources = (this.#sources = readStatSources(this.document));
    const tallies = TALLIES.flatMap((key) => {
      const change = sources.tallies[key];
      return change ? [{ key, label: `${labelWithUnit(key)} ${signed(change)}` }] : [];
    });
    return Object.assign(await super._prepareContext(options), {
      notices: noticesOf(sources, this.document.name),
      hint: this.#locked ? "SWV.profile.lockedHint" : "SWV.profile.hint",
      system: moduleTypeOf(this.document) ? "" : game.system.title,
      locked: this.#locked,
      tallies,
    });
  }

  static async #reset(this: ProfileSheet, _event: Event, target: HTMLElement): Promise<void> {
    if (!this.#locked) await attempt(() => this.document.update(this.changeFor(target.dataset.key ?? "", "")));
  }

  static async #clearTally(this: ProfileSheet, _event: Event, target: HTMLElement): Promise<void> {
    if (this.#locked) return;
    await attempt(() => this.document.update(profileUpdate(this.document, { [`tallies.${target.dataset.key}`]: 0 })));
  }
}

export async function openProfile(actor: Actor): Promise<void> {
  const open = Object.values<object>(actor.apps).find((app) => app instanceof ProfileSheet);
  await (open ?? new ProfileSheet({ document: actor })).render({ force: true });
}

export const isProfile = (app: unknown): boolean => app instanceof ProfileSheet;
