import { getPath, type Readable, type ReadableActor } from "../../../data/documents";
import { feet, toNumber, tryRead } from "../../../data/fields";
import { t } from "../../../foundry/i18n";
import { breathIn, isBreath } from "../../breaths";
import type { HostPower } from "../../host";
import { itemsOf, systemOf, text } from "../../reading";
import { withoutMarkup } from "./common";
import { splitOutsideBrackets, statLineEntry } from "./statLine";

const BASE_DC = 10;
const LONGEST_ASIDE = 400;

const itemText = ({ system }: Readable): string => withoutMarkup(getPath(system, "description.value"));

/** A breath may be named among the attacks or the special abilities, and described there, on an item or in the notes. */
export function breathOf(actor: ReadableActor): HostPower[] {
  const get = systemOf(actor);
  const items = [...actor.items].filter(({ type, name }) => type !== "spell" && isBreath(name));
  const lists = [text(get("attributes.special.value")), statLineEntry(actor, "Atk")];
  const entries = lists.flatMap((list) => splitOutsideBrackets(list, /[,;]| or /g)).filter(isBreath);
  if (items.length + entries.length === 0) return [];

  const notes = withoutMarkup(get("details.notes.value"));
  const heading = /\bbreath(?: weapon)?:/i.exec(notes);
  const prose = [
    ...entries,
    ...items.map((item) => `${item.name} ${itemText(item)} ${text(getPath(item.system, "damage"))}`),
    heading ? notes.slice(heading.index, heading.index + LONGEST_ASIDE) : "",
  ].join(". ");
  // A dragon's breath is saved against at 10 plus its hit dice, and deals as much as it has hit points.
  const hitDice = Number(/^\d+/.exec(text(get("attributes.hitDice.value")))?.[0] ?? 0);
  const breath = breathIn(prose, BASE_DC + hitDice);
  const isUsual = !breath.damage && !breath.disables && /dragon/i.test(actor.name);
  return [{ id: "breath", name: t("SWV.powers.breath"), ...breath, ...(isUsual && { damage: "hp" }) }];
}

const SAVES = { reflex: /\bref/i, fortitude: /\bfort/i, will: /\bwill/i } as const;

/** Spells that harm and allow no save, or whose sheets often leave it blank. */
const HARMFUL = /missile|bolt|fireball|\bray\b|flaming|chill touch|sleep|paraly/i;

/** What a spell does depends on its spell check, so it has no damage here, and its DC is only that of an average check. */
function spellOf(spell: Readable): HostPower[] {
  const get = systemOf(spell);
  const save = text(get("save"));
  const kind = (["reflex", "fortitude", "will"] as const).find((one) => SAVES[one].test(save));
  if (get("lost") === true || (!kind && !HARMFUL.test(spell.name))) return [];
  const dc = Math.max(1, BASE_DC + (toNumber(get("spellCheck.value")) || 0));
  const range = tryRead(feet(0), get("range")) || null;
  return [
    {
      id: spell.id ?? "",
      name: spell.name,
      kind: "spell",
      range,
      save: kind && { kind, dc, halves: kind === "reflex" },
    },
  ];
}

export const readPowers = (actor: ReadableActor): HostPower[] => [
  ...breathOf(actor),
  ...itemsOf(actor, "spell").flatMap(spellOf),
];
