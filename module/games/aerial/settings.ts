import { defineSetting } from "../../data/settings";

const listed = { scope: "world", config: true } as const;

export const stalling = defineSetting("stalling", { ...listed, default: false });

export const coinFeet = defineSetting<string>("coinFeet", {
  ...listed,
  default: "10",
  choices: { 5: "SWV.setting.coinFeet.five", 10: "SWV.setting.coinFeet.ten" },
});

/** Each has a sign, because an object lists keys such as "2" before all others, which would disorder the choices. */
const SHIFTS = ["-6", "-4", "-2", "+0", "+2", "+4", "+6"];

export const failedDeedRolls = defineSetting("failedDeedRolls", { ...listed, default: false });
export const equalLuckSucceeds = defineSetting("equalLuckSucceeds", { ...listed, default: false });
export const bombingShift = defineSetting<string>("bombingShift", {
  ...listed,
  default: "+0",
  choices: Object.fromEntries(SHIFTS.map((shift) => [shift, `SWV.combat.shift.${shift}`])),
});
export const watchesHarm = defineSetting("watchesHarm", { ...listed, default: true });
export const followsDcc = defineSetting("followsDcc", { ...listed, default: true });

/** Empty while the shipped tables are in use, so that a correction to them reaches this world. */
export const ownTables = defineSetting<string>("aerialTables", { scope: "world", default: "" });

/** The hidden plans that 0.1.0 kept in this browser. Nothing is added to it. */
export const browserPlans = defineSetting<string>("sealedPlans", { scope: "client", default: "" });
