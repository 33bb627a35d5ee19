import { findActor, findToken } from "../../../foundry/tokens";
import { matchStore } from "../../../referee";
import { openCommand } from "../../../referee/command";
import type { Effect } from "../../../referee/effects";
import type { Game, Played } from "../../../referee/game";
import { isLive, isOf } from "../../../referee/match";
import { Refusal } from "../../../rules/refusal";
import type { Rule } from "../../../rules/steps/ask";
import { TEAMS } from "../../../rules/team";
import type { VinesEvent } from "../../../rules/vines/events";
import { callFoul, isWhistle, placePlayer, playMove, playOn, removePlayers } from "../../../rules/vines/play";
import { playerAt } from "../../../rules/vines/players";
import { BOOST_LIMITS } from "../../../rules/vines/pools";
import { recordOf } from "./boxScore";
import { checkStunt, commands, needsToken, next, syncSheets } from "./commands";
import { FixtureSchema, openTable } from "./opening";
import { report } from "./report";
import { readSecrets } from "./secrets";
import { VinesStateSchema, type VinesInput, type VinesReport, type VinesState, type VinesMatch } from "./state";
import { clearAway, moveTokens } from "./tokens";

function* playDeed(table: VinesState, { deed, gone, builds = [] }: VinesInput, events: VinesEvent[]): Rule {
  const { match } = table;
  for (const [slot, build] of builds) Object.assign(playerAt(match, slot), build);
  if (gone.length > 0) yield* removePlayers(match, gone, "left", events);
  // A move was chosen with those players still on the pitch, and may no longer be what he wants.
  if (match.result || (gone.length > 0 && deed.type === "move")) return;
  switch (deed.type) {
    case "move":
      return yield* playMove(match, deed.player, deed.move, events, readSecrets(table));
    case "playOn":
      return yield* playOn(match, deed.until, events, readSecrets(table));
    case "call":
      return yield* callFoul(match, deed.offence, deed.player, events);
    case "place":
      return placePlayer(match, deed.player, deed.to);
    case "remove":
      if (deed.player !== null) yield* removePlayers(match, [deed.player], "ejected", events);
  }
}

/** V10, V24: wounds go on the sheets when the match ends, and so does a coma. */
const lasting = ({ match, homes }: VinesState): Effect[] =>
  match.players.flatMap(({ id, bashing, lethal, barred }) => {
    const home = homes[id] ?? id;
    return (findActor(home) === findActor(id) ? [home] : [id, home]).flatMap((who): Effect[] => [
      ...(bashing + lethal > 0 ? [{ type: "harm", who, harm: { bashing, damage: lethal } } as const] : []),
      ...(barred === "coma" ? [{ type: "unconscious", who, active: true } as const] : []),
    ]);
  });

const effects = ({ state }: Played<VinesState, VinesInput, VinesEvent>): Effect[] => [
  ...moveTokens(state.match),
  ...(state.match.result ? lasting(state) : []),
];

const liveTables = (): VinesMatch[] =>
  matchStore
    .all()
    .filter((match) => isOf(vinesGame, match))
    .filter(isLive);

function checkArenaIsFree(scene: string | null): void {
  if (liveTables().some((match) => match.scene === scene)) throw new Refusal("vinesArenaTaken");
}

export const vinesGame = {
  id: "vines",
  schema: VinesStateSchema,
  open: openCommand(FixtureSchema, (fixture, { scene }) => {
    checkArenaIsFree(scene.id);
    return openTable(fixture, scene);
  }),
  commands,
  *play(table, input, events) {
    yield* playDeed(table, input, events);
    table.whistled = events.some(isWhistle);
    input.finished = true;
  },
  effects,
  report,
  next,
  syncSheets,
  firstStepSetsUp: true,
  checkReopening: (_table, scene) => checkArenaIsFree(scene),
  checkAnswer: checkStunt,
  // A player whose token is deleted leaves the match, and drops the cordon if he has it.
  deletedTokens: {
    watched: ({ match }) => match.players.filter(needsToken).map(({ id }) => id),
    command: "remove",
  },
  abandon: (table) => [...lasting(table), ...clearAway(table.match.players.map(({ id }) => findToken(id)))],
  record: ({ match }) => recordOf(match),
  keepOnUndo({ match }, current) {
    for (const player of match.players) {
      player.standing = playerAt(current.match, player.slot).standing;
      // Stunts awarded during a step add up at its start, and must not last for two rolls once it is undone.
      if (player.stunt) player.stunt = Math.min(BOOST_LIMITS.stunt, player.stunt);
    }
    for (const team of TEAMS) match.teams[team].tactic = current.match.teams[team].tactic;
    match.options = current.match.options;
  },
} satisfies Game<VinesState, VinesInput, VinesEvent, VinesReport>;
