import { createRequire } from "node:module";
import type { Game } from "boardgame.io";
import { seededRoller } from "../../module/rules/dice/seeded";
import { readMatch } from "../../module/rules/matches/read";
import { copyCircle, type Circle } from "../../module/rules/scorpion/circle";
import { play, playOut } from "../../module/rules/scorpion/play";
import { NO_EVENTS, simulate } from "../../module/rules/steps/simulate";

// boardgame.io's entry points are folders, which only `require` resolves.
const { CreateGameReducer, InitializeGame, ProcessGameConfig }: typeof import("boardgame.io/internal") = createRequire(
  import.meta.url,
)("boardgame.io/internal");

/**
 * Our own rules as a boardgame.io game, set up to be as quick as it can: one move for a whole charge, no undo, and its
 * bare reducer in place of a client, as its own bots use. Returns a function that plays one match.
 */
function throughBoardgame(start: Circle): () => Circle {
  const definition: Game<Circle> = {
    setup: () => copyCircle(start),
    moves: { charge: ({ G, random }) => simulate(play(G, "charge", NO_EVENTS), (sides) => random.Die(sides)) },
    endIf: ({ G }) => G.phase !== "playing",
    disableUndo: true,
  };
  const game = ProcessGameConfig(definition);
  const reducer = CreateGameReducer({ game });
  return () => {
    let state = InitializeGame({ game, numPlayers: 1 });
    while (!state.ctx.gameover) {
      state = reducer(state, { type: "MAKE_MOVE", payload: { type: "charge", args: [], playerID: "0" } });
    }
    return state.G;
  };
}

/** Two ways to play a match file's circle to its end. */
export function driversFor(file: object, seed: number): Record<"simulator" | "boardgame", () => Circle> {
  const match = readMatch(file);
  if (match.game !== "scorpion") throw new Error("Only the circle is compared");
  const roller = seededRoller(seed);
  const simulator = (): Circle => {
    const circle = copyCircle(match.state);
    simulate(playOut(circle, NO_EVENTS), roller);
    return circle;
  };
  return { simulator, boardgame: throughBoardgame(match.state) };
}
