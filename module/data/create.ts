import { art, MODULE_ID } from "../foundry/id";
import { required } from "../rules/refusal";
import { completeData, DATA_KEY, subType } from "./ours";
import { FORMAT_VERSION } from "./profile";
import { isActorType, type DataOf, type OurType } from "./types";

/** The plainest types of the hosts known to refuse ours. */
const PLAIN_TYPES = ["npc", "equipment"];

const hostTypes = new Map<OurType, string>();

function findHostType(type: OurType): string {
  const documentName = isActorType(type) ? "Actor" : "Item";
  try {
    // pf2e, and systems that copy it, throw from the constructor. Nothing is saved.
    Reflect.construct(CONFIG[documentName].documentClass, [{ name: type, type: subType(type) }]);
    return subType(type);
  } catch {
    const known: readonly string[] = CONFIG[documentName].documentClass.TYPES;
    const own = known.filter((name) => name !== "base" && !name.includes("."));
    return required(own.find((name) => PLAIN_TYPES.includes(name)) ?? own[0], "hostRefusesType", { type });
  }
}

/** The Foundry type that holds one of ours in this world. Known from the `ready` hook on. */
export function hostType(type: OurType): string {
  const found = hostTypes.get(type) ?? findHostType(type);
  hostTypes.set(type, found);
  return found;
}

const sheetIds = new Map<OurType, string>();

/** Notes a type's sheet, which an ordinary document that stands in for it has to ask for by id. */
export function rememberSheet(type: OurType, id: string): void {
  sheetIds.set(type, id);
}

const ART: Record<OurType, string> = {
  scorpion: "scorpion",
  mount: "griffon",
  vinesPlayer: "attacker",
  club: "club",
  aerialWeapon: "lance",
  bomb: "bomb",
  vinesGear: "strap",
};

export const defaultArt = (type: OurType): string => art(ART[type]);

/** A token's picture and bar. The host's usual bar would show a stub's hit points. */
export const tokenDefaults = (img: string, hasBar: boolean): object => ({
  texture: { src: img },
  bar1: { attribute: hasBar ? `${DATA_KEY}.hp` : null },
});

export interface CreationData {
  name: string;
  img: string;
  type: string;
  system?: object;
  flags: Record<string, Record<string, unknown>>;
  prototypeToken?: object;
}

/** What to hand to `Actor.create` or `Item.create` under the present host. Merge into its flags; do not replace them. */
export function createData<T extends OurType>(
  type: T,
  name: string,
  img: string,
  data: Partial<DataOf<T>> = {},
): CreationData {
  const stored = { ...completeData(type, data), version: FORMAT_VERSION };
  const native = hostType(type) === subType(type);
  const common = {
    name,
    img,
    type: hostType(type),
    ...(isActorType(type) && { prototypeToken: { name, ...tokenDefaults(img, native && type === "mount") } }),
  };
  if (native) return { ...common, system: { [DATA_KEY]: stored }, flags: {} };
  return {
    ...common,
    flags: {
      core: { sheetClass: sheetIds.get(type) },
      [MODULE_ID]: { profile: { version: FORMAT_VERSION, type, data: stored } },
    },
  };
}
