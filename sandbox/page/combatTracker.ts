import { canvas } from "../canvas/canvas";
import { currentUser, game } from "../core/game";
import { html, type Markup } from "../core/html";
import type { Data } from "../core/objects";
import { classOf } from "../documents/schema";
import type { TokenDocument } from "../documents/token";
import { Panel } from "./panel";

export async function toggleCombatants(tokens: TokenDocument[], join: boolean): Promise<void> {
  if (!game.combat) await classOf("Combat").create({ scene: canvas.scene?.id, active: true });
  const outside = tokens.filter((token) => !token.inCombat);
  const joining = outside.map(({ id, parent, actorId, hidden }) => ({
    tokenId: id,
    sceneId: parent?.id,
    actorId,
    hidden,
  }));
  if (join) await game.combat?.createEmbeddedDocuments("Combatant", joining);
  else
    await game.combat?.deleteEmbeddedDocuments(
      "Combatant",
      tokens.flatMap((token) => token.combatant?.id ?? []),
    );
}

const button = (action: string, label: string, icon?: string): Markup =>
  html`<button type="button" data-action="${action}" aria-label="${label}" ${icon && "data-tooltip"}>
    ${icon ? html`<i class="fa-solid fa-${icon}" aria-hidden="true"></i>` : label}
  </button>`;

export class CombatTracker extends Panel {
  static override DEFAULT_OPTIONS: Data = {
    id: "combat",
    tag: "section",
    classes: ["sidebar-tab"],
    actions: {
      addSelected: () =>
        canvas.ready &&
        toggleCombatants(
          canvas.tokens.controlled.map((token) => token.document),
          true,
        ),
      rollAll: () => game.combat?.rollAll(),
      startCombat: () => game.combat?.startCombat(),
      previousRound: () => game.combat?.previousRound(),
      previousTurn: () => game.combat?.previousTurn(),
      nextTurn: () => game.combat?.nextTurn(),
      nextRound: () => game.combat?.nextRound(),
      endCombat: () => game.combat?.delete(),
    },
  };

  protected markup(): Markup {
    const { combat } = game;
    const { isGM } = currentUser();
    const rows = combat?.turns
      .filter(({ hidden }) => isGM || !hidden)
      .map(
        (each) =>
          html`<li class="combatant ${each === combat.combatant && "active"}">
            <span>${each.name}</span><b>${each.initiative}</b>
          </li>`,
      );
    const running = [
      button("previousRound", "Previous round", "backward-step"),
      button("previousTurn", "Previous turn", "arrow-left"),
      button("endCombat", "End combat", "xmark"),
      button("nextTurn", "Next turn", "arrow-right"),
      button("nextRound", "Next round", "forward-step"),
    ];
    return html`<h3>${combat?.started ? `Round ${combat.round}` : combat ? "Not started" : "No combat"}</h3>
      ${isGM && html`<div class="action-buttons flexrow">${button("addSelected", "Add selected")}${combat && button("rollAll", "Roll initiative")}</div>`}
      <ol class="directory-list plain">
        ${rows}
      </ol>
      ${isGM && combat && html`<div class="action-buttons flexrow">${combat.started ? running : button("startCombat", "Begin combat")}</div>`}`;
  }
}
