import { sceneSender, senderFor } from "../../ui/send";
import { aerialGame } from "./referee/game";

/** Sends a command to the sky of a scene, which is made if there is none. */
export const sendSky = sceneSender(aerialGame);

/** Sends a command about a sky as this user saw it. */
export const sendAerial = senderFor<typeof aerialGame>();
