import { createData } from "../data/create";
import { getPath } from "../data/documents";
import { PROFILE_PATH } from "../data/profile";
import { carried, dataFault, dataPath, getTypeData } from "../data/typeData";
import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { art } from "../foundry/id";
import { isMadeByUs } from "../hosts/ownActors/tokens";
import { readStatSources } from "../hosts/statSources";
import { SIZES } from "../rules/creature";
import { LENT_KIT, takeInHand } from "./gear";

// What must follow from a change to an actor or its gear, whichever sheet, drop or macro made it.

/** The width of a creature's token in grid spaces. */
export const tokenWidthFor = (size: unknown): number => Math.max(1, SIZES.findIndex((one) => one === size) - 1);

/** The token of an actor that we made follows its size, and its name and picture unless the GM has given it others. */
function updatePrototypeToken(actor: Actor, changes: object): void {
  if (actor.isToken || !isMadeByUs(actor)) return;
  const follow = (path: string, value: unknown): void => {
    const full = `prototypeToken.${path}`;
    if (value && getPath(changes, full) === undefined) foundry.utils.setProperty(changes, full, value);
  };
  const { name, texture } = actor.prototypeToken;
  if (name === actor.name) follow("name", getPath(changes, "name"));
  if (texture.src === actor.img) follow("texture.src", getPath(changes, "img"));
  const size = getPath(changes, `${PROFILE_PATH}.overrides.size`) ?? getPath(changes, `${dataPath(actor)}.size`);
  if (!size || size === readStatSources(actor).stats.size) return;
  for (const side of ["width", "height"]) follow(side, tokenWidthFor(size));
}

function putNewClubInHand(item: Item): void {
  if (item.parent && getTypeData(item, "club") && !dataFault(item)) item.updateSource(takeInHand(item, item.parent));
}

/** V2. The first piece of Vines gear ends the loan of a kit, so the player is given what they were lent. */
function keepLentKit(item: Item, _options: object, userId: string): void {
  const { parent: actor } = item;
  const given = getTypeData(item, "vinesGear")?.kind;
  if (userId !== game.user.id || !actor || !given || carried(actor, "vinesGear").length > 1) return;
  const kit = LENT_KIT.filter((kind) => kind !== given).map(
    (kind) => createData("vinesGear", t(`SWV.choice.${kind}`), art(kind), { kind }) as Item.CreateData,
  );
  void attempt(() => actor.createEmbeddedDocuments("Item", kit));
}

export function followChanges(): void {
  Hooks.on("preUpdateActor", updatePrototypeToken);
  Hooks.on("preCreateItem", putNewClubInHand);
  Hooks.on("createItem", keepLentKit);
}
