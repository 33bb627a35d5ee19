import { attempt, explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { checkTables, faultsIn, parseTables, type TableFault } from "../../../rules/aerial/tables/check";
import { formatSpan } from "../../../rules/aerial/tables/notation";
import { TABLE_NAMES, TABLE_NUMBERS, type TableName, type Tables } from "../../../rules/aerial/tables/schema";
import { SHIPPED_TABLES } from "../../../rules/aerial/tables/shipped";
import { LIMITS } from "../../../rules/limits";
import { Refusal } from "../../../rules/refusal";
import { confirm } from "../../../ui/dialogs";
import type { Block, Button } from "../../../ui/draw";
import { openOnce } from "../../../ui/singleWindow";
import { LiveWindow } from "../../../ui/window";
import { areShipped, readTables, saveTables } from "../world/storedData";
import { GRIDS, type GridInput, type CellLine } from "./tableGrids";

/** Text in a box that could not be parsed. It stays there, marked as invalid, until it is corrected. */
interface Typo {
  table: TableName;
  typed: string;
  problem: string;
}

function faultText(fault: TableFault): string {
  const text = t(`SWV.combat.fault.${fault.fault}`, { span: formatSpan(fault) });
  return fault.direction ? `${t(`SWV.combat.direction.${fault.direction}`)}: ${text}` : text;
}

/**
 * The editor of the six tables. Nothing is stored until all are valid and the GM saves.
 * It is a LiveWindow because it is checked and redrawn as each box loses focus, and a full render at that moment
 * would replace the button that is being clicked.
 */
class TableEditor extends LiveWindow {
  #draft: Tables = structuredClone(readTables().tables);
  /** The tables as they were when the editor was opened or saved. */
  #kept = structuredClone(this.#draft);
  #asking: Promise<boolean> | undefined;
  #tab: TableName = "hitLocation";
  readonly #typos = new Map<string, Typo>();
  readonly #entries = new Map<string, GridInput>();

  constructor() {
    super({
      id: "swv-aerial-tables",
      window: { title: "SWV.combat.editor.name", resizable: true },
      position: { width: 820, top: 40 },
    });
  }

  protected override onOpened(body: HTMLElement): void {
    body.addEventListener("change", ({ target }) => {
      const input = target as HTMLInputElement;
      if (input.type === "file") void attempt(() => this.#import(input));
      else this.#type(input);
    });
  }

  get #changed(): TableName[] {
    return TABLE_NAMES.filter((name) => JSON.stringify(this.#draft[name]) !== JSON.stringify(this.#kept[name]));
  }

  override async close(options?: object): Promise<this> {
    // Escape closes the window without leaving the box that is being typed in.
    this.body.querySelector<HTMLElement>("input:focus")?.blur();
    if (this.#typos.size > 0 || this.#changed.length > 0) {
      this.#asking ??= confirm(t("SWV.combat.editor.discard"), t("SWV.combat.editor.unsaved"));
      const agreed = await this.#asking;
      this.#asking = undefined;
      if (!agreed) return this;
    }
    return super.close(options);
  }

  protected view(): Block {
    const table = this.#tab;
    const faults = faultsIn(this.#draft);
    const problemsIn = (name: TableName): string[] => [
      ...[...this.#typos.values()].filter((typo) => typo.table === name).map(({ problem }) => problem),
      ...faults.filter((fault) => fault.table === name).map(faultText),
    ];
    const tabs = TABLE_NAMES.map((name) => ({
      label: `${TABLE_NUMBERS[name]} ${t(`SWV.combat.table.${name}`)}`,
      icon: problemsIn(name).length > 0 ? "triangle-exclamation" : undefined,
      pressed: name === table,
      repeats: true,
      run: () => this.#change(() => (this.#tab = name)),
    }));
    const { head, rows, add } = GRIDS[table](this.#draft);
    const cells = (row: CellLine[][]): object[][] => row.map((cell) => cell.map((line) => this.#lineView(line)));
    const { fault } = readTables();
    const data = {
      note: t(areShipped(this.#draft) ? "SWV.combat.editor.ours" : "SWV.combat.editor.yours"),
      stored: fault && explain(fault),
      tabs,
      table,
      hint: t(`SWV.combat.editor.hint.${table}`),
      head: cells(head),
      rows: rows.map(cells),
      problems: problemsIn(table),
      tools: [...(add ? [this.#reshaping(add)] : []), this.#resetAction(table)],
      actions: this.#fileActions(),
    };
    return { template: "aerial/tables", data };
  }

  #lineView({ text, entry, remove }: CellLine): object {
    if (entry) this.#entries.set(entry.name, entry);
    const typo = entry && this.#typos.get(entry.name);
    return {
      text,
      remove: remove && this.#reshaping(remove),
      entry: entry && { ...entry, value: typo?.typed ?? entry.value, typo },
    };
  }

  #change(change: () => unknown): void {
    change();
    this.refresh();
  }

  /** Adding or removing a line renumbers the boxes, so their typos go. */
  #reshaping(action: Button): Button {
    const run = (): void =>
      this.#change(() => {
        action.run({});
        for (const [name, { table }] of this.#typos) if (table === this.#tab) this.#typos.delete(name);
      });
    return { ...action, run };
  }

  #type(input: HTMLInputElement): void {
    const entry = this.#entries.get(input.name);
    if (!entry) return;
    this.#typos.delete(entry.name);
    try {
      entry.set(input.value);
    } catch (error) {
      this.#typos.set(entry.name, { table: this.#tab, typed: input.value, problem: explain(error) });
    }
    this.refresh();
  }

  #resetAction(table: TableName): Button {
    const run = (): unknown => Object.assign(this.#draft, { [table]: structuredClone(SHIPPED_TABLES[table]) });
    return this.#reshaping({ label: t("SWV.combat.editor.resetOne"), icon: "rotate-left", run });
  }

  #replace(tables: Tables): void {
    this.#typos.clear();
    this.#change(() => (this.#draft = structuredClone(tables)));
  }

  /** The draft, if it is free of typos. It may still have gaps, since a file is how half-typed tables are kept. */
  #typed(): Tables {
    const [typo] = this.#typos.values();
    if (typo) throw new Refusal("tableHasTypo", { table: TABLE_NUMBERS[typo.table], problem: typo.problem });
    return this.#draft;
  }

  #fileActions(): Button[] {
    const download = (): void =>
      foundry.utils.saveDataToFile(JSON.stringify(this.#typed(), null, 2), "application/json", "aerial-tables.json");
    const save = async (): Promise<void> => {
      const tables = checkTables(this.#typed());
      const { fault } = readTables();
      if (fault && !(await confirm(t("SWV.stored.replace"), t("SWV.stored.replaceTables")))) return;
      // Another GM may have saved other tables since this editor opened.
      const changes = Object.fromEntries(this.#changed.map((name) => [name, tables[name]]));
      await saveTables({ ...readTables().tables, ...changes });
      this.#kept = structuredClone(this.#draft);
      notify("info", t("SWV.combat.editor.saved"));
      await this.close();
    };
    return [
      {
        label: t("SWV.combat.editor.import"),
        icon: "file-import",
        run: () => this.body.querySelector<HTMLElement>("[type=file]")?.click(),
      },
      { label: t("SWV.combat.editor.export"), icon: "file-export", run: download },
      { label: t("SWV.combat.editor.resetAll"), icon: "rotate-left", run: () => this.#replace(SHIPPED_TABLES) },
      { label: t("SWV.combat.editor.save"), icon: "floppy-disk", primary: true, run: save },
    ];
  }

  async #import(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    // The input is cleared so that choosing the same file again fires another change event.
    input.value = "";
    if (!file) return;
    if (file.size > LIMITS.fileBytes) throw new Refusal("tablesTooLarge", { limit: LIMITS.fileBytes });
    const tables = parseTables(await file.text());
    this.#tab = faultsIn(tables)[0]?.table ?? this.#tab;
    this.#replace(tables);
    notify("info", t("SWV.combat.editor.imported"));
  }
}

export const openTableEditor = (): Promise<void> => openOnce("aerial tables", () => new TableEditor());
