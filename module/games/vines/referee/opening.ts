import * as v from "valibot";
import { t } from "../../../foundry/i18n";
import { findToken } from "../../../foundry/tokens";
import type { Opening } from "../../../referee/command";
import { required } from "../../../rules/refusal";
import type { Pair } from "../../../rules/team";
import { NO_SECRETS } from "../../../rules/vines/choices";
import { newFullMatch } from "../../../rules/vines/open";
import { everyone } from "../../../rules/vines/players";
import { OptionsSchema } from "../../../rules/vines/state";
import type { Entrant, Roster } from "../../../rules/vines/teams";
import { arenaOf } from "./pitch";
import { checkNobodyTwice, entrantOf, membersOf, SidesSchema, type Member, type Side } from "./sides";
import type { VinesInput, VinesState } from "./state";
import { removeMadeTokens, homeOf, spawnToken, tokenFinder } from "./tokens";

export const MatchTermsSchema = v.object({ teams: SidesSchema, options: v.optional(OptionsSchema, {}) });
type MatchTerms = v.InferOutput<typeof MatchTermsSchema>;

export const matchName = ([first, second]: Pair<{ name: string }>): string =>
  t("SWV.vinesRules.versus", { first: first.name, second: second.name });

/** Lines both teams up in the scene's arena, and makes the tokens that are missing. `played` are earlier matches' tokens. */
export function lineUpTeams(
  { teams, options }: MatchTerms,
  scene: Scene,
  played: Set<string>,
): Opening<VinesState, VinesInput> {
  const arena = required(arenaOf(scene), "vinesNoArena");
  checkNobodyTwice(teams);
  const findId = tokenFinder(scene, teams.flatMap(membersOf));
  const members = new Map<string, Member>();
  const enter = (member: Member): Entrant => {
    const id = findId(member);
    members.set(id, member);
    return entrantOf(findToken(id) ? { uuid: id, role: member.role } : member, id);
  };
  const roster = ({ name, color, players, bench }: Side): Roster => ({
    name,
    color,
    players: players.map(enter),
    bench: bench?.map(enter),
  });
  const match = newFullMatch([roster(teams[0]), roster(teams[1])], { ...options, arena });

  const spawns = everyone(match).flatMap((player) => {
    const member = members.get(player.id);
    return member && !findToken(player.id) ? spawnToken(scene, arena, player, member) : [];
  });
  const homes: VinesState["homes"] = {};
  for (const [id, member] of members) homes[id] = homeOf(id, member) ?? id;
  return {
    name: matchName(teams),
    state: { match, homes, secrets: NO_SECRETS, whistled: false },
    effects: [
      ...removeMadeTokens(
        scene.tokens.filter(({ uuid }) => !members.has(uuid)),
        (uuid) => played.has(uuid),
      ),
      ...spawns,
    ],
    step: { input: { deed: { type: "open" }, gone: [] } },
  };
}
