import * as v from "valibot";
import { moving, refusalFor, requireAllowed, type Intent } from "../../../foundry/permissions";
import { findToken, mayActFor } from "../../../foundry/tokens";
import { command, requireOwner, type CommandResult, type Commands, type NewStep } from "../../../referee/command";
import { jsonCopy } from "../../../referee/match";
import { VINES_POOLS } from "../../../rules/creature";
import { LIMITS } from "../../../rules/limits";
import { Refusal, required } from "../../../rules/refusal";
import { TeamSchema } from "../../../rules/team";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import { needsSubstitute } from "../../../rules/vines/bench";
import {
  MoveSchema,
  SecretsSchema,
  SlotSchema,
  StandingOrdersSchema,
  type Move,
  type Slot,
} from "../../../rules/vines/choices";
import { OFFENCES } from "../../../rules/vines/offences";
import { bettingOpen, soakOf } from "../../../rules/vines/open";
import { reactionAhead, UNTILS } from "../../../rules/vines/play";
import { playerAt } from "../../../rules/vines/players";
import { ArenaPointSchema } from "../../../rules/vines/space";
import { TACTICS, type Player } from "../../../rules/vines/state";
import { fromKeys, MOST_DOTS } from "../../../rules/vines/teams";
import { isAutomatic, isSummary } from "./report";
import { changedOwners, changedSheets, changedStatuses } from "./sheets";
import { checkBoost, spendingCommands, withReserves } from "./spending";
import type { VinesAction, VinesInput, VinesState } from "./state";
import { changedHomes } from "./wounds";

export const playingOn = ({ match }: VinesState): Intent => ({ as: match.players.map(({ id }) => id), movesNow: true });

export const playsInMatch = (state: VinesState, user: User): boolean => !refusalFor(user, { as: playingOn(state).as });

/** After any move the coach plays on, which moves tokens. With no `move` the coach chooses one, and may leap. */
export const playing = ({ id }: Player, move: Move["type"] = "leap"): Intent => ({
  ...moving(id),
  steers: move === "leap" ? [id] : [],
});

/** A call can be waved off only while its card is the latest, so after a foul it is the GM who restarts play. */
export const awaitsReferee = ({ whistled, match }: VinesState, user: User): boolean =>
  whistled && !match.result && !user.isGM;

/** A player in a coma will not return, so deleting their token must not change the coma to "left". */
export const needsToken = ({ barred }: Player): boolean => barred !== "left" && barred !== "coma";

const deletedPlayers = ({ match }: VinesState): Slot[] =>
  match.players.filter((player) => needsToken(player) && !findToken(player.id)).map(({ slot }) => slot);

const begin = (state: VinesState, action: VinesAction): NewStep<VinesInput> => ({
  input: {
    deed: action,
    gone: deletedPlayers(state),
    builds: changedSheets(state.match),
    statuses: changedStatuses(state.match),
    owners: changedOwners(state.match),
    homes: changedHomes(state),
    secrets: state.secrets,
  },
  automatic: isAutomatic(action),
  summary: isSummary(action),
});

export const syncSheets = (state: VinesState): NewStep<VinesInput> | undefined =>
  changedSheets(state.match).length + changedStatuses(state.match).length > 0
    ? begin(state, { type: "remove", player: null })
    : undefined;

const step = (state: VinesState, action: VinesAction): CommandResult<VinesInput> => ({ step: begin(state, action) });

/**
 * Begins the coach's next step. Tokens move only when a step ends, so a move that someone must react to gets a step of
 * its own, with real dice. The user who is asked then sees everyone where they really are.
 */
function nextCoachStep(state: VinesState): NewStep<VinesInput> {
  const alone = awaitedPlayer(state.match) !== null || reactionAhead(state.match, state.secrets);
  return begin(state, { type: "playOn", until: alone ? "move" : "person", onward: true });
}

/**
 * After a person's move, and once "play on" has been pressed, play goes on until someone must choose.
 * Highlights go on after a goal too, unless the GM has a gap in a team to fill.
 */
function shouldPlayOn(state: VinesState, { deed: action }: VinesInput): boolean {
  const { match } = state;
  const byPerson = action.type === "move" && playerAt(match, action.player).standing.control !== "coach";
  const onward = byPerson || (action.type === "playOn" && action.onward);
  const runsOn = match.options.mode === "highlights" && !needsSubstitute(match);
  const tipsOff = match.phase === "tipOff" && (match.linedUp ?? runsOn);
  const goesOn = match.phase === "play" || tipsOff;
  return onward && goesOn && !state.whistled && !awaitedPlayer(match);
}

export const next = { follows: shouldPlayOn, begin: nextCoachStep };

const player = SlotSchema;
const GM_STEP = { gmOnly: true, inTurn: true };

export const OrdersChangeSchema = v.partial(
  v.object({ ...StandingOrdersSchema.entries, answers: v.partial(StandingOrdersSchema.entries.answers) }),
);

const Dots = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 * MOST_DOTS));

const PlayerEditSchema = v.object({
  player,
  name: v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(LIMITS.nameLength)),
  pools: v.object(fromKeys(VINES_POOLS, () => Dots)),
  strength: Dots,
  stamina: Dots,
});

export const commands = {
  move: command(v.object({ player, move: MoveSchema }), { inTurn: true }, (order, state: VinesState, { sender }) => {
    const mover = playerAt(state.match, order.player);
    requireAllowed(sender, playing(mover, order.move.type));
    if (awaitsReferee(state, sender)) throw new Refusal("vinesWhistled");
    checkBoost(withReserves(mover, false), sender, order.move);
    return step(state, { type: "move", ...order });
  }),

  playOn: command(
    v.nullish(v.object({ until: v.optional(v.picklist(UNTILS), "person") }), {}),
    { inTurn: true },
    ({ until }, state: VinesState, { sender }) => {
      if (!playsInMatch(state, sender)) throw new Refusal("vinesNotPlaying");
      // A half's first tip-off closes the betting, so it is the GM's to give.
      if ((until !== "person" || bettingOpen(state.match)) && !sender.isGM) throw new Refusal("gmOnly");
      if (awaitsReferee(state, sender)) throw new Refusal("vinesWhistled");
      const mover = awaitedPlayer(state.match);
      if (mover && !mayActFor(sender, mover.id)) throw new Refusal("vinesAwaited", { name: mover.name });
      requireAllowed(sender, mover ? playing(mover) : playingOn(state));
      return until === "person"
        ? { step: nextCoachStep(state) }
        : step(state, { type: "playOn", until, onward: false });
    },
  ),

  coach: command(v.unknown(), { inTurn: true }, (_payload, state: VinesState, { sender }) => {
    requireAllowed(sender, playing(required(awaitedPlayer(state.match), "nothingAsked")));
    if (awaitsReferee(state, sender)) throw new Refusal("vinesWhistled");
    return { step: nextCoachStep(state) };
  }),

  /** Lets a call stand when the next move is a person's, which `playOn` would give to the coach. */
  uphold: command(v.unknown(), GM_STEP, (_payload, state: VinesState) => void (state.whistled = false)),

  standing: command(
    v.object({ player, standing: OrdersChangeSchema }),
    {},
    (change, { match }: VinesState, { sender }) => {
      const own = playerAt(match, change.player);
      requireOwner(sender, own.id);
      // A copy has no keys whose value is undefined, which would erase an order.
      const given = jsonCopy(change.standing);
      own.standing = { ...own.standing, ...given, answers: { ...own.standing.answers, ...given.answers } };
      return undefined;
    },
  ),

  ...spendingCommands,

  /** V29: pays for a longer leap, which is then made as any other. */
  leapCharm: command(
    v.object({ player, charm: v.string() }),
    { inTurn: true },
    (use, state: VinesState, { sender }) => {
      requireAllowed(sender, playing(playerAt(state.match, use.player)));
      if (awaitsReferee(state, sender)) throw new Refusal("vinesWhistled");
      return step(state, { type: "leapCharm", ...use });
    },
  ),

  tactic: command(
    v.object({ team: TeamSchema, tactic: v.picklist(TACTICS) }),
    { gmOnly: true },
    ({ team, tactic }, { match }: VinesState) => void (match.teams[team].tactic = tactic),
  ),

  askReferee: command(
    v.object({ ask: v.boolean() }),
    { gmOnly: true },
    ({ ask }, { match }: VinesState) => void (match.options.askReferee = ask),
  ),

  /** V27, V28 */
  secrets: command(SecretsSchema, { gmOnly: true }, (secrets, state: VinesState) => void (state.secrets = secrets)),

  call: command(v.object({ player, offence: v.picklist(OFFENCES) }), GM_STEP, (call, state: VinesState) => {
    const { barred, name } = playerAt(state.match, call.player);
    if (barred) throw new Refusal("vinesOutOfMatch", { name });
    return step(state, { type: "call", ...call });
  }),

  /** `on` is the UUID of a token on the bench. */
  substitute: command(v.object({ player, on: v.string() }), GM_STEP, (change, state: VinesState) => {
    const seated = state.match.bench?.find(({ id }) => id === change.on);
    if (seated && !findToken(seated.id)) throw new Refusal("vinesOutOfMatch", { name: seated.name });
    return step(state, { type: "substitute", ...change });
  }),

  /** Changes a generated player, who has no sheet. */
  editPlayer: command(PlayerEditSchema, GM_STEP, ({ player, name, ...numbers }, state: VinesState) => {
    const edited = playerAt(state.match, player);
    if (findToken(edited.id)?.actor) throw new Refusal("vinesHasSheet", { name: edited.name });
    return step(state, { type: "editPlayer", player, name, numbers: { ...numbers, soak: soakOf(numbers.stamina) } });
  }),

  place: command(v.object({ player, to: ArenaPointSchema }), { gmOnly: true }, (place, state: VinesState) =>
    step(state, { type: "place", ...place }),
  ),

  /** Ejects a player. With none named, it only takes out those whose tokens are gone. */
  remove: command(
    v.nullish(v.object({ player: v.optional(v.nullable(player), null) }), {}),
    { gmOnly: true, defers: true },
    ({ player }, state: VinesState) => {
      const ejects = player !== null && !playerAt(state.match, player).barred;
      return ejects || deletedPlayers(state).length > 0 ? step(state, { type: "remove", player }) : undefined;
    },
  ),
} satisfies Commands<VinesState, VinesInput>;
