import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { readCreature } from "../../../hosts/creature";
import { afterLoss, unhealed, type Injury } from "../../../rules/aerial/combat/injuries";
import type { Block } from "../../../ui/draw";
import { openOnce } from "../../../ui/singleWindow";
import { LiveWindow } from "../../../ui/window";
import { injuriesBlock, injuryView } from "../chat/bodyDiagram";
import { injuriesOf, injuriesUpdate, readInjuries } from "../world/storedData";

async function clearInjury(actor: Actor, injury: Injury): Promise<void> {
  const others = injuriesOf(actor).filter((other) => JSON.stringify(other) !== JSON.stringify(injury));
  await actor.update(injuriesUpdate(others));
}

/** Forgets what has healed, so that a later loss of HP does not bring it back. */
export async function forgetHealed(actor: Actor): Promise<void> {
  const { injuries } = readInjuries(actor);
  if (injuries.length === 0) return;
  const health = readCreature(actor);
  const left = afterLoss(unhealed(injuries, health), health);
  if (JSON.stringify(left) !== JSON.stringify(injuries)) await actor.update(injuriesUpdate(left));
}

/** An actor's body and injuries, each with a button for the GM to clear it. */
export function ownInjuriesBlock(actor: Actor): Block {
  const { injuries, fault } = readInjuries(actor);
  const health = readCreature(actor);
  const current = unhealed(injuries, health);
  const rows = current.map((injury) => {
    const view = injuryView(injury, health.bodyPlan, health.maxHp);
    const clear = {
      label: t("SWV.combat.injuries.clear", { cause: view.cause }),
      run: () => clearInjury(actor, injury),
    };
    return game.user.isGM ? { ...view, clear } : view;
  });
  const title = current.length > 0 ? "SWV.combat.injuries.title" : "SWV.combat.injuries.none";
  return injuriesBlock(fault ? explain(fault) : t(title), current, rows, health.bodyPlan);
}

/** Shows the injuries of a host system's actor, which has no mount sheet to show them on. */
class InjuriesWindow extends LiveWindow {
  readonly #hook = Hooks.on("updateActor", () => this.refresh());

  constructor(private readonly actor: Actor) {
    super({ window: { title: actor.name }, position: { width: 380 } });
  }

  protected view(): Block {
    return ownInjuriesBlock(this.actor);
  }

  protected override onClosed(): void {
    Hooks.off("updateActor", this.#hook);
  }
}

export const openInjuries = (actor: Actor): Promise<void> =>
  openOnce(`injuries ${actor.uuid}`, () => new InjuriesWindow(actor));
