import { escapeEnrichers } from "../../../foundry/i18n";
import { findToken } from "../../../foundry/tokens";
import { matchStore } from "../../../referee";
import { openCommand } from "../../../referee/command";
import type { Effect } from "../../../referee/effects";
import type { Game, Played } from "../../../referee/game";
import { isLive, isOf } from "../../../referee/match";
import { Refusal } from "../../../rules/refusal";
import { choose, type Rule } from "../../../rules/steps/ask";
import { TEAMS } from "../../../rules/team";
import { parseInput } from "../../../rules/vines/asking";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import { substitute } from "../../../rules/vines/bench";
import { MoveSchema, NO_SECRETS, type Move } from "../../../rules/vines/choices";
import type { VinesEvent } from "../../../rules/vines/events";
import {
  applyStatuses,
  callFoul,
  isCalledFoul,
  placePlayer,
  playLeapCharm,
  playMove,
  playOn,
  removePlayers,
} from "../../../rules/vines/play";
import { everyone, playerAt } from "../../../rules/vines/players";
import { BOOST_LIMITS } from "../../../rules/vines/pools";
import { boxScore } from "./boxScore";
import { commands, needsToken, next, syncSheets } from "./commands";
import { lineUpTeams, MatchTermsSchema } from "./opening";
import { isAutomatic, report } from "./report";
import { handOver, noteFallen } from "./sheets";
import { checkAnswer, dropLapsedRequests, dropRequest, spendingEffects } from "./spending";
import {
  VinesStateSchema,
  type StoredVinesMatch,
  type VinesAction,
  type VinesInput,
  type VinesReport,
  type VinesState,
} from "./state";
import { removeMadeTokens, moveTokens } from "./tokens";
import { harmEffects } from "./wounds";

const SHEET_FIELDS = [
  "pools",
  "strength",
  "stamina",
  "healthLevels",
  "soak",
  "immune",
  "charmRank",
  "charms",
  "motes",
  "willpower",
  "standing",
];

/** The move that began a step is stored as an answer too, so that the GM can change it as they can any other choice. */
function* ownMove(who: string, sent: Move): Rule<Move> {
  const check = (given: unknown): Move => parseInput(MoveSchema, given, "notAnOption");
  return (yield* choose({ who, purpose: "ownMove", waits: false, coach: () => sent, check })).value;
}

function* playAction(state: VinesState, input: VinesInput, events: VinesEvent[]): Rule {
  const { deed: action, gone, builds = [], statuses = [], owners = [], secrets = state.secrets } = input;
  const { match } = state;
  const awaited = awaitedPlayer(match);
  Object.assign(state.homes, input.homes);
  for (const [slot, build] of builds) Object.assign(playerAt(match, slot), build);
  for (const [slot, isPerson] of owners) handOver(playerAt(match, slot), isPerson);
  if (statuses.length > 0) yield* applyStatuses(match, statuses, events, secrets);
  if (gone.length > 0 && !match.result) yield* removePlayers(match, gone, "left", events, secrets);
  // The move was chosen with other players on the pitch, and may no longer be what the user wants.
  if (match.result || (gone.length + statuses.length > 0 && action.type === "move")) return;
  // The turn has passed to a person, whose move the coach was not asked to make.
  if (action.type === "playOn" && action.onward && ![awaited, null].includes(awaitedPlayer(match))) return;
  switch (action.type) {
    case "move": {
      const move = yield* ownMove(playerAt(match, action.player).id, action.move);
      if (move.type === "endTurn" && action.move.type !== "endTurn")
        events.push({ type: "endTurn", player: action.player });
      return yield* playMove(match, action.player, move, events, secrets);
    }
    case "leapCharm":
      return playLeapCharm(match, action.player, action.charm, events);
    case "playOn":
      return yield* playOn(match, action.until, events, secrets);
    case "substitute":
      dropRequest(state, action.player);
      return substitute(match, action.player, action.on, events);
    case "editPlayer":
      return void Object.assign(playerAt(match, action.player), action.numbers, { name: action.name });
    case "call":
      return yield* callFoul(match, action.offence, action.player, events, secrets);
    case "place":
      return placePlayer(match, action.player, action.to);
    case "remove":
      if (action.player !== null) yield* removePlayers(match, [action.player], "ejected", events, secrets);
  }
}

const renaming = ({ match }: VinesState, action: VinesAction): Effect[] =>
  action.type === "editPlayer"
    ? [{ type: "set", who: playerAt(match, action.player).id, on: "token", values: { name: action.name } }]
    : [];

const effects = ({ before, state, input }: Played<VinesState, VinesInput, VinesEvent>): Effect[] => [
  ...moveTokens(state.match),
  ...renaming(state, input.deed),
  ...spendingEffects(before, state),
  ...(state.match.result ? harmEffects(state) : []),
];

const storedMatches = (): StoredVinesMatch[] => matchStore.all().filter((match) => isOf(vinesGame, match));

export const matchesInPlay = (): StoredVinesMatch[] => storedMatches().filter(isLive);

function checkArenaIsFree(scene: string | null): void {
  if (matchesInPlay().some((match) => match.scene === scene)) throw new Refusal("vinesArenaTaken");
}

export const vinesGame = {
  id: "vines",
  schema: VinesStateSchema,
  open: openCommand(MatchTermsSchema, (fixture, { scene }) => {
    checkArenaIsFree(scene.id);
    const played = storedMatches().flatMap(({ state }) => everyone(state.match).map(({ id }) => id));
    return lineUpTeams(fixture, scene, new Set(played));
  }),
  commands,
  *play(state, input, events) {
    yield* playAction(state, input, events);
    // Highlights run on past a foul. A GM who wants a say in each has the option to be asked.
    const runsOn = isAutomatic(input.deed) || (state.match.options.mode === "highlights" && input.deed.type !== "call");
    state.whistled = !runsOn && events.some(isCalledFoul);
    dropLapsedRequests(state, events);
    input.finished = true;
  },
  effects,
  report,
  conceal: { state: (state, user) => (user.isGM ? state : { ...state, secrets: NO_SECRETS }) },
  waitingFor: ({ match }) => awaitedPlayer(match)?.id,
  next,
  syncSheets,
  sheetFields: () => SHEET_FIELDS,
  reviseInput: noteFallen,
  placeTokens: ({ match }) => moveTokens(match),
  firstStepSetsUp: true,
  checkReopening: (_state, scene) => checkArenaIsFree(scene),
  checkAnswer,
  // A player whose token is deleted leaves the match, and drops the cordon if they hold it.
  deletedTokens: {
    watched: ({ match }) => match.players.filter(needsToken).map(({ id }) => id),
    command: "remove",
  },
  abandon: (state) => [
    ...harmEffects(state),
    ...removeMadeTokens(
      everyone(state.match).map(({ id }) => findToken(id)),
      () => true,
    ),
  ],
  result: ({ match: { teams, score, result } }) => ({
    teams: [teams[0].name, teams[1].name],
    score,
    winner: result?.winner ?? null,
  }),
  record: ({ match }) => ({ template: "vines/box-score", data: boxScore(match, everyone(match), escapeEnrichers) }),
  keepOnUndo(restored, current) {
    const { match } = restored;
    restored.secrets = current.secrets;
    for (const player of everyone(match)) {
      const { standing, isPerson } = everyone(current.match).find(({ id }) => id === player.id) ?? player;
      Object.assign(player, { standing, isPerson });
      // Stunts awarded during a step add up at its start, and must not last for two rolls once it is undone.
      if (player.stunt) player.stunt = Math.min(BOOST_LIMITS.stunt, player.stunt);
    }
    for (const team of TEAMS) match.teams[team].tactic = current.match.teams[team].tactic;
    match.options = current.match.options;
  },
} satisfies Game<VinesState, VinesInput, VinesEvent, VinesReport>;
