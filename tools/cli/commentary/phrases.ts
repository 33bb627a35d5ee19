import type { PlayedMatch } from "../../../module/rules/matches/play";
import type { Pair } from "../../../module/rules/team";

export type Cast = Pick<PlayedMatch, "teams" | "players">;

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

export const scoreLine = (score: Pair<number>): string => score.join("–");

/** A line of its own after a gap. */
export const heading = (text: string): string[] => ["", text];

/** A line of play under a heading, or under another line. */
export const indented = (depth: number, text: string): string[] => ["  ".repeat(depth) + text];
