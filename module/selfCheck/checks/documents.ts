// How writes behave, and what the host system makes of them.
import { getPath } from "../../data/documents";
import { flagPath, MODULE_ID, readFlag } from "../../foundry/id";
import { actorOf } from "../../foundry/tokens";
import { readCreature } from "../../hosts/creature";
import { readStatSources } from "../../hosts/statSources";
import { isUnconscious, unconsciousId } from "../../hosts/writes";
import { isRefereeWrite } from "../../referee/applyWrites";
import { planWrites } from "../../referee/effects";
import { refundOf } from "../../referee/writes";
import { defineCheck, expectSame, expectSome, Skip, withHooks, type SelfCheck } from "../check";
import { apply, createModuleActor, createPerson, newId, placeToken, testScene, testName, write } from "../testScene";

/** Text that a sanitiser, an enricher or a path parser would change. */
export const AWKWARD_TEXT = `<b onclick="x">a.b</b> & [[1d6]] @UUID[Actor.x] {{y}} https://example.org 🦂`;

async function flags(): Promise<void> {
  testScene();
  const _id = newId();
  await JournalEntry.create({ _id, name: testName() }, { keepId: true });
  const entry = expectSome("JournalEntry.create(…, { keepId })", game.journal.get(_id));
  expectSame("JournalEntry#hasPlayerOwner", entry.hasPlayerOwner, false);

  const text = JSON.stringify({ text: AWKWARD_TEXT });
  let seen: unknown;
  const updateJournalEntry = (updated: JournalEntry): void =>
    void (updated === entry && (seen = readFlag(entry, "probe")));
  const written = await withHooks({ updateJournalEntry }, () =>
    entry.update({ [flagPath("probe")]: text }, { render: false }),
  );
  expectSome("await JournalEntry#update", written);
  expectSame("updateJournalEntry: flag", seen, text);
}

/** Uses Setting documents that are never saved, so as to leave the GM's own settings alone. */
function settings(): void {
  for (const text of ["10", JSON.stringify({ format: 1 })]) {
    const unsaved = new (getDocumentClass("Setting"))({ key: `${MODULE_ID}.vinesTeams`, value: JSON.stringify(text) });
    expectSame("Setting#value", unsaved.value, text);
  }
}

async function options(): Promise<void> {
  const actor = await createPerson();
  const token = await placeToken(actor, 1, 1);
  for (const { uuid: who } of [actor, token]) {
    const seen: unknown[] = [];
    const isIt = (changed: Actor): boolean => changed.id === actor.id;
    const listeners = {
      preUpdateActor: (changed: Actor, _: object, given: object) =>
        void (isIt(changed) && Object.assign(given, { swvNote: [1] })),
      updateActor: (changed: Actor, _: object, given: object) =>
        isIt(changed) && seen.push(isRefereeWrite(given), getPath(given, "swvNote")),
    };
    await withHooks(listeners, () => apply({ type: "set", who, on: "actor", values: { [flagPath("probe")]: who } }));
    expectSame(`updateActor: options (${who.split(".")[0]})`, seen.slice(0, 2), [true, [1]]);
  }
  const ours: boolean[] = [];
  const deleteToken = (gone: TokenDocument, given: object): unknown =>
    gone.id === token.id && ours.push(isRefereeWrite(given));
  await withHooks({ deleteToken }, () => apply({ type: "remove", who: token.uuid }));
  expectSame("deleteToken: options", ours, [true]);
}

async function unlinked(): Promise<void> {
  const base = await createModuleActor("mount");
  const [hurt, whole] = [await placeToken(base, 2, 1), await placeToken(base, 3, 1)];
  const { hp } = readCreature(base);
  await apply({ type: "harm", who: hurt.uuid, harm: { damage: 3 } });
  const found = [actorOf(hurt), actorOf(whole), base].map((actor) => readCreature(actor).hp);
  expectSame("hp [token, other token, base]", found, [hp - 3, hp, hp]);
  expectSame("token.actor.parent is its token", actorOf(hurt).parent === hurt, true);
  expectSome("token._source.delta.flags", readFlag(hurt._source.delta ?? {}, "applied"));
}

async function harm(): Promise<void> {
  const actor = await createPerson();
  const numbers = (): number[] => [readCreature(actor).hp, readStatSources(actor).stats.purse ?? 0];
  const [hp = 0, purse = 0] = numbers();
  const writes = planWrites([{ type: "harm", who: actor.uuid, harm: { damage: 1, coins: 123 } }]);
  await write(writes);
  // A blank sheet may have no hit points to lose.
  expectSame("[lost hp, purse]", [numbers()[0] !== hp || hp <= 0, numbers()[1]], [true, purse + 123]);
  await write(writes.map(refundOf));
  expectSame("[hp, purse] after undo", numbers(), [hp, purse]);
}

async function statuses(): Promise<void> {
  if (!unconsciousId()) throw new Skip("noStatus");
  const token = await placeToken(await createPerson(), 4, 1);
  for (const active of [true, false]) {
    await apply({ type: "unconscious", who: token.uuid, active });
    expectSame("unconscious, after Actor#toggleStatusEffect", isUnconscious(actorOf(token)), active);
  }
}

export const documentChecks = (): SelfCheck[] => [
  defineCheck("flags", flags),
  defineCheck("settings", settings),
  defineCheck("options", options),
  defineCheck("unlinked", unlinked),
  defineCheck("harm", harm),
  defineCheck("statuses", statuses),
];
