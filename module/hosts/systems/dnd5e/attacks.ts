import { getPath, members, resultOf, type Readable, type ReadableActor } from "../../../data/documents";
import { t } from "../../../foundry/i18n";
import type { RawDamage, RawWeapon } from "../../host";
import { itemsOf, systemOf, text } from "../../reading";
import { addsDamage, beyond, activityDamage, offersOf, writtenOnly, type Offer, type Usage } from "./damage";
import { formulaOf, resolve } from "./formulas";
import { activitiesOf, itemText, givenName, identifierOf, namedAfter, qualitiesIn } from "./items";

/** One way to attack with an item. A variant is for particular moments, such as a swarm's bite once it is bloodied. */
export interface ActivityAttack extends RawWeapon {
  damage: RawDamage[] | null;
  conditional: Offer[];
  unread: string[];
  variant?: boolean;
}

const OUT_OF_TURN = ["reaction", "legendary", "mythic", "lair"];

const has = (item: Readable, property: string): boolean =>
  members(getPath(item.system, "properties")).includes(property);

const isRanged = (activity: unknown): boolean => getPath(activity, "attack.type.value") === "ranged";

/** The system remembers how an activity was last rolled. */
const lastUsed = (item: Readable, activity: unknown, choice: string): unknown =>
  getPath(item.flags, `dnd5e.last.${text(getPath(activity, "id"))}.${choice}`);

/** The system's choice: what was shot last, or else the first that fits. */
function ammunitionOf(item: Readable, activity: unknown, actor: ReadableActor): Readable | undefined {
  const ids = members(getPath(item.system, "ammunitionOptions"))
    .filter((option) => !getPath(option, "disabled"))
    .map((option) => getPath(option, "value"));
  const chosen = lastUsed(item, activity, "ammunition") ?? ids[0];
  return itemsOf(actor, "consumable").find(({ id }) => id === chosen && ids.includes(id));
}

/** Normal range is both short and medium. */
function rangeOf(item: Readable, activity: unknown): string[] {
  const own = getPath(item.system, "range");
  const range = getPath(activity, "range.override") || !getPath(own, "value") ? getPath(activity, "range") : own;
  const length = (band: string): string => {
    const value = text(getPath(range, band) || getPath(range, "value"));
    return value && `${value} ${text(getPath(range, "units"))}`;
  };
  return ["value", "value", "long"].map(length);
}

function attackOf(item: Readable, activity: unknown, usage: Usage, ranged: boolean): ActivityAttack {
  const roll = resultOf(activity, "getAttackData", { ...usage, ammunition: usage.ammunition?.id });
  const parts = roll ? members(getPath(roll, "parts")) : [getPath(activity, "labels.toHit")];
  const toHit = resolve(parts, getPath(roll, "data"));
  const damage = activityDamage(activity, usage);
  const known = Boolean(roll ?? getPath(activity, "labels.damages"));
  // A blank formula gets flagged, where null says that the attack is harmless.
  const none = known && damage.unread.length === 0 ? null : [{ formula: "" }];
  return {
    item,
    attack: roll || toHit.terms.length > 0 ? formulaOf(toHit.terms) : undefined,
    damage: damage.parts.length > 0 ? damage.parts : none,
    conditional: [],
    critRange: getPath(activity, "criticalThreshold"),
    natural: getPath(item.system, "type.value") === "natural" || item.type === "feat",
    qualities: [...qualitiesIn(getPath(item.system, "properties")), ...damage.qualities],
    unread: [...toHit.unread, ...damage.unread],
    ...(ranged && { range: rangeOf(item, activity) }),
  };
}

/** An activity in each of the ways that the item can be held. Off-hand attacks are bonus actions, which the games lack. */
function formsOf(item: Readable, activity: unknown, actor: ReadableActor): ActivityAttack[] {
  const modes = members(getPath(item.system, "attackModes"));
  const mode = (...values: string[]): unknown => modes.find((one) => values.includes(text(getPath(one, "value"))));
  const ammunition = ammunitionOf(item, activity, actor);
  const form = (chosen: unknown, ranged: boolean): ActivityAttack =>
    attackOf(item, activity, { attackMode: text(getPath(chosen, "value")) || undefined, ammunition }, ranged);

  if (isRanged(activity)) return [form(mode("thrown") ?? modes[0], true)];
  const usual = form(modes[0], false);
  const forms = [usual];
  const twoHanded = has(item, "ver") && !getPath(actor.system, "attributes.ac.equippedShield") && mode("twoHanded");
  const gripped = twoHanded ? form(twoHanded, false) : usual;
  // Some of the packs' versatile weapons have a blank formula for two hands.
  if (gripped.damage?.[0]?.formula && gripped.damage[0].formula !== usual.damage?.[0]?.formula) {
    const name = namedAfter(item, text(getPath(twoHanded, "label")));
    forms.push({ ...gripped, name, stowed: lastUsed(item, activity, "attackMode") !== "twoHanded" });
  }
  const thrown = mode("thrown", "ranged");
  return thrown ? [...forms, form(thrown, true)] : forms;
}

/** Whether it can be used on any turn without more ado. */
function isReady(item: Readable, activity: unknown): boolean {
  const get = systemOf(item);
  const carried = item.type === "weapon" && get("type.value") !== "natural";
  if (carried && (get("equipped") === false || get("quantity") === 0)) return false;
  // A monster that lists no arrows at all has as many as it needs.
  const ammunition = members(get("ammunitionOptions")).filter((option) => getPath(option, "value"));
  if (ammunition.length > 0 && ammunition.every((option) => getPath(option, "disabled"))) return false;
  const isLimited = (uses: unknown): boolean =>
    members(getPath(uses, "recovery")).some((recovery) => getPath(recovery, "period") === "recharge");
  return (
    !OUT_OF_TURN.includes(text(getPath(activity, "activation.type"))) &&
    ![get("uses"), getPath(activity, "uses")].some(isLimited)
  );
}

/** The system's own label names the ability that sets the DC, and not the one that is rolled. */
function saveOf(activity: unknown): string {
  const ability = members(getPath(activity, "save.ability")).join("/").toUpperCase();
  return t("SWV.dnd5e.save", { dc: text(getPath(activity, "save.dc.value")), ability });
}

/** What else a hit may bring. A saving throw is left to the table, and the damage for failing it is offered. */
function ridersOf(item: Readable): Pick<ActivityAttack, "conditional" | "unread"> {
  const riders = activitiesOf(item, "save", "damage").map((activity) => {
    const isSave = getPath(activity, "type") === "save";
    const damage = activityDamage(activity);
    const label = isSave ? saveOf(activity) : givenName(activity) || text(damage.parts[0]?.formula) || item.name;
    const offers = isSave || addsDamage(item) ? offersOf(namedAfter(item, label), damage) : [];
    return { offers, unread: isSave || offers.length === 0 ? [label] : damage.unread };
  });
  return { conditional: riders.flatMap(({ offers }) => offers), unread: riders.flatMap(({ unread }) => unread) };
}

function attacksWith(item: Readable, actor: ReadableActor): ActivityAttack[] {
  const attacks: ActivityAttack[] = [];
  const activities = activitiesOf(item, "attack");
  for (const activity of activities) {
    const forms = formsOf(item, activity, actor);
    const name = givenName(activity) || text(getPath(activity, "name"));
    const first = activities.find((other) => isRanged(other) === isRanged(activity)) === activity;
    for (const form of forms) {
      const usual = attacks.find((other) => !other.variant && other.name === form.name && !other.range === !form.range);
      const extra = usual?.attack === form.attack && beyond(form.damage ?? [], usual?.damage ?? []);
      if (!isReady(item, activity)) form.stowed = true;
      if (!usual) attacks.push(form);
      // An activity of its own for throwing says more than the melee activity's thrown mode.
      else if (first) attacks.splice(attacks.indexOf(usual), 1, form);
      else if (extra) usual.conditional.push(...offersOf(namedAfter(item, name), { parts: extra }));
      else {
        attacks.push({ ...form, name: `${form.name ?? item.name}: ${name}`, stowed: true, variant: true });
        usual.unread.push(name);
      }
    }
  }
  if (attacks.length === 0) return [];

  const riders = ridersOf(item);
  const others = activitiesOf(item, "save", "damage").flatMap((activity) => activityDamage(activity).parts);
  const read = [...others, ...attacks.flatMap(({ damage, conditional }) => [...(damage ?? []), ...conditional])];
  const twoHanded = has(item, "ver") ? activityDamage(activities[0], { attackMode: "twoHanded" }).parts : [];
  const unread = [...riders.unread, ...writtenOnly(item, [...read, ...twoHanded])];
  for (const attack of attacks) {
    attack.conditional.push(...riders.conditional);
    attack.unread.push(...unread);
  }
  return attacks;
}

/** The packs do not always mark the weapons of a monster that has this trait. */
const hasMagicWeapons = (actor: ReadableActor): boolean =>
  itemsOf(actor, "feat").some(
    (item) => identifierOf(item) === "magic-weapons" || /weapon attacks are magical/i.test(itemText(item)),
  );

/** Every attack of an actor's weapons and features, with `offers` added to each that deals damage. */
export function readAttacks(actor: ReadableActor, offers: Offer[]): ActivityAttack[] {
  const magical = hasMagicWeapons(actor) ? ["magical"] : [];
  const items = [...itemsOf(actor, "weapon"), ...itemsOf(actor, "feat")];
  return items
    .flatMap((item) => attacksWith(item, actor))
    .map((attack) => {
      const [main] = attack.damage ?? [];
      const conditional = [...attack.conditional, ...(main ? offers : [])];
      return {
        ...attack,
        conditional: conditional.map((offer) => ({ ...offer, type: offer.type ?? main?.type })),
        qualities: [...new Set([...(attack.qualities ?? []), ...magical])],
        unread: [...new Set(attack.unread)],
      };
    });
}

/** A crossbow shoots once in an action, however many attacks its wielder has. */
export const needsLoading = ({ item }: ActivityAttack): boolean => has(item, "lod");
