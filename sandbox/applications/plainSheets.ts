import { enrichHTML } from "../core/enrich";
import { findByUuid } from "../core/game";
import { html, Markup } from "../core/html";
import { asData, asList, type Data, flattenObject } from "../core/objects";
import type { FoundryDocument } from "../documents/document";
import type { RenderOptions } from "./options";
import { ActorSheetV2, DocumentSheetV2, type SheetClass } from "./sheets";

/** Stands in for a system's sheet, and for most of Foundry's own: it lists what is stored. */
function listing(Base: SheetClass): SheetClass {
  return class PlainSheet extends Base {
    static override DEFAULT_OPTIONS = {
      classes: ["plain-sheet"],
      position: { width: 520 },
      window: { resizable: true },
    };

    protected override async _renderHTML(): Promise<string> {
      const { system, items, results } = this.document._source;
      const rows = [
        ...Object.entries(flattenObject(asData(system))).filter(([, value]) => typeof value !== "object"),
        ...asList(items).map(({ type, name }) => [type, name]),
        ...asList(results).map(({ range, name, description }) => [
          [...new Set([range].flat())].join("–"),
          name || description,
        ]),
      ];
      return html`<dl class="scrollable" tabindex="0">
        ${rows.map(
          ([key, value]) =>
            html`<dt>${key}</dt>
              <dd>${String(value)}</dd>`,
        )}
      </dl>`.text;
    }

    protected override _replaceHTML(markup: string, content: HTMLElement): void {
      content.innerHTML = markup;
    }
  };
}

const [PlainSheet, PlainActorSheet] = [listing(DocumentSheetV2), listing(ActorSheetV2)];

/** Shows one page, beside a list of them all. */
class JournalEntrySheet extends PlainSheet {
  static override DEFAULT_OPTIONS = { classes: ["journal-sheet"], position: { width: 780, height: 600 } };

  #pageId: unknown;

  protected override async _renderHTML(_context: Data, { pageId }: RenderOptions): Promise<string> {
    this.#pageId = pageId ?? this.#pageId;
    const pages = asList(this.document._source.pages).toSorted((a, b) => Number(a.sort) - Number(b.sort));
    const shown = pages.find(({ _id }) => _id === this.#pageId) ?? pages[0];
    const buttons = pages.map(
      (page) =>
        html`<button
          type="button"
          data-action="page"
          data-page-id="${page._id}"
          aria-pressed="${String(page === shown)}"
        >
          ${page.name}
        </button>`,
    );
    return html`${pages.length > 1 && html`<nav class="scrollable" aria-label="Pages">${buttons}</nav>`}
      <article class="journal-page-content scrollable" tabindex="0">
        <h2>${shown?.name ?? "This entry has no pages"}</h2>
        ${new Markup(await enrichHTML(String(asData(shown?.text).content ?? "")))}
      </article>`.text;
  }

  /** An anchor is the slug of a heading. */
  protected override async _onRender(context: Data, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    const headings = [...this.element.querySelectorAll("h3")];
    headings.find(({ textContent }) => textContent?.toLowerCase() === options.anchor)?.scrollIntoView();
  }

  protected override _onClickAction(_event: PointerEvent, { dataset }: HTMLElement): void {
    if (dataset.action === "page") void this.render({ pageId: dataset.pageId });
  }
}

export function plainSheetFor({ documentName }: FoundryDocument): SheetClass {
  return documentName === "Actor" ? PlainActorSheet : documentName === "JournalEntry" ? JournalEntrySheet : PlainSheet;
}

/** What a click on a content link does: a page opens in its entry's sheet, and a macro runs. */
export function openLink(uuid: string): void {
  const [target, anchor] = uuid.split("#");
  const linked = findByUuid(target);
  if (!linked) throw new Error(`The link to ${uuid} leads nowhere.`);
  if ("execute" in linked && typeof linked.execute === "function") return void linked.execute();
  const isPage = linked.documentName === "JournalEntryPage";
  void (isPage ? linked.parent : linked)?.sheet.render({ force: true, ...(isPage && { pageId: linked.id, anchor }) });
}
