import { isV14 } from "../switches";
import { deprecated, strict } from "./strict";

export const ROLL_MODES = isV14
  ? { public: "Public", gm: "Private to the GM", blind: "Blind", self: "Self" }
  : { publicroll: "Public", gmroll: "Private to the GM", blindroll: "Blind", selfroll: "Self" };
export const ROLL_MODE_SETTING = isV14 ? "messageMode" : "rollMode";

export const CONST = strict("CONST", {
  CHAT_MESSAGE_STYLES: strict("CONST.CHAT_MESSAGE_STYLES", { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 }),
  DEFAULT_TOKEN: "icons/svg/mystery-man.svg",
  DOCUMENT_OWNERSHIP_LEVELS: { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
  GRID_DIAGONALS: { EQUIDISTANT: 0, EXACT: 1, APPROXIMATE: 2, RECTILINEAR: 3, ALTERNATING_1: 4, ALTERNATING_2: 5 },
  GRID_TYPES: { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 },
  JOURNAL_ENTRY_PAGE_FORMATS: { HTML: 1, MARKDOWN: 2 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  USER_ROLES: { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },

  get DICE_ROLL_MODES(): Record<string, string> {
    if (isV14) deprecated("CONST.DICE_ROLL_MODES", "CONFIG.ChatMessage.modes");
    return { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" };
  },
});
