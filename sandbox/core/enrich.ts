import { Roll } from "./dice";
import { findByUuid } from "./game";
import { html, type Markup } from "./html";

const ENRICHED = /@UUID\[([^\]]+)\](?:\{([^}]+)\})?|\[\[(\/\w+ )?(.*?)\]\]/g;

async function enrichment([whole, uuid, label, command, formula = ""]: RegExpExecArray): Promise<Markup> {
  if (uuid) {
    const found = findByUuid(uuid.split("#")[0]);
    const kind = found ? "content-link" : "content-link broken";
    return html`<a class="${kind}" data-link data-uuid="${uuid}">${label ?? found?._source.name ?? uuid}</a>`;
  }
  if (!Roll.validate(formula)) return html`<span>${whole}</span>`;
  return html`<a class="inline-roll">${command ? formula : (await new Roll(formula).evaluate()).total}</a>`;
}

/** Turns `@UUID[…]` and `[[…]]` into links and rolls in every text node, however the text was escaped. */
export async function enrichHTML(markup: string): Promise<string> {
  if (!markup) return "";
  const holder = document.createElement("template");
  holder.innerHTML = markup;
  const walker = document.createTreeWalker(holder.content, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) if (walker.currentNode instanceof Text) texts.push(walker.currentNode);
  for (const text of texts) {
    for (const match of [...text.data.matchAll(ENRICHED)].reverse()) {
      const matched = text.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith((await enrichment(match)).toElement());
    }
  }
  return holder.innerHTML;
}
