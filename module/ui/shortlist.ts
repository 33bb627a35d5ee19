import { t } from "../foundry/i18n";
import type { Button } from "./draw";

/** Cuts a long list short until its reader asks for the rest, since every row is drawn again at every click. */
export class Shortlist {
  #listsAll = false;

  constructor(
    private readonly length: number,
    private readonly redraw: () => void,
  ) {}

  /** The rows to draw, and the button for the rest if there can be any. */
  of<Row>(all: Row[], least = 0): { rows: Row[]; tools: Button[] } {
    const length = Math.max(this.length, least);
    if (all.length <= length) return { rows: all, tools: [] };
    const pressed = this.#listsAll;
    const run = (): void => {
      this.#listsAll = !pressed;
      this.redraw();
    };
    const listAll = { label: t("SWV.listAll", { count: all.length }), icon: "list", pressed, repeats: true, run };
    return { rows: pressed ? all : all.slice(0, length), tools: [listAll] };
  }
}
