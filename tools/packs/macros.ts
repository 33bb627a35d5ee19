import { MODULE_ID } from "../build/files";
import { artPath, idFor, packDocument, t, type PackDocument } from "./documents";

/** Each macro is a call on the API that docs/api.md describes. */
const MACROS = {
  scorpion: { art: "scorpion-burning", call: "startScorpion({ innings: 3 })" },
  aerial: { art: "griffon", call: "startAerial()" },
  attack: { art: "lance", call: "attack()" },
  vines: { art: "monkeys", call: "startVines()" },
  quickVines: { art: "cordon", call: "startQuickVines()" },
  gallery: { art: "dragon", call: "gallery.open()" },
};

const command = (call: string): string => `const { api } = game.modules.get("${MODULE_ID}");
await api.${call}.catch(api.report);
`;

export const macros = (): PackDocument[] =>
  Object.entries(MACROS).map(([key, { art, call }], sort) =>
    packDocument("macros", [idFor(`macro ${key}`)], {
      name: t(`SWV.macro.${key}`),
      type: "script",
      scope: "global",
      img: artPath(art),
      command: command(call),
      sort,
    }),
  );
