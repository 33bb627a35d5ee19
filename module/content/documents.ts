import { createData, plainType, tokenDefaults } from "../data/create";
import { NONE, type Field } from "../data/fields";
import { newProfile } from "../data/profile";
import { FIGHTING_STATS, STATS } from "../data/stats";
import { isActorType } from "../data/types";
import { art, MODULE_ID } from "../foundry/id";
import { SIZES } from "../rules/creature";
import { fixedId, idsOf, type Catalogue, type GalleryEntry, type EntryPart, type Purpose } from "./catalogue";
import { entryIn } from "./files";

export const isGear = ({ type }: GalleryEntry): boolean => type !== "person" && !isActorType(type);

export interface Source {
  _id: string;
  name: string;
}

/** In grid spaces, from tiny to gargantuan. */
const TOKEN_WIDTHS = [1, 1, 1, 2, 3, 4];

/** Everything that a host would otherwise supply from its own blank sheet. */
const PERSON_STATS: Record<string, Field> = { ...FIGHTING_STATS, saveStyle: STATS.saveStyle, deedDie: STATS.deedDie };

function personData(name: string, img: string, data: EntryPart["data"]): object {
  const usual = Object.entries(PERSON_STATS).map(([stat, { initial }]) => [stat, initial ?? NONE]);
  const overrides = { ...Object.fromEntries(usual), maxHp: data.hp, ...data };
  return {
    name,
    img,
    type: plainType("Actor"),
    prototypeToken: { name, ...tokenDefaults(img, false) },
    flags: { [MODULE_ID]: { profile: newProfile({ overrides }) } },
  };
}

function baseData({ type, description }: Pick<GalleryEntry, "type" | "description">, piece: EntryPart): object {
  const img = art(piece.art);
  if (type === "person") return personData(piece.name, img, piece.data);
  return createData(type, piece.name, img, { ...piece.data, description });
}

export const gearSource = (entry: GalleryEntry): Source => ({
  ...baseData(entry, entry),
  _id: fixedId("gallery", entry.id),
  name: entry.name,
});

/** The actors of an entry, for the present host. */
export function actorSources(catalogue: Catalogue, entry: GalleryEntry, purpose: Purpose): Source[] {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const attacks = entry.attacks.map((attack) =>
    baseData({ type: "aerialWeapon", description: "" }, { ...attack, data: { ...attack.data, natural: true } }),
  );
  return idsOf(entry, purpose).map((_id, index) => {
    const piece = entry.members?.[index] ?? entry;
    const data = { ...entry.data, ...piece.data };
    const width = TOKEN_WIDTHS[SIZES.findIndex((size) => size === data.size)] ?? 1;
    const prototypeToken = {
      width,
      height: width,
      // A member of a team is one person; a mount is a kind, and each of its tokens is another beast.
      actorLink: piece !== entry,
      disposition: entry.friendly ? FRIENDLY : HOSTILE,
      displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
      lockRotation: true,
    };
    const items = [...attacks, ...piece.gear.map((id) => gearSource(entryIn(catalogue, id)))];
    const merged = foundry.utils.mergeObject(baseData(entry, { ...piece, data }), { prototypeToken });
    return { ...merged, _id, name: piece.name, items };
  });
}
