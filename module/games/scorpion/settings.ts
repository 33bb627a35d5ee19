import { defineSetting } from "../../data/settings";

export const friendlyMatch = defineSetting("friendlyMatch", { scope: "world", config: true, default: false });
