import * as v from "valibot";
import { removeDemos } from "../content/demoRemoval";
import { startDemo } from "../content/demos";
import { loadCatalogue } from "../content/files";
import { openGallery } from "../content/gallery";
import { giveGear, importEntries } from "../content/importing";
import { GAMES } from "../content/names";
import { placeEntry } from "../content/placing";
import { actorFrom, read, readOptions, sceneFrom, type SchemasFor } from "./arguments";
import { match } from "./matches";
import type { GalleryApi, PlaceOptions, StingWingVineApi } from "./types";

const GameSchema = v.picklist(GAMES);
const CoordinateSchema = v.pipe(v.number(), v.finite());
const PointSchema = v.object({ x: CoordinateSchema, y: CoordinateSchema });

export const galleryCalls: GalleryApi = {
  open: (name) => openGallery(read(v.optional(GameSchema), name, "game")),
  async list() {
    const { entries } = await loadCatalogue();
    return [...entries.values()].map(({ id, type, name, description }) => ({ id, type, name, description }));
  },
  import: (ids) => importEntries(read(v.array(v.string()), [ids].flat(), "ids")),
  place(id, options) {
    const { scene, at } = readOptions(
      { scene: v.unknown(), at: PointSchema } satisfies SchemasFor<PlaceOptions>,
      options,
    );
    return placeEntry(read(v.string(), id, "id"), sceneFrom(scene), at);
  },
  give: async (id, actors) => void (await giveGear(read(v.string(), id, "id"), [actors].flat().map(actorFrom))),
};

export const demoCalls: Pick<StingWingVineApi, "startDemo" | "removeDemos"> = {
  startDemo: async (name) => match(await startDemo(read(GameSchema, name, "game"), { asks: false })),
  removeDemos,
};
