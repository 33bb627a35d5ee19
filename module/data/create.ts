import { art, MODULE_ID } from "../foundry/id";
import { required } from "../rules/refusal";
import { newProfile } from "./profile";
import { formatOf } from "./stored";
import { completeData, DATA_KEY, subType } from "./typeData";
import { documentNameOf, isActorType, type DataOf, type ModuleType } from "./types";

/** What systems call their plainest actors and items. */
const PLAIN_TYPES = ["npc", "monster", "character", "player", "equipment", "item"];

interface Preparable {
  prepareData(): void;
  getRollData(): unknown;
}

const hostTypes = new Map<ModuleType, string>();

/** Finds out whether the host accepts one of our types, by making an unsaved document. pf2e throws from the constructor, and two of the Exalted systems as they prepare an actor. */
function survives(type: ModuleType): boolean {
  const HostClass = CONFIG[documentNameOf(type)].documentClass as unknown as new (data: object) => Preparable;
  // The constructor would prepare it too, but would log the error and carry on.
  class Probe extends HostClass {
    override prepareData(): void {}

    check(): void {
      super.prepareData();
      if (isActorType(type)) this.getRollData();
    }
  }
  try {
    new Probe({ name: type, type: subType(type) }).check();
    return true;
  } catch {
    return false;
  }
}

/** The host's plainest type of actor or item. */
export function plainType(documentName: "Actor" | "Item"): string {
  const known: readonly string[] = CONFIG[documentName].documentClass.TYPES;
  const own = known.filter((name) => name !== "base" && !name.includes("."));
  const plainest = PLAIN_TYPES.flatMap((plain) => own.filter((name) => name.toLowerCase() === plain));
  return required(plainest[0] ?? own[0], "hostRefusesType", { type: documentName });
}

/** The Foundry type that holds one of ours in this world. Known from the `ready` hook on. */
export function hostType(type: ModuleType): string {
  const found = hostTypes.get(type) ?? (survives(type) ? subType(type) : plainType(documentNameOf(type)));
  hostTypes.set(type, found);
  return found;
}

const sheetIds = new Map<ModuleType, string>();

/** Records the id of a type's sheet. Where a host's ordinary document stands in for the type, its flag must name that id. */
export function rememberSheet(type: ModuleType, id: string): void {
  sheetIds.set(type, id);
}

const ART: Record<ModuleType, string> = {
  scorpion: "scorpion",
  mount: "griffon",
  vinesPlayer: "attacker",
  club: "club",
  aerialWeapon: "lance",
  bomb: "bomb",
  vinesGear: "strap",
  vinesCharm: "charm",
};

export const defaultArt = (type: ModuleType): string => art(ART[type]);

/** A token's picture and bar. The host's usual bar is used only where hosts/ownActors puts our hit points behind it. */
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
export function createData<T extends ModuleType>(
  type: T,
  name: string,
  img: string,
  data: Partial<DataOf<T>> = {},
): CreationData {
  const stored = { ...completeData(type, data), version: formatOf("typeData") };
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
      [MODULE_ID]: { profile: newProfile({ type, data: stored }) },
    },
  };
}
