import * as v from "valibot";
import { findToken, mayActFor } from "../../../foundry/tokens";
import { readCreature } from "../../../hosts/creature";
import { command, type CommandResult, type Commands, type NewStep } from "../../../referee/command";
import { Refusal } from "../../../rules/refusal";
import { TeamSchema } from "../../../rules/team";
import { MoveSchema, OFFENCES, SlotSchema, StandingSchema, type Slot } from "../../../rules/vines/choices";
import { bettingOpen, buildOf } from "../../../rules/vines/open";
import { awaited } from "../../../rules/vines/options";
import { reactionAhead, UNTILS } from "../../../rules/vines/play";
import { playerAt } from "../../../rules/vines/players";
import { BoostSchema } from "../../../rules/vines/pools";
import { PointSchema } from "../../../rules/vines/space";
import { TACTICS, type Player } from "../../../rules/vines/state";
import { isAutomatic, isSummary } from "./report";
import { readSecrets } from "./secrets";
import type { VinesAction, VinesInput, VinesState } from "./state";

export const playsIn = ({ match }: VinesState, user: User): boolean =>
  match.players.some(({ id }) => mayActFor(user, id));

/** Someone in a coma will not be back, and still has it if his token is cleared away. */
export const needsToken = ({ barred }: Player): boolean => barred !== "left" && barred !== "coma";

const goneFrom = ({ match }: VinesState): Slot[] =>
  match.players.filter((player) => needsToken(player) && !findToken(player.id)).map(({ slot }) => slot);

/** Only while play is stopped, so that no chance changes between being shown and being rolled. */
function changedSheets({ match }: VinesState): VinesInput["builds"] {
  if (match.phase === "play") return [];
  return match.players.flatMap((player): NonNullable<VinesInput["builds"]> => {
    const actor = findToken(player.id)?.actor;
    const build = actor && buildOf(readCreature(actor).vines, player.role);
    return build && JSON.stringify({ ...player, ...build }) !== JSON.stringify(player) ? [[player.slot, build]] : [];
  });
}

const begin = (table: VinesState, deed: VinesAction): NewStep<VinesInput> => ({
  input: { deed, gone: goneFrom(table), builds: changedSheets(table) },
  automatic: isAutomatic(deed),
  summary: isSummary(deed),
});

export const syncSheets = (table: VinesState): NewStep<VinesInput> | undefined =>
  changedSheets(table)?.length ? begin(table, { type: "remove", player: null }) : undefined;

const step = (table: VinesState, deed: VinesAction): CommandResult<VinesInput> => ({ step: begin(table, deed) });

/**
 * Tokens move only when a step ends. So a move that someone must react to gets a step of its own, with real dice, and
 * he sees everyone where they are when he is asked.
 */
function towardsPerson(table: VinesState): NewStep<VinesInput> {
  const alone = awaited(table.match) !== null || reactionAhead(table.match, readSecrets(table));
  return begin(table, { type: "playOn", until: alone ? "move" : "person", onward: true });
}

/** After a person's move, and once "play on" has been pressed, play goes on until someone must choose. */
function goesOn(table: VinesState, { deed }: VinesInput): boolean {
  const { match } = table;
  const byPerson = deed.type === "move" && playerAt(match, deed.player).standing.control !== "coach";
  const onward = byPerson || (deed.type === "playOn" && deed.onward);
  return onward && match.phase === "play" && !table.whistled && !awaited(match);
}

export const next = { follows: goesOn, begin: towardsPerson };

function requireOwner(sender: User, player: Player): void {
  if (!mayActFor(sender, player.id)) throw new Refusal("notYours");
}

const WithStunt = v.object({ stunt: v.number() });

/** V8: the GM awards stunts. `given` is a boost, or a move or an answer that carries one. */
export function checkStunt({ match }: VinesState, user: User, who: string, given: unknown): void {
  const boost = v.is(v.object({ boost: WithStunt }), given) ? given.boost : given;
  const awarded = match.players.find(({ id }) => id === who)?.stunt ?? 0;
  if (!user.isGM && v.is(WithStunt, boost) && boost.stunt > awarded) throw new Refusal("vinesStuntNotAwarded");
}

const player = SlotSchema;
const GM_STEP = { gmOnly: true, inTurn: true };

export const StandingChange = v.partial(
  v.object({ ...StandingSchema.entries, answers: v.partial(StandingSchema.entries.answers) }),
);

export const commands = {
  move: command(v.object({ player, move: MoveSchema }), { inTurn: true }, (order, table: VinesState, { sender }) => {
    const mover = playerAt(table.match, order.player);
    requireOwner(sender, mover);
    checkStunt(table, sender, mover.id, order.move);
    return step(table, { type: "move", ...order });
  }),

  playOn: command(
    v.nullish(v.object({ until: v.optional(v.picklist(UNTILS), "person") }), {}),
    { inTurn: true },
    ({ until }, table: VinesState, { sender }) => {
      if (!playsIn(table, sender)) throw new Refusal("vinesNotPlaying");
      // A half's first tip-off closes the betting, so it is the GM's to give.
      if ((until !== "person" || bettingOpen(table.match)) && !sender.isGM) throw new Refusal("gmOnly");
      const mover = awaited(table.match);
      if (mover && !mayActFor(sender, mover.id)) throw new Refusal("vinesAwaited", { name: mover.name });
      return until === "person"
        ? { step: towardsPerson(table) }
        : step(table, { type: "playOn", until, onward: false });
    },
  ),

  standing: command(v.object({ player, standing: StandingChange }), {}, (change, { match }: VinesState, { sender }) => {
    const own = playerAt(match, change.player);
    requireOwner(sender, own);
    const answers = { ...own.standing.answers, ...change.standing.answers };
    own.standing = { ...own.standing, ...change.standing, answers };
    return undefined;
  }),

  /** A waiting step is replayed from its start, so `spent` says how many awarded dice it has used already. */
  stunt: command(
    v.object({
      player,
      stunt: BoostSchema.entries.stunt,
      spent: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0),
    }),
    { gmOnly: true },
    ({ player, stunt, spent }, { match }: VinesState) => void (playerAt(match, player).stunt = spent + stunt),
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

  call: command(v.object({ player, offence: v.picklist(OFFENCES) }), GM_STEP, (call, table: VinesState) =>
    step(table, { type: "call", ...call }),
  ),

  place: command(v.object({ player, to: PointSchema }), { gmOnly: true }, (place, table: VinesState) =>
    step(table, { type: "place", ...place }),
  ),

  /** Ejects a player. With none named, it only takes out those whose tokens are gone. */
  remove: command(
    v.nullish(v.object({ player: v.optional(v.nullable(player), null) }), {}),
    { gmOnly: true, interrupts: true },
    ({ player }, table: VinesState) => {
      const ejects = player !== null && !playerAt(table.match, player).barred;
      return ejects || goneFrom(table).length > 0 ? step(table, { type: "remove", player }) : undefined;
    },
  ),
} satisfies Commands<VinesState, VinesInput>;
