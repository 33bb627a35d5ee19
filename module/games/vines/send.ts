import { senderFor } from "../../ui/send";
import type { vinesGame } from "./referee/game";
import type { quickGame } from "./referee/quick";

export const sendVines = senderFor<typeof vinesGame>();

export const sendQuick = senderFor<typeof quickGame>();
