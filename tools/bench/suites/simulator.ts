import { seededRoller } from "../../../module/rules/dice/seeded";
import { readMatch } from "../../../module/rules/matches/read";
import { copyCircle, type Circle } from "../../../module/rules/scorpion/circle";
import { playOut } from "../../../module/rules/scorpion/play";
import { simulate } from "../../../module/rules/steps/simulate";
import { throughBoardgame } from "../boardgame";
import { scorpionFile } from "../matches";
import { perSecond, type Suite } from "../measure";

/** Both drivers must play the same game, or their speeds say nothing. */
function checkAlike(...drivers: (() => Circle)[]): void {
  const [ours = 0, theirs = 0] = drivers.map(
    (playOne) => Array.from({ length: 1000 }, playOne).reduce((rounds, { round }) => rounds + round, 0) / 1000,
  );
  if (Math.abs(ours / theirs - 1) > 0.1) throw new Error(`Matches took ${ours} rounds here, and ${theirs} in the peer`);
}

export default {
  title: "Six-a-side scorpion matches, by CPU time",
  async *run(seed) {
    const match = readMatch(scorpionFile(seed));
    if (match.game !== "scorpion") return;
    const roller = seededRoller(seed);
    const playOne = (): Circle => {
      const circle = copyCircle(match.state);
      simulate(playOut(circle, []), roller);
      return circle;
    };
    const ours = await perSecond(5000, playOne);
    yield { what: "our simulator", value: ours, unit: "a second" };

    const peer = throughBoardgame(match.state);
    const theirs = await perSecond(100, peer);
    checkAlike(playOne, peer);
    yield { what: "the same rules through boardgame.io", value: theirs, unit: "a second" };
    yield { what: "ratio", value: ours / theirs, unit: "times", budget: { atLeast: 30 } };
  },
} satisfies Suite;
