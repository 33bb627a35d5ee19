import { getTypeData } from "../data/typeData";
import { t } from "../foundry/i18n";
import { sceneInView } from "../foundry/scenes";
import { art } from "../foundry/id";
import { notify } from "../foundry/notifications";
import { readStatSources } from "../hosts/statSources";
import { requireGM } from "../referee/command";
import { at } from "../rules/lists";
import { required } from "../rules/refusal";
import type { Block, Button } from "../ui/draw";
import { openRule } from "../ui/rules";
import { LiveWindow } from "../ui/window";
import type { Catalogue, GalleryEntry } from "./catalogue";
import { askToRemoveDemos, hasDemos } from "./demoRemoval";
import { startDemo } from "./demos";
import { isGear } from "./documents";
import { dragDataFor } from "./drops";
import { factsOf } from "./facts";
import { loadCatalogue } from "./files";
import { documentsOf, giveGear, importEntries, isImported } from "./importing";
import { GAMES, type GameName } from "./names";
import { placeEntry } from "./placing";

const WORLD_CHANGES = [
  "createActor",
  "updateActor",
  "deleteActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createScene",
  "deleteScene",
] as const;
const TAB_ICONS = { scorpion: "fire", aerial: "dove", vines: "leaf" };

async function giveToSelected({ id }: GalleryEntry): Promise<void> {
  const actors = canvas.tokens?.controlled.flatMap(({ actor }) => actor ?? []) ?? [];
  const name = await giveGear(id, actors);
  notify("info", t("SWV.gallery.given", { name, actors: actors.map((actor) => actor.name).join(", ") }));
}

/** An entry with the name and numbers of the GM's copy, which is what is placed or given. */
function asEdited(entry: GalleryEntry): GalleryEntry {
  const copies = isImported(entry) ? documentsOf(entry) : [];
  const [copy] = copies;
  const { type, members } = entry;
  if (!copy) return entry;
  if (members) return { ...entry, members: members.map((one, index) => ({ ...one, name: at(copies, index).name })) };
  const data = type === "person" ? readStatSources(copy as Actor).stats : getTypeData(copy, type);
  return { ...entry, name: copy.name, data: data ?? entry.data };
}

function entryView(entry: GalleryEntry): object {
  const { id, name, members } = entry;
  const action = (key: string, icon: string, run: () => unknown): Button & { text: string } => {
    const text = t(`SWV.gallery.action.${key}`);
    return { label: `${text}: ${name}`, text, icon, run };
  };
  const use = isGear(entry)
    ? action("give", "hand-holding", () => giveToSelected(entry))
    : action("place", "location-dot", () => placeEntry(id, required(sceneInView(), "noScene")));
  const keep = isImported(entry)
    ? action("sheet", "check", () => documentsOf(entry)[0]?.sheet?.render(true))
    : action("import", "download", () => importEntries([id]));
  return {
    ...entry,
    img: art(entry.art),
    facts: factsOf(entry),
    members: members?.map((member) => ({ name: member.name, img: art(member.art) })),
    actions: [use, keep],
  };
}

class GalleryWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "swv-gallery",
    classes: ["swv-gallery"],
    window: { title: "SWV.gallery.title", icon: "fa-solid fa-images", resizable: true },
    position: { width: 680, height: 640 },
  };

  tab: GameName = "scorpion";

  constructor(private readonly catalogue: Catalogue) {
    super();
    // Importing a team calls a hook for each of its six actors.
    const refresh = foundry.utils.debounce(() => this.refresh(), 20);
    for (const hook of WORLD_CHANGES) Hooks.on(hook, () => void refresh());
  }

  protected view(): Block {
    const { tab } = this;
    const shelves = this.catalogue.shelves[tab];
    const entries = shelves.flatMap((shelf) => shelf.entries);
    const tabs = GAMES.map((name): Button => ({
      label: t(`SWV.game.${name}`),
      icon: TAB_ICONS[name],
      pressed: name === tab,
      run: () => this.#show(name),
    }));
    const actions: Button[] = [
      { label: t("SWV.demo.start"), icon: "play", primary: true, run: () => startDemo(tab).then(() => this.close()) },
      { label: t("SWV.gallery.rules"), icon: "book-open", run: () => openRule(tab) },
      {
        label: t("SWV.gallery.importAll"),
        icon: "download",
        disabled: entries.every(isImported) ? t("SWV.gallery.allImported") : undefined,
        run: () => importEntries(entries.map(({ id }) => id)),
      },
      ...(hasDemos() ? [{ label: t("SWV.demo.remove"), icon: "broom", run: askToRemoveDemos }] : []),
    ];
    const data = {
      tab,
      tabs,
      actions,
      pitch: t(`SWV.demo.pitch.${tab}`),
      shelves: shelves.map(({ shelf, entries }) => ({
        title: t(`SWV.gallery.shelf.${shelf}`),
        entries: entries.map(asEdited).map(entryView),
      })),
    };
    return { template: "content/gallery", data };
  }

  #show(tab: GameName): void {
    this.tab = tab;
    this.refresh();
    this.element.querySelector(".swv-scroll")?.scrollTo(0, 0);
  }

  protected override onOpened(body: HTMLElement): void {
    body.addEventListener("dragstart", ({ target, dataTransfer }) => {
      const card = (target as Partial<Element>).closest?.<HTMLElement>("[data-entry]");
      const picture = card?.querySelector("img");
      if (!picture || !dataTransfer) return;
      dataTransfer.setData("text/plain", dragDataFor(card?.dataset.entry ?? ""));
      dataTransfer.setDragImage(picture, picture.width / 2, picture.height / 2);
    });
  }
}

let gallery: GalleryWindow | undefined;

export async function openGallery(tab?: GameName): Promise<void> {
  requireGM(game.user);
  const catalogue = await loadCatalogue();
  gallery ??= new GalleryWindow(catalogue);
  gallery.tab = tab ?? gallery.tab;
  await gallery.open();
}
