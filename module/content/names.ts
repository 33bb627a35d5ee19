export const GAMES = ["scorpion", "aerial", "vines"] as const;
export type GameName = (typeof GAMES)[number];
