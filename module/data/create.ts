import { MODULE_ID } from "../foundry/id";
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

/** The class name that a type's sheet is registered under. */
export const sheetName = (type: OurType): string => `${type}Sheet`;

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
  const bar1 = { attribute: native && type === "mount" ? `${DATA_KEY}.hp` : null };
  const common = {
    name,
    img,
    type: hostType(type),
    ...(isActorType(type) && { prototypeToken: { name, texture: { src: img }, bar1 } }),
  };
  if (native) return { ...common, system: { [DATA_KEY]: stored }, flags: {} };
  return {
    ...common,
    flags: {
      core: { sheetClass: `${MODULE_ID}.${sheetName(type)}` },
      [MODULE_ID]: { profile: { version: FORMAT_VERSION, type, data: stored } },
    },
  };
}
