import type { ReadableActor } from "../../../data/documents";
import { systemOf, text } from "../../reading";
import { withoutMarkup } from "./common";

/** DCC's importer keeps the whole stat line in the notes, and drops from the sheet what it has no field for. */
export function statLineEntry(actor: ReadableActor, label: "Atk" | "MV"): string {
  const notes = actor.type === "NPC" ? text(systemOf(actor)("details.notes.value")) : "";
  const entries = splitOutsideBrackets(withoutMarkup(notes), /[;:]/g);
  return (
    entries
      .find((entry) => entry.startsWith(label))
      ?.slice(label.length)
      .trim() ?? ""
  );
}

/** `separator` must be global. */
export function splitOutsideBrackets(prose: string, separator: RegExp): string[] {
  const masked = prose.replace(/\([^()]*\)/g, (aside) => "#".repeat(aside.length));
  const cuts = [...masked.matchAll(separator)];
  const starts = [0, ...cuts.map(({ index, 0: found }) => index + found.length)];
  return starts.map((start, at) => prose.slice(start, cuts[at]?.index).trim()).filter(Boolean);
}

/** One attack of a stat line, such as "claw (x2) +4 melee (1d6 plus poison)". */
export interface ListedAttack {
  name: string;
  damage?: string;
  range?: string[];
  /** What else its brackets say. */
  rider?: string;
}

const RANGE = /(?:range:? ?)?(\d+['’′]?\/\d+['’′]?\/\d+['’′]?|\d+['’′])(?: range)?/i;
const DAMAGE = /^\d+(?:d\d+)?(?: ?[+-] ?(?:\d+(?:d\d+)?|deed die))*(?![\w'’′])/i;
const FILLER = /^(?:[\s,;]|\b(?:dmg|damage|points?|hp|each)\b)+|[\s,;]+$/gi;

function listedAttack(prose: string): ListedAttack {
  const [, name = prose, rest] = /^(.*?) ([+\-–−]\d.*)$/.exec(prose) ?? [];
  const aside = /\((.*)\)/.exec(rest ?? "")?.[1] ?? "";
  const isMissile = /\b(missile|ranged)\b/i.test(rest ?? "");
  const effects = (isMissile ? aside.replace(RANGE, "") : aside).replace(FILLER, "");
  return {
    name,
    damage: DAMAGE.exec(effects)?.[0].replace(/deed die/i, "@ab"),
    range: isMissile ? RANGE.exec(aside)?.[1]?.split("/") : undefined,
    rider: effects.replace(DAMAGE, "").replace(FILLER, "") || undefined,
  };
}

/** The alternatives, which "or" divides, each of the attacks that "and" or a comma joins. */
export const listedAttacks = (actor: ReadableActor): ListedAttack[][] =>
  splitOutsideBrackets(statLineEntry(actor, "Atk"), /,? or /g).map((choice) =>
    splitOutsideBrackets(choice, /,? and |, /g).map(listedAttack),
  );
