import type { Actor } from "../documents/actor";
import type { Data } from "../standInHost";
import { reach } from "./common";

const NO_COINS = { pp: 0, gp: 0, ep: 0, sp: 0, cp: 0 };

/** A host is loaded before the documents are, so it reaches their classes and collections through an instance. */
const classOf = (actor: Actor): typeof Actor => actor.constructor as typeof Actor;
const worldActor = (id: unknown): Actor | undefined =>
  (reach(globalThis as Data, "game").actors as Map<unknown, Actor>).get(id);

async function pointTokens(from: Actor, to: Actor): Promise<void> {
  for (const token of from.getDependentTokens({ linked: true })) await token.update({ actorId: to.id });
}

/** What dnd5e's transformation does to actors, tokens, coins and flags. It keeps none of the character's own numbers. */
export const transformation = {
  /** A world actor gets a second actor, with its flags and no coins. An unlinked token's is changed in place. */
  async transformInto(this: Actor, source: Actor): Promise<void> {
    const [own, form] = [this.toObject(), source.toObject()];
    const { originalActor = this.id } = (reach(own, "flags").dnd5e ?? {}) as Data;
    const flags = { ...reach(own, "flags"), dnd5e: { isPolymorphed: true, originalActor } };
    const { currency: _, ...system } = reach(form, "system");
    const data = { name: `${this.name} (${source.name})`, flags, system };
    if (this.token) {
      const token = this.token.toObject();
      const { previousActorData = token.delta ?? {} } = (reach(token, "flags").dnd5e ?? {}) as Data;
      await this.token.update({ flags: { dnd5e: { previousActorData } } });
      return void (await this.update(data));
    }
    const { type, ownership, folder, prototypeToken } = own;
    const sheet = { system: { ...system, currency: NO_COINS }, items: form.items };
    const made = await classOf(this).create({ ...data, ...sheet, type, ownership, folder, prototypeToken });
    if (made) await pointTokens(this, made as Actor);
  },

  /** The form's actor is deleted. An unlinked token is replaced by a new one, with the data that it had before. */
  async revertOriginalForm(this: Actor): Promise<void> {
    const { token } = this;
    if (token) {
      const data = token.toObject();
      const { previousActorData: delta } = reach(data, "flags.dnd5e");
      const flags = { ...reach(data, "flags"), dnd5e: {} };
      await token.parent?.createEmbeddedDocuments("Token", [{ ...data, flags, delta }]);
      return void (await token.delete());
    }
    const original = worldActor(reach(this._source, "flags.dnd5e").originalActor);
    if (!original) return;
    await pointTokens(this, original);
    await this.delete();
  },
};
