import { getPath } from "../../data/documents";
import { PROFILE_PATH } from "../../data/profile";
import { moduleTypeOf } from "../../data/typeData";
import { t } from "../../foundry/i18n";
import { MODULE_ID, modulePath } from "../../foundry/id";
import { notify } from "../../foundry/notifications";
import { findToken, tokenUuid } from "../../foundry/tokens";

/** How the ids begin that the gallery and the demonstrations give their actors. */
const GALLERY_ID = "swv";

/** One of our types, or one of the gallery's people, who are the host's NPCs with a profile. */
export const isMadeByUs = (actor: Actor): boolean =>
  moduleTypeOf(actor) !== null ||
  (Boolean(actor.id?.startsWith(GALLERY_ID)) && getPath(actor, PROFILE_PATH) !== undefined);

/** Shadowdark unlinks every new actor that is not a player's character, whatever was asked for. */
export function keepLink(actor: Actor, data: object): void {
  const actorLink = foundry.utils.getProperty(data, "prototypeToken.actorLink");
  if (actorLink === true && isMadeByUs(actor)) actor.updateSource({ prototypeToken: { actorLink } });
}

/** Nomads, the scorpion and quick-play Vines players. Those that version 0.1.0 made are known only by their pictures. */
const isGamePiece = (token: TokenDocument): boolean =>
  !token.actor && (MODULE_ID in token.flags || Boolean(token.texture.src?.startsWith(modulePath(""))));

/** The options of the operations that have had their notice. */
const told = new WeakSet<object>();

/** DCC, Shadowdark and the Exalted systems throw on a combatant with no actor, and nobody gets their initiative. */
export function keepPiecesOutOfCombat(combatant: Combatant, _data: object, options: object): false | undefined {
  const token = findToken(tokenUuid(combatant.sceneId ?? "", combatant.tokenId ?? ""));
  if (!token || !isGamePiece(token)) return undefined;
  if (!told.has(options)) notify("info", t("SWV.ownActors.notInCombat"));
  told.add(options);
  return false;
}
