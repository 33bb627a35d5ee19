import { join } from "node:path";
import Handlebars from "handlebars";
import { Marked, type Token } from "marked";
import { GAMES, type GameName } from "../../module/content/names";
import { tableViews, type TableView } from "../../module/games/aerial/chat/tableText";
import { SHIPPED_TABLES } from "../../module/rules/aerial/tables/shipped";
import { filesIn, MODULE_ID, readSource, ROOT } from "../build/files";
import { idFor, packDocument, t, uuidIn, type PackDocument } from "./documents";
import { rollTableLinks } from "./rollTables";

interface Page {
  game: GameName;
  name: string;
  html: string;
  /** What `openRule` finds a page by: rules, a table, or the game itself, in lower case. */
  holds: string[];
}

const RULE = /^\*\*([SAV]\d+)\.\*\*\s*/;
const escape = Handlebars.escapeExpression;

const markdown: Marked = new Marked({
  renderer: {
    // Foundry can scroll only to a heading, so each rule's number becomes one.
    list({ items }) {
      if (!items.every(({ text }) => RULE.test(text))) return false;
      return items.map(({ text }) => markdown.parse(text.replace(RULE, "### $1\n"), { async: false })).join("");
    },
    em: ({ text }) =>
      /^\(Our ruling/.test(text) && `<em class="swv-ruling">${escape(text.replace(/^\(|\.?\)$/g, ""))}</em>`,
    // The other pages of the manual are not in Foundry.
    link({ href, tokens }) {
      return !/^https?:/.test(href) && this.parser.parseInline(tokens);
    },
  },
});

/** A page for what comes before the first `##` of a file, and one for each section. */
function sectionsOf(game: GameName, file: string): Page[] {
  const sections: { name: string; tokens: Token[] }[] = [];
  for (const token of markdown.lexer(readSource("docs/rules", file))) {
    if (token.type === "heading" && token.depth <= 2) sections.push({ name: token.text, tokens: [] });
    else sections.at(-1)?.tokens.push(token);
  }
  // The tables are made from the rules' own data instead.
  return sections
    .filter(({ name }) => !/^(the )?(six )?tables?\b/i.test(name))
    .map(({ name, tokens }) => {
      const html = markdown.parser(tokens);
      const holds = [...html.matchAll(/<h3>([SAV]\d+)<\/h3>/g)].map(([, rule = ""]) => rule.toLowerCase());
      return { game, name, html, holds };
    });
}

/** A game's rules are in <game>.md, and may go on in <game>-….md. */
function rulePages(game: GameName): Page[] {
  const files = filesIn(join(ROOT, "docs/rules"), ".md").filter((file) => file.startsWith(game));
  const pages = files.sort((a, b) => a.length - b.length).flatMap((file) => sectionsOf(game, file));
  pages[0]?.holds.push(game);
  return pages;
}

function tablePage({ name, number, title, columns, rows }: TableView): Page {
  const cells = (tag: string, texts: string[]): string =>
    texts.map((text) => `<${tag}>${escape(text)}</${tag}>`).join("");
  const body = rows.map((row) => `<tr>${cells("th", row.slice(0, 1))}${cells("td", row.slice(1))}</tr>`).join("");
  const links = rollTableLinks(name);
  const html = [
    `<table><thead><tr>${cells("th", columns)}</tr></thead><tbody>${body}</tbody></table>`,
    links.length > 0 ? `<p>${t("SWV.journal.rollIt")} ${links.join(", ")}</p>` : "",
    `<p><em>${escape(t("SWV.journal.ourTable"))}</em></p>`,
  ];
  return { game: "aerial", name: t("SWV.journal.table", { number, title }), html: html.join(""), holds: [number] };
}

const entryId = (game: GameName): string => idFor(`rules ${game}`);
const pageId = ({ game, name }: Page): string => idFor(`rules ${game} ${name}`);

/** Makes a link of each rule or table that a page mentions and another page holds. */
function withLinks(page: Page, pages: Page[]): string {
  // A mention is in running text: not a rule's own heading, nor the label of a link.
  return page.html.replace(/(?<!<h3>)\b([SAV]\d+)\b|(?<=\btables? |2-\d (?:to|and|or) )2-\d\b/gi, (mention) => {
    const key = mention.toLowerCase();
    const holder = pages.find(({ holds }) => holds.includes(key));
    if (!holder || holder === page) return mention;
    const entry = uuidIn("rules", "JournalEntry", entryId(holder.game));
    return `@UUID[${entry}.JournalEntryPage.${pageId(holder)}${key.includes("-") ? "" : `#${key}`}]{${mention}}`;
  });
}

export function journals(): PackDocument[] {
  const pages = [...GAMES.flatMap(rulePages), ...tableViews(SHIPPED_TABLES, t).map(tablePage)];
  const pageDocument = (page: Page, sort: number): PackDocument =>
    packDocument("journal.pages", [entryId(page.game), pageId(page)], {
      name: page.name,
      type: "text",
      title: { show: true, level: 1 },
      text: { format: 1, content: `<div class="swv-journal">${withLinks(page, pages)}</div>` },
      sort,
      flags: { [MODULE_ID]: { holds: page.holds } },
    });
  return GAMES.map((game, sort) =>
    packDocument("journal", [entryId(game)], {
      name: t("SWV.journal.title", { game: t(`SWV.game.${game}`) }),
      pages: pages.filter((page) => page.game === game).map(pageDocument),
      sort,
    }),
  );
}
