import { keptPowers, powersUpdate, type KeptPowers, type PowerData } from "../data/powers";
import { faultIn } from "../data/typeData";
import { explain } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { readCreature } from "../hosts/creature";
import { planPowers, powerFrom, readPowerSources, type PowerSource } from "../hosts/powers";
import { orRefusal } from "../rules/orRefusal";
import { Refusal } from "../rules/refusal";
import { confirm } from "../ui/dialogs";
import { readInputs, type Block, type Button, type Inputs } from "../ui/draw";
import { openAfresh } from "../ui/singleWindow";
import { LiveWindow } from "../ui/window";
import { BLANK_POWER, inputsOf, powerIn, powerRows } from "./powerForm";
import { powerSummary, usesText } from "./powerText";

async function changePowers(actor: Actor, change: (kept: KeptPowers) => Partial<KeptPowers>): Promise<void> {
  const kept = keptPowers(actor);
  await actor.update(powersUpdate({ ...kept, ...change(kept) }));
}

const without = (powers: PowerData[], id: string): PowerData[] => powers.filter((power) => power.id !== id);

const keepPower = (actor: Actor, power: PowerData): Promise<void> =>
  changePowers(actor, ({ powers }) => {
    const index = powers.findIndex(({ id }) => id === power.id);
    return { powers: index < 0 ? [...powers, power] : powers.with(index, power) };
  });

async function removePower(actor: Actor, { data: { id, name }, origin }: PowerSource): Promise<void> {
  // One from the host's sheet can be brought back.
  if (origin !== "sheet" && !(await confirm(t("SWV.powers.removeTitle"), t("SWV.sheet.confirmRemove", { name }))))
    return;
  await changePowers(actor, ({ powers, removed }) => ({
    powers: without(powers, id),
    removed: origin === "added" ? removed : [...removed, id],
  }));
}

/** Gives back all of a power's uses, as a rest does. */
async function restorePower(actor: Actor, id: string, spent: number): Promise<void> {
  const fault = faultIn(actor);
  if (fault) throw fault;
  const planned = planPowers(actor, [{ id, spent: -spent, waited: 0 }]);
  await actor.update(planned.actor);
  for (const [item, values] of Object.entries(planned.items)) await actor.items.get(item)?.update(values);
}

/** An actor's powers, which the GM can add to, edit and remove. */
class PowersWindow extends LiveWindow {
  readonly #hooks = (["updateActor", "createItem", "updateItem", "deleteItem"] as const).map(
    (hook) => [hook, Hooks.on(hook, () => this.refreshSoon())] as const,
  );
  #editing: { id: string; inputs: Inputs } | null = null;

  /** With `typed`, it opens on a new power, and closes when that is saved or cancelled. */
  constructor(
    private readonly actor: Actor,
    private readonly typed?: Inputs,
  ) {
    super({ window: { title: t("SWV.powers.windowTitle", { name: actor.name }) }, position: { width: 400 } });
    if (typed) this.#edit(typed);
  }

  #edit(inputs: Inputs, id = foundry.utils.randomID()): void {
    this.#editing = { id, inputs: { ...BLANK_POWER, ...inputs } };
    this.refresh();
  }

  async #stopEditing(): Promise<void> {
    this.#editing = null;
    if (this.typed) await this.close();
    else this.refresh();
  }

  protected override onOpened(body: HTMLElement): void {
    body.addEventListener("input", () => {
      if (this.#editing) Object.assign(this.#editing.inputs, readInputs(body));
      this.refresh();
    });
  }

  protected override onClosed(): void {
    for (const [hook, id] of this.#hooks) Hooks.off(hook, id);
  }

  protected view(): Block {
    return { template: "sheets/powers", data: this.#editing ? this.#form(this.#editing) : this.#list() };
  }

  #form({ id, inputs }: { id: string; inputs: Inputs }): object {
    const { uses, size, range, ...rows } = powerRows(inputs);
    const isOnSheet = readPowerSources(this.actor).some((source) => source.data.id === id && source.isCountedOnSheet);
    const { name, breath, shape, damage, save, effects, recharge } = rows;
    const run = async (): Promise<void> => {
      await keepPower(this.actor, powerIn(id, inputs));
      await this.#stopEditing();
    };
    return {
      form: id,
      fieldRows: [name, breath, shape, [...size, ...range], damage, save, effects, isOnSheet ? [] : uses, recharge],
      note: isOnSheet ? t("SWV.powers.countedOnSheet") : "",
      actions: [
        { label: t("SWV.powers.keep"), primary: true, run },
        { label: t("SWV.cancel"), run: () => this.#stopEditing() },
      ],
    };
  }

  #list(): object {
    const { actor } = this;
    const kept = orRefusal(() => keptPowers(actor));
    const mayEdit = game.user.isGM && !(kept instanceof Refusal);
    const { hp } = readCreature(actor);
    const rows = readPowerSources(actor).map((source) => {
      const power = powerFrom(source, hp);
      const { id, name, uses } = power;
      const tool = (key: string, icon: string, run: () => unknown): Button => ({
        label: t(`SWV.powers.${key}`, { name }),
        icon,
        run,
      });
      const spent = uses ? uses.max - uses.left : 0;
      const revert = (): Promise<void> => changePowers(actor, ({ powers }) => ({ powers: without(powers, id) }));
      const tools = [
        ...(spent > 0 ? [tool("restore", "rotate", () => restorePower(actor, id, spent))] : []),
        ...(source.origin === "edited" ? [tool("revert", "rotate-left", revert)] : []),
        tool("edit", "pen", () => this.#edit(inputsOf(source.data), id)),
        tool("remove", "trash", () => removePower(actor, source)),
      ];
      return { name, summary: powerSummary(power), uses: usesText(power), tools: mayEdit ? tools : [] };
    });
    const count = kept instanceof Refusal ? 0 : kept.removed.length;
    const bringBack = {
      label: t("SWV.powers.bringBack", { count }),
      run: () => changePowers(actor, () => ({ removed: [] })),
    };
    const add = { label: t("SWV.powers.add"), icon: "plus", run: () => this.#edit({}) };
    return {
      rows,
      note: kept instanceof Refusal ? explain(kept) : rows.length > 0 ? "" : t("SWV.powers.none"),
      actions: mayEdit ? [add, ...(count > 0 ? [bringBack] : [])] : [],
    };
  }
}

export const openPowers = (actor: Actor, typed?: Inputs): Promise<void> =>
  openAfresh(`powers ${actor.uuid}`, new PowersWindow(actor, typed));
