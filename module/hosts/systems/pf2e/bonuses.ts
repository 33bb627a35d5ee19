import { getPath, members, resultOf, type Readable, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { text } from "../../reading";

// The system adds up a strike's damage only in an asynchronous call, and a sheet must be read at once. So the bonuses
// that feats, effects and conditions have registered on the actor are gathered here as that call gathers them.

/** Some of a strike's damage. */
export interface Extra {
  label: string;
  /** Dice, or a number. */
  formula: string;
  /** Pathfinder's name for it. Without one, it is the weapon's. */
  type?: unknown;
  /** "persistent", "precision" or "splash". */
  category?: unknown;
  /** It depends on the target, as a sneak attack does. */
  conditional?: boolean;
}

const RANKS = ["untrained", "trained", "expert", "master", "legendary"];

export const traitsOf = (item: Readable): unknown[] => members(getPath(item.system, "traits.value"));

const slugOf = (item: Readable): string => text(getPath(item, "slug")) || item.name.toLowerCase().replace(/\W+/g, "-");

/** The names under which a bonus can be registered for this strike's damage. */
function domainsOf(item: Readable, strike: unknown, ranged: boolean): string[] {
  const [reach, base, group] = [
    ranged ? "ranged" : "melee",
    text(getPath(item, "baseType")),
    text(getPath(item, "group")),
  ];
  const rank = RANKS.find((name) => members(getPath(strike, "domains")).includes(`${name}-attack`));
  const names = [
    ...[item.id, slugOf(item), reach, `${reach}-strike`, "attack", "strike", item.type === "melee" ? "trained" : rank],
    traitsOf(item).includes("unarmed") ? "unarmed" : "weapon",
    ...(base ? [base, `${base}-base`, `${base}-base-type`] : []),
    group && `${group}-weapon-group`,
  ];
  return [...new Set(names.filter(Boolean).map((name) => `${name}-damage`)), "damage"];
}

/** Of each type only the best bonus and the worst penalty count, and all that have no type. */
function stacked(modifiers: unknown[]): unknown[] {
  const size = (modifier: unknown): number => toNumber(getPath(modifier, "modifier"));
  const kindOf = (modifier: unknown): string => {
    const type = text(getPath(modifier, "type"));
    return `${type} ${type === "ability" || size(modifier) > 0} ${getPath(modifier, "damageCategory") === "persistent"}`;
  };
  const strength = (modifier: unknown): number =>
    getPath(modifier, "type") === "ability" ? size(modifier) : Math.abs(size(modifier));
  const sorted = modifiers.toSorted((a, b) => strength(b) - strength(a));
  return sorted.filter(
    (modifier) =>
      getPath(modifier, "type") === "untyped" ||
      sorted.find((other) => kindOf(other) === kindOf(modifier)) === modifier,
  );
}

const isDice = (bonus: unknown): boolean => getPath(bonus, "diceNumber") !== undefined;

/** What an actor's rules have registered for one strike's damage. */
export class StrikeBonuses {
  readonly #actor: ReadableActor;
  readonly #item: Readable;
  readonly #strength: unknown[];
  readonly #selectors: string[];
  readonly #options: unknown[];

  /** @param strength What Strength adds, which another ability may take the place of. Null where it does not apply. */
  constructor(actor: ReadableActor, item: Readable, strike: unknown, ranged: boolean, strength: number | null) {
    this.#actor = actor;
    this.#item = item;
    this.#strength = strength === null ? [] : [{ slug: "str", type: "ability", ability: "str", modifier: strength }];
    this.#selectors = domainsOf(item, strike, ranged);
    this.#options = [
      ...members(resultOf(actor, "getRollOptions", this.#selectors)),
      ...members(resultOf(item, "getRollOptions", "item")),
      ...members(getPath(strike, "options")),
      ...traitsOf(item),
    ];
    // Being enfeebled lessens damage that comes from Strength, and so not a thief's, which comes from Dexterity.
    const others = this.#registered("modifiers").flatMap((make) => this.#made(make).map(({ bonus }) => bonus));
    const ability = stacked([...this.#strength, ...others]).find((one) => getPath(one, "type") === "ability");
    if (ability) this.#selectors.push(`${text(getPath(ability, "ability"))}-damage`);
  }

  /** How many dice a weapon rolls, where an effect works as a striking rune. */
  striking(dice: number): number {
    const holding = this.#registered("striking").filter((one) =>
      resultOf(getPath(one, "predicate"), "test", this.#options),
    );
    return Math.max(dice, ...holding.map((one) => toNumber(getPath(one, "bonus")) + 1));
  }

  /** A modifier's value after the rules that change it, such as a bomber's greater splash. */
  adjusted(slug: unknown, value: number): number {
    const holding = this.#registered("modifierAdjustments").filter(
      (one) => [slug, null].includes(getPath(one, "slug")) && resultOf(one, "test", this.#options),
    );
    if (holding.some((one) => getPath(one, "suppress"))) return 0;
    return holding.reduce((now: number, one) => toNumber(resultOf(one, "getNewValue", now) ?? now), value);
  }

  /** The dice and modifiers that come on top of `own`, and the labels of those that cannot be counted. */
  addedTo(own: Extra[]): { extras: Extra[]; unread: string[] } {
    const all = [...this.#registered("modifiers"), ...this.#registered("damageDice")].flatMap((make) =>
      this.#made(make),
    );
    const overriding = all.filter(({ bonus }) => getPath(bonus, "override"));
    const plain = all.filter((one) => !overriding.includes(one));
    const always = plain.filter(({ conditional }) => !conditional).map(({ bonus }) => bonus);
    // An NPC's Strength is already in its damage.
    const strength = this.#item.type === "melee" ? [] : this.#strength;

    const die = /d\d+/.exec(own[0]?.formula ?? "")?.[0] ?? "";
    const extraOf = (bonus: unknown): Extra => ({
      label: text(getPath(bonus, "label")),
      formula: isDice(bonus)
        ? text(getPath(bonus, "diceNumber")) + (text(getPath(bonus, "dieSize")) || die)
        : text(this.adjusted(getPath(bonus, "slug"), toNumber(getPath(bonus, "modifier")))),
      type: getPath(bonus, "damageType"),
      category: getPath(bonus, "damageCategory") ?? getPath(bonus, "category"),
    });
    const dice = always.filter(isDice).map(extraOf);
    // A status bonus to fire damage adds nothing to a strike that deals none.
    const hasSubject = (modifier: unknown): boolean => {
      const { type, category } = extraOf(modifier);
      const matches = (extra: Extra): boolean =>
        (!type || extra.type === type) && (extra.category ?? null) === (category ?? null);
      return ["untyped", "ability"].includes(text(getPath(modifier, "type"))) || [...own, ...dice].some(matches);
    };
    const extras = [
      ...dice,
      ...stacked([...strength, ...always.filter((bonus) => !isDice(bonus))])
        .filter(hasSubject)
        .map(extraOf),
      ...plain.flatMap(({ bonus, conditional }) => (conditional ? { ...extraOf(bonus), conditional } : [])),
    ];
    return {
      extras: extras.filter(({ formula }) => !formula.startsWith("0")),
      unread: [...overriding.map(({ bonus }) => bonus), ...this.#alterations()].map((one) =>
        text(getPath(one, "label")),
      ),
    };
  }

  #registered(kind: string): unknown[] {
    return [...new Set(this.#selectors.flatMap((name) => members(getPath(this.#actor, `synthetics.${kind}.${name}`))))];
  }

  /** The bonus that a rule makes, if it holds on an ordinary hit or would against some target. */
  #made(make: unknown): { bonus: unknown; conditional: boolean }[] {
    const weapon = this.#item;
    const against = (target: string[]): unknown => {
      const test = new Set([...this.#options, ...target]);
      return resultOf({ make }, "make", {
        selectors: this.#selectors,
        test,
        resolvables: { weapon },
        injectables: { weapon },
      });
    };
    const plain = against([]);
    const asked = JSON.stringify(getPath(plain, "predicate") ?? []).match(/target:[\w:-]+/g);
    const bonus = !getPath(plain, "enabled") && asked ? against(asked) : plain;
    if (!getPath(bonus, "enabled") || getPath(bonus, "critical") === true) return [];
    resultOf(bonus, "applyAlterations", { item: weapon, test: this.#options });
    return [{ bonus, conditional: bonus !== plain }];
  }

  /** Rules that change the weapon's own dice. The system's way of applying one writes to the weapon. */
  #alterations(): unknown[] {
    return members(getPath(this.#actor, "rules")).filter(
      (rule) =>
        getPath(rule, "key") === "DamageAlteration" &&
        (getPath(rule, "slug") ?? "base") === "base" &&
        members(resultOf(rule, "resolveInjectedProperties", getPath(rule, "selectors"))).some((name) =>
          this.#selectors.includes(text(name)),
        ) &&
        resultOf(rule, "test", this.#options),
    );
  }
}
