import { Roll } from "../core/dice";
import { type DocumentCollection, game, host } from "../core/game";
import { Hooks } from "../core/hooks";
import type { Data } from "../core/objects";
import type { Schema } from "../data/model";
import { FIGHTING } from "../hosts/fighting";
import type { Actor } from "./actor";
import { FoundryDocument } from "./document";
import type { Scene } from "./scene";
import { common, EmbeddedField, flag, id, number, text } from "./schema";
import type { TokenDocument } from "./token";
import type { User } from "./user";

export class Combatant extends FoundryDocument {
  static override documentName = "Combatant";
  declare readonly parent: Combat | null;
  declare name: string;
  declare tokenId: string | null;
  declare sceneId: string | null;
  declare initiative: number | null;
  declare hidden: boolean;
  declare defeated: boolean;

  static override defineSchema(): Schema {
    const links = { actorId: id(), tokenId: id(), sceneId: id() };
    return { ...common(), ...links, name: text(), initiative: number(null), hidden: flag(), defeated: flag() };
  }

  get combat(): Combat | null {
    return this.parent;
  }

  get token(): TokenDocument | null {
    return game.scenes.get(this.sceneId ?? "")?.tokens.get(this.tokenId ?? "") ?? null;
  }

  get actor(): Actor | null {
    return this.token?.actor ?? null;
  }

  getInitiativeRoll(): Roll {
    return new Roll(FIGHTING[host.id]?.initiative(this.actor) ?? "1d20", this.actor?.getRollData());
  }

  override getUserLevel(user?: User): number {
    return this.token?.getUserLevel(user) ?? 0;
  }

  override prepareData(): void {
    this.name ||= this.token?.name ?? "Unknown";
  }
}

export class Combat extends FoundryDocument {
  static override documentName = "Combat";
  declare scene: Scene | null;
  declare active: boolean;
  declare round: number;
  declare turn: number | null;
  declare combatants: DocumentCollection<Combatant>;

  static override defineSchema(): Schema {
    const [round, turn] = [number(0, { min: 0, integer: true }), number(null, { min: 0, integer: true })];
    return { ...common(), scene: id(), active: flag(), round, turn, combatants: new EmbeddedField("Combatant") };
  }

  get started(): boolean {
    return this.round > 0;
  }

  /** Depends on the scene that this tab shows. */
  get isActive(): boolean {
    return this.active && (!this.scene || this.scene === game.scenes.current);
  }

  get turns(): Combatant[] {
    return this.combatants.contents.sort((a, b) => (b.initiative ?? -999) - (a.initiative ?? -999));
  }

  get combatant(): Combatant | undefined {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  async rollAll(): Promise<void> {
    const roll = async (combatant: Combatant): Promise<Data> => ({
      _id: combatant.id,
      initiative: (await combatant.getInitiativeRoll().evaluate()).total,
    });
    const waiting = this.combatants.filter(({ initiative }) => initiative === null);
    await this.updateEmbeddedDocuments("Combatant", await Promise.all(waiting.map(roll)));
  }

  /** A scene may have several encounters, of which one is active. */
  async activate(): Promise<void> {
    const rivals = game.combats.filter((other) => other.active && other.scene === this.scene);
    await Combat.updateDocuments(
      [...new Set([...rivals, this])].map(({ id }) => ({ _id: id, active: id === this.id })),
    );
  }

  startCombat(): Promise<unknown> {
    return this.goTo("combatStart", 1, 0, 1);
  }

  nextRound(): Promise<unknown> {
    return this.goTo("combatRound", this.round + 1, 0, 1);
  }

  previousRound(): Promise<unknown> {
    return this.goTo("combatRound", this.round - 1, this.round > 1 ? Math.max(this.turns.length - 1, 0) : null, -1);
  }

  nextTurn(): Promise<unknown> {
    const turn = (this.turn ?? -1) + 1;
    return turn < this.turns.length ? this.goTo("combatTurn", this.round, turn, 1) : this.nextRound();
  }

  previousTurn(): Promise<unknown> {
    return this.turn ? this.goTo("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }

  override prepareData(): void {
    this.scene = game.scenes.get(String(this._source.scene)) ?? null;
  }

  /** These hooks run only on the client that pressed the button. */
  private goTo(hook: string, round: number, turn: number | null, direction: number): Promise<unknown> {
    const [changes, options] = [{ round, turn }, { direction }];
    Hooks.callAll(hook, this, changes, options);
    return this.update(changes, options);
  }
}
