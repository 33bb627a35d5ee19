import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { foesOf } from "../../../rules/aerial/combat/coach";
import { carrierOf, hasBombs, isApartFrom, type Dogfight } from "../../../rules/aerial/combat/dogfight";
import type { Flier } from "../../../rules/aerial/sky/flier";
import type { Flat } from "../../../rules/aerial/sky/space";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal, required } from "../../../rules/refusal";
import { onMatchDisplayed } from "../../../ui/displayedMatches";
import { readInputs, type Block, type Inputs } from "../../../ui/draw";
import type { FormField } from "../../../ui/fields";
import { capturePointer } from "../../../ui/pointer";
import { LiveWindow } from "../../../ui/window";
import { showPreview } from "../canvas/combatOverlay";
import { crewOf, fightIn, sendAction, targetsOf } from "../client/attacks";
import { sceneOf, toFeet } from "../world/coordinates";
import { bombForm, refusedChoice, weaponForm, type AttackForm } from "./attackForms";
import { powersForm } from "./powersForm";
import { spellForm } from "./spellForm";

const FORMS = { attack: weaponForm, power: powersForm, spell: spellForm, bomb: bombForm };
const TABS = ["attack", "power", "spell", "bomb"] as const;
export type AttackTab = (typeof TABS)[number];

const WIDTH = 340;

/** In the list of targets: all those that the user has targeted. */
const TARGETED = "targeted";

/** What was last typed for each token, so that a dragon's second breath is one click. */
const remembered = new Map<string, Inputs>();

let current: AttackWindow | undefined;

class AttackWindow extends LiveWindow {
  readonly #inputs: Inputs;
  /** Read again when the scene changes, and not on every keystroke. */
  #fight: Dogfight | undefined;
  #hasPowers = false;
  #spot: Flat | null = null;
  #releasePointer: (() => void) | undefined;

  constructor(
    private readonly token: TokenDocument,
    private tab: AttackTab,
  ) {
    // The window opens over the sidebar, so that the map is clear for the area or the arc.
    super({
      window: { title: "SWV.combat.window.title" },
      position: { width: WIDTH, left: innerWidth - WIDTH - 8, top: 70 },
    });
    this.#inputs = {
      ...remembered.get(token.uuid),
      attacker: "",
      target: "",
      modifier: "",
      mode: "normal",
      source: "",
    };
    delete this.#inputs.elevation;
  }

  reread(retarget = false): void {
    this.#fight = undefined;
    if (retarget) this.#inputs.target = "";
    this.refresh();
  }

  protected override onOpened(body: HTMLElement): void {
    body.addEventListener("input", () => {
      remembered.set(this.token.uuid, Object.assign(this.#inputs, readInputs(body)));
      this.refresh();
    });
  }

  #pickSpot(): void {
    const aimAt = (point: Flat | null): void => {
      this.#spot = point && toFeet(sceneOf(this.token), point);
      this.refresh();
    };
    this.#releasePointer?.();
    if (this.#spot) return aimAt(null);
    const click = (point: Flat): void => {
      aimAt(point);
      this.#releasePointer?.();
    };
    this.#releasePointer = capturePointer({ move: aimAt, click });
  }

  protected override onClosed(): void {
    this.#releasePointer?.();
    if (current !== this) return;
    current = undefined;
    showPreview([]);
  }

  protected view(): Block {
    const who: FormField[][] = [];
    const built = orRefusal(() => this.#form(who));
    const shown = TABS.filter((tab) => tab !== "power" || tab === this.tab || this.#hasPowers);
    const tabs = shown.map((tab) => ({
      label: t(`SWV.combat.window.${tab}`),
      pressed: tab === this.tab,
      repeats: true,
      run: () => {
        this.tab = tab;
        this.refresh();
      },
    }));
    const form: AttackForm = built instanceof Refusal ? { fieldRows: [], choices: [refusedChoice(built)] } : built;
    showPreview(form.preview ?? []);
    return { template: "aerial/attack", data: { ...form, tabs, fieldRows: [...who, ...form.fieldRows] } };
  }

  /** Adds the lists of attackers and targets to `who` first, so that they are there to change if the rest is refused. */
  #form(who: FormField[][]): AttackForm {
    const scene = sceneOf(this.token);
    const fight = (this.#fight ??= fightIn(scene));
    const inputs = this.#inputs;
    const listOf = (name: string, value: string, options: FormField["options"]): number =>
      who.push([{ name, label: t(`SWV.combat.window.${name}`), value, options }]);
    const optionOf = ({ id, name }: Flier): { value: string; label: string } => ({ value: id, label: name });

    const crew = crewOf(fight, this.token.uuid);
    const hasPowers = ({ powers = [] }: Flier): boolean => powers.length > 0;
    this.#hasPowers = crew.some(hasPowers);
    // The token that the window was opened on comes first.
    const able = this.tab === "bomb" ? crew.filter(hasBombs) : this.tab === "power" ? crew.filter(hasPowers) : [];
    const usual = able.find(({ id }) => id === this.token.uuid) ?? able[0];
    const attacker = required(fight.fliers[inputs.attacker || (usual?.id ?? this.token.uuid)], "fighterGone");
    listOf("attacker", attacker.id, crew.map(optionOf));

    const own = carrierOf(fight, attacker);
    const targeted = targetsOf(fight, attacker);
    const others = Object.values(fight.fliers).filter((other) => isApartFrom(own, other));
    const candidates = [...new Set([...targeted, ...foesOf(fight, attacker), ...others])].filter(({ id }) =>
      canSee(id),
    );
    const picked = candidates.find(({ id }) => id === inputs.target);
    const first = required(picked ?? candidates[0], "noTarget");
    const several = (this.tab === "spell" || this.tab === "power") && targeted.length > 1;
    const all = several
      ? [{ value: TARGETED, label: t("SWV.combat.window.targeted", { count: targeted.length }) }]
      : [];
    listOf("target", several && !picked ? TARGETED : first.id, [...all, ...candidates.map(optionOf)]);

    return FORMS[this.tab]({
      scene,
      fight,
      attacker,
      targets: [first, ...(several && !picked ? targeted.slice(1) : [])],
      inputs,
      spot: this.#spot,
      pickSpot: () => this.#pickSpot(),
      castByHand: (typed) => {
        Object.assign(inputs, typed, { attacker: attacker.id });
        this.tab = "spell";
        this.refresh();
      },
      send: async (action) => {
        await sendAction(scene, action);
        await this.close();
      },
    });
  }
}

export async function openAttack(token: TokenDocument, tab: AttackTab = "attack"): Promise<void> {
  void current?.close();
  current = new AttackWindow(token, tab);
  await current.open();
}

export function registerAttackWindow(): void {
  const reread = (): void => current?.reread();
  onMatchDisplayed(reread);
  Hooks.on("updateToken", reread);
  Hooks.on("updateActor", reread);
  Hooks.on("updateItem", reread);
  Hooks.on("deleteToken", reread);
  Hooks.on("createChatMessage", reread);
  Hooks.on("targetToken", (user) => void (user.isSelf && current?.reread(true)));
}
