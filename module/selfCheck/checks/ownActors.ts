import { createData, defaultArt } from "../../data/create";
import { getPath } from "../../data/documents";
import { dataPath } from "../../data/typeData";
import { readCreature } from "../../hosts/creature";
import { currentFacade, currentMirror } from "../../hosts/ownActors";
import { outOfStep } from "../../hosts/ownActors/hitPoints";
import { readStatSources } from "../../hosts/statSources";
import { defineCheck, expectSame, expectSome, Skip, type SelfCheck } from "../check";
import { createModuleActor, newId, placeToken, testScene, testName } from "../testScene";

const MOST_HP = 30;

const createMount = (): Promise<Actor> => createModuleActor("mount", { hp: { value: MOST_HP, max: MOST_HP } });

/** The update by which the host would leave a mount with that many hit points. Its own methods would post to the chat. */
function hostWrite(actor: Actor, hp: number): Record<string, unknown> {
  const [facade, mirror, sources] = [currentFacade(), currentMirror(), readStatSources(actor)];
  if (facade) return { [`system.${facade.hpPath}.value`]: hp };
  if (!mirror) throw new Skip("unknownHost");
  const values = mirror.values({ ...sources, stats: { ...sources.stats, hp } }, actor._source.system);
  return Object.fromEntries(Object.entries(values).map(([path, value]) => [`system.${path}`, value]));
}

async function hostDamage(): Promise<void> {
  const base = await createMount();
  const token = await placeToken(base, 3, 3);
  for (const actor of [expectSome("TokenDocument#actor", token.actor), base]) {
    for (const hp of [23, 27]) {
      await actor.update(hostWrite(actor, hp));
      expectSame(`${actor.isToken ? "token.actor" : "actor"}: hp`, readCreature(actor).hp, hp);
    }
  }
  const attribute = getPath(token, "bar1.attribute");
  const bar = getPath(token.actor, `system.${String(attribute)}`);
  expectSame(`bar1 (${String(attribute)})`, [getPath(bar, "value"), getPath(bar, "max")], [27, MOST_HP]);
  await token.delete();
}

async function hostInitiative(): Promise<void> {
  const mirror = currentMirror();
  if (!mirror && !currentFacade()) throw new Skip("unknownHost");
  // OSE's group initiative is a bare die for everyone.
  if (getPath(CONFIG, "Combat.initiative.formula") === "1d6") throw new Skip("groupInitiative");
  const actor = await createMount();
  const quicken = (): Promise<unknown> => actor.update({ [`${dataPath(actor)}.initiative`]: 5 });
  if (mirror) {
    // These systems roll in dialogs of their own, from what their sheets hold.
    await quicken();
    return expectSame("outOfStep(actor)", outOfStep(mirror, actor), {});
  }
  const token = await placeToken(actor, 5, 3, { actorLink: true });
  const HostCombatant = getDocumentClass("Combatant") as unknown as new (data: object) => { getInitiativeRoll(): Roll };
  const combatant = new HostCombatant({ tokenId: token.id, sceneId: testScene().id, actorId: actor.id });
  const without = combatant.getInitiativeRoll().formula;
  await quicken();
  expectSome(`getInitiativeRoll(): +5 in ${without}`, combatant.getInitiativeRoll().formula !== without);
  await token.delete();
}

async function hostTokens(): Promise<void> {
  testScene();
  const asked = { actorLink: true, width: 3, height: 3, disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY };
  const data = { ...createData("mount", testName(), defaultArt("mount")), _id: newId(), prototypeToken: { ...asked } };
  const actor = expectSome("Actor.create", await Actor.create(data as Actor.CreateData, { keepId: true }));
  const token = await placeToken(actor, 7, 3, { actorLink: actor.prototypeToken.actorLink });
  const { actorLink, width, height, disposition } = token;
  expectSame("token", { actorLink, width, height, disposition }, asked);
  await token.delete();
}

export const ownActorChecks = (): SelfCheck[] => [
  defineCheck("hostDamage", hostDamage),
  defineCheck("hostInitiative", hostInitiative),
  defineCheck("hostTokens", hostTokens),
];
