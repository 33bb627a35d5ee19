import { createData, plainType, tokenDefaults } from "../data/create";
import { NONE, type Field } from "../data/fields";
import { powersUpdate } from "../data/powers";
import { newProfile, PROFILE_PATH } from "../data/profile";
import { FIGHTING_STATS, STATS } from "../data/stats";
import { isActorType } from "../data/types";
import { art, MODULE_ID } from "../foundry/id";
import { tokenWidthFor } from "../sheets/follow";
import { fixedId, idsOf, type Catalogue, type GalleryEntry, type EntryPart, type Purpose } from "./catalogue";
import { entryIn } from "./files";
import { personSheet } from "./personSheet";

export const isGear = ({ type }: GalleryEntry): boolean => type !== "person" && !isActorType(type);

export interface Source {
  _id: string;
  name: string;
  folder?: string | null;
}

/** A person overrides those of these that are not written on the host's sheet, which is otherwise blank. */
const PERSON_STATS: Record<string, Field> = { ...FIGHTING_STATS, saveStyle: STATS.saveStyle, deedDie: STATS.deedDie };

function personData(name: string, img: string, data: EntryPart["data"]): object {
  const usual = Object.entries(PERSON_STATS).map(([stat, { initial }]) => [stat, initial ?? NONE]);
  const numbers = { ...Object.fromEntries(usual), maxHp: data.hp, ...data } as Record<string, unknown>;
  const type = plainType("Actor");
  const sheet = personSheet(name, type, numbers);
  const overrides = Object.fromEntries(
    Object.entries(numbers).filter(([stat]) => !sheet.holds.some((held) => held === stat)),
  );
  const person = {
    name,
    img,
    type,
    prototypeToken: { name, ...tokenDefaults(img, false) },
    flags: { [MODULE_ID]: { profile: newProfile({ overrides }) } },
  };
  return foundry.utils.mergeObject(person, sheet.data);
}

function baseData({ type, description }: Pick<GalleryEntry, "type" | "description">, part: EntryPart): object {
  const img = art(part.art);
  if (type === "person") return personData(part.name, img, part.data);
  return createData(type, part.name, img, { ...part.data, description });
}

/** A piece of gear as the GM's copy in the world has it, or else as it ships. */
export function gearSource(entry: GalleryEntry): Source {
  const _id = fixedId("gallery", entry.id);
  const copy = game.items.get(_id)?.toObject();
  return copy ? { ...copy, _id, folder: null } : { ...(baseData(entry, entry) as Source), _id };
}

const flagsOf = ({ powers, bodyPlan }: GalleryEntry): object => ({
  ...(powers.length > 0 && powersUpdate({ powers, removed: [] })),
  ...(bodyPlan && { [PROFILE_PATH]: newProfile({ overrides: { bodyPlan } }) }),
});

/** The actors of an entry, for the present host. */
export function actorSources(catalogue: Catalogue, entry: GalleryEntry, purpose: Purpose): Source[] {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const attacks = entry.attacks.map((attack) =>
    baseData({ type: "aerialWeapon", description: "" }, { ...attack, data: { ...attack.data, natural: true } }),
  );
  return idsOf(entry, purpose).map((_id, index) => {
    const part = entry.members?.[index] ?? entry;
    const data = { ...entry.data, ...part.data };
    const width = tokenWidthFor(data.size);
    const prototypeToken = {
      width,
      height: width,
      // A team's member is one person, so their token is linked. Each token of a mount is a separate animal.
      actorLink: part !== entry,
      disposition: entry.friendly ? FRIENDLY : HOSTILE,
      displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
      lockRotation: true,
    };
    const items = [...attacks, ...part.gear.map((id) => gearSource(entryIn(catalogue, id)))];
    const merged = foundry.utils.mergeObject(baseData(entry, { ...part, data }), { prototypeToken, ...flagsOf(entry) });
    return { ...merged, _id, name: part.name, items };
  });
}
