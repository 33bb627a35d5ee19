import * as v from "valibot";
import { readPayload } from "../../../referee/command";
import { required } from "../../../rules/refusal";
import type { Pair, Team } from "../../../rules/team";
import type { Arena, ArenaKind } from "../../../rules/vines/arena";
import type { Options } from "../../../rules/vines/state";
import { liveMatches } from "../../../ui/displayedMatches";
import { showMatch } from "../../../ui/matchWindow";
import { setUpVines } from "../apps/setUpWindow";
import { emptySide, generated, USUAL_STRENGTH, withPlayers, withSubstitutes } from "./lineUp";
import { vinesGame } from "../referee/game";
import { quickGame } from "../referee/quick";
import type { Side } from "../referee/sides";
import { savedTeam, saveTeam } from "./savedTeams";
import { openFullMatch, openQuickPlay } from "./starting";

const TeamSpecSchema = v.strictObject({
  name: v.optional(v.string()),
  color: v.optional(v.string()),
  /** The UUIDs of actors or tokens. */
  actors: v.optional(v.pipe(v.array(v.string()), v.maxLength(100)), []),
  /** The same, for substitutes. Each null is a generated one. */
  bench: v.optional(v.pipe(v.array(v.nullable(v.string())), v.maxLength(100)), []),
  /** The strength of the players who are generated to fill the remaining places. */
  strength: v.optional(v.number(), USUAL_STRENGTH),
});
export type TeamSpec = v.InferInput<typeof TeamSpecSchema>;

/** A saved team's name, a team to make, or null for one that is all generated. */
export type TeamChoice = string | TeamSpec | null;

function sideFor(team: Team, choice: TeamChoice | undefined, rival?: Side): Side {
  if (typeof choice === "string") return required(savedTeam(choice), "vinesNoSuchTeam", { name: choice });
  const { name, color, actors, bench, strength } = readPayload(TeamSpecSchema, choice ?? {});
  const usual = emptySide(team, rival ? [rival.name] : []);
  const side = generated(
    withPlayers({ name: name ?? usual.name, color: color ?? usual.color, players: [] }, actors),
    strength,
    rival,
  );
  return withSubstitutes(side, bench, strength, rival);
}

function sidesOf(teams: TeamChoice[] = []): Pair<Side> {
  const [home, away] = readPayload(v.pipe(v.array(v.custom<TeamChoice>(() => true)), v.maxLength(2)), teams);
  const first = sideFor(0, home, typeof away === "string" ? savedTeam(away) : undefined);
  return [first, sideFor(1, away, first)];
}

/** Saves a team, replacing any saved team of the same name. */
export async function saveRoster(team: TeamSpec & { name: string }): Promise<void> {
  await saveTeam(sideFor(0, team));
}

/** Resolves to the match's id. */
export async function startQuickPlay({
  teams,
  rollByRoll,
}: { teams?: TeamChoice[]; rollByRoll?: boolean } = {}): Promise<string> {
  return openQuickPlay(sidesOf(teams), rollByRoll ? "byRoll" : "atOnce");
}

export interface MatchSpec extends Partial<Options> {
  teams?: TeamChoice[];
  /** An arena that has been made already. Without one, `arena` is made. */
  scene?: Scene;
  arena?: ArenaKind | Partial<Arena>;
}

/** Lines the teams up, ready for the tip-off, and resolves to the match's id. */
export async function startMatch({ teams, scene, arena, ...options }: MatchSpec = {}): Promise<string> {
  return openFullMatch(sidesOf(teams), scene ?? arena, options);
}

/** Shows the match that is being played here, or else the set-up window with the selected tokens. */
export function openVines(): Promise<void> {
  // Quick play is on no scene, so one that has lost its card could not be reached otherwise.
  const cardless = liveMatches(quickGame).filter(({ steps }) => !game.messages.has(steps.at(-1)?.id ?? ""));
  const [playing] = [...liveMatches(vinesGame, canvas.scene?.id ?? null), ...cardless];
  return playing ? showMatch(playing.id) : setUpVines(canvas.tokens?.controlled.map(({ document }) => document));
}
