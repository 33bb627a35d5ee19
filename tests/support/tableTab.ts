import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { ROOT } from "../../tools/build/files";
import type { Table } from "./table";

interface Point {
  x: number;
  y: number;
}

/** A token's name or id, or a point in the scene's pixels. */
type Place = string | Point;

/** One user's browser tab. Each action uses the real mouse or keyboard, then waits until the whole table is idle. */
export class Tab {
  /** Runs a function in the page, where `game`, `canvas`, `Hooks` and `practiceTable` are globals. */
  readonly evaluate: Page["evaluate"];

  constructor(
    readonly table: Table,
    readonly page: Page,
  ) {
    this.evaluate = page.evaluate.bind(page);
  }

  get cards(): Locator {
    return this.page.locator("#chat .chat-message");
  }

  get hud(): Locator {
    return this.page.locator("#token-hud");
  }

  async started(): Promise<void> {
    const body = await this.page.waitForSelector("body[data-state]", { state: "attached", timeout: 60_000 });
    if ((await body.getAttribute("data-state")) === "failed") throw new Error(this.table.errors.join("\n"));
    await this.table.idle();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  async close(): Promise<void> {
    await this.page.close();
    await this.table.idle();
  }

  /** Clicks an element, or the last button with this exact name, within `scope` if one is given. */
  async click(target: Locator | string | RegExp, scope: Locator | Page = this.page): Promise<void> {
    // Undo's name goes on to say what it takes back.
    const name = target === "Undo" ? /^Undo\b/ : target;
    const isName = typeof name === "string" || name instanceof RegExp;
    await (isName ? scope.getByRole("button", { name, exact: true }).last() : name).click();
    await this.table.idle();
  }

  async press(key: string): Promise<void> {
    await this.page.keyboard.press(key);
    await this.table.idle();
  }

  /** Presses a scene control's tool, such as "swv-scorpion". */
  tool(name: string): Promise<void> {
    return this.click(this.page.locator(`#scene-controls [data-tool="${name}"]`));
  }

  sidebar(tab: "chat" | "combat" | "actors" | "items" | "journal" | "compendium" | "settings"): Promise<void> {
    return this.click(this.page.locator(`#sidebar-tabs [data-tab="${tab}"]`));
  }

  async say(text: string): Promise<void> {
    await this.page.locator("#chat-message").fill(text);
    await this.press("Enter");
  }

  /** What is stored of a token on the scene in view, with its UUID and centre. */
  token(name: string) {
    return this.evaluate((wanted) => {
      const { tokens } = canvas.scene ?? game.scenes.active;
      const token = tokens.get(wanted) ?? tokens.getName(wanted);
      if (!token)
        throw new Error(`No token is named ${wanted}. There are: ${tokens.map(({ name }) => name).join(", ")}`);
      return { ...token.toObject(), id: token.id, uuid: token.uuid, centre: token.getCenterPoint(token._source) };
    }, name);
  }

  /** Moves the mouse to a place, panning first if it is off the screen or under a window. */
  async hover(place: Place, steps = 1): Promise<void> {
    const point = typeof place === "string" ? (await this.token(place)).centre : place;
    const { x, y } = await this.evaluate((at) => {
      const isClear = ({ x, y }) => document.elementFromPoint(x, y)?.id === "board";
      const now = canvas.clientCoordinatesFromCanvas(at);
      if (isClear(now)) return now;
      const shares = [0.5, 0.3, 0.7, 0.12, 0.88];
      const [width, height] = canvas.screenDimensions;
      const clear = shares.flatMap((a) => shares.map((b) => ({ x: a * width, y: b * height }))).find(isClear);
      if (!clear) throw new Error("Windows cover the whole map.");
      const [there, { pivot }] = [canvas.canvasCoordinatesFromClient(clear), canvas.stage];
      canvas.pan({ x: pivot.x + at.x - there.x, y: pivot.y + at.y - there.y });
      return clear;
    }, point);
    await this.page.mouse.move(x, y, { steps });
  }

  async clickAt(place: Place, options: { button?: "left" | "right"; clickCount?: number } = {}): Promise<void> {
    await this.hover(place);
    await this.page.mouse.down(options);
    await this.page.mouse.up(options);
    await this.table.idle();
  }

  /** Selects these tokens and no others. */
  async select(...names: string[]): Promise<void> {
    await this.evaluate(() => canvas.tokens.releaseAll());
    await this.#withShift(names, (name) => this.clickAt(name));
  }

  /** Targets these tokens and no others, with the T key. */
  async target(...names: string[]): Promise<void> {
    await this.evaluate(() => {
      canvas.tokens.setTargets([]);
      document.activeElement?.blur();
    });
    await this.#withShift(names, (name) => this.hover(name).then(() => this.press("KeyT")));
  }

  /** Drags a token, and any selected with it; or, from an empty point, a selection box. */
  async drag(from: Place, to: Place): Promise<void> {
    await this.hover(from);
    await this.page.mouse.down();
    await this.hover(to, 3);
    await this.page.mouse.up();
    await this.table.idle();
  }

  async openHud(name: string): Promise<Locator> {
    await this.evaluate(() => void canvas.tokens.hud.close());
    await this.clickAt(name, { button: "right" });
    return this.hud;
  }

  async openSheet(name: string): Promise<Locator> {
    await this.clickAt(name, { clickCount: 2 });
    return this.page.locator(".application.sheet").last();
  }

  /**
   * Lines up the faces that this tab's next Rolls show: `[20, 3]` in order, or `{ d20: [20], d6: [3] }` by die.
   * The referee rolls in the GM's tab. Once they run out, the seeded dice go on.
   */
  async scriptDice(faces: number[] | Record<string, number[]>): Promise<void> {
    await this.evaluate(
      (script) => {
        for (const die of Object.keys(practiceTable.scriptedFaces)) practiceTable.scriptedFaces[die] = [];
        Object.assign(practiceTable.scriptedFaces, script);
      },
      Array.isArray(faces) ? { any: faces } : faces,
    );
  }

  /** With `dice3d`, keeps this tab's dice in the air until the returned function is called. */
  async holdDice(): Promise<() => Promise<void>> {
    const held = await this.page.evaluateHandle(() => {
      const { promise, resolve } = Promise.withResolvers();
      practiceTable.tumbling.until = () => promise;
      return { resolve };
    });
    return () => held.evaluate(({ resolve }) => resolve()).then(() => this.table.idle());
  }

  /** Sets what goes wrong in this tab: see `faults` in sandbox/world/connection.ts. */
  async setFaults(faults: Record<string, unknown>): Promise<void> {
    await this.evaluate((changes) => void Object.assign(practiceTable.faults, changes), faults);
  }

  /** The text of each notification since the last call. */
  notifications(): Promise<string[]> {
    return this.evaluate(() => practiceTable.notified.splice(0));
  }

  /** This tab's writes since the last call, such as "update Token". */
  writes(): Promise<string[]> {
    return this.evaluate(() => practiceTable.writes.splice(0));
  }

  /** Saves screenshots/<name>.png, of the page or of one element. */
  async screenshot(name: string, element?: Locator): Promise<string> {
    await this.table.idle();
    const path = join(ROOT, "screenshots", `${name}.png`);
    if (!element || (await element.evaluate((node) => !node.closest(".application, #sidebar")))) {
      await this.evaluate(() => practiceTable.pose());
    }
    await (element ?? this.page).screenshot({ path, timeout: 60_000 });
    return path;
  }

  async #withShift(names: string[], act: (name: string) => Promise<void>): Promise<void> {
    await this.page.keyboard.down("Shift");
    for (const name of names) await act(name);
    await this.page.keyboard.up("Shift");
  }
}
