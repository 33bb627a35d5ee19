import { seededRoller } from "../../../module/rules/dice/seeded";
import { playVines } from "../../../module/rules/seasons/vines";
import { generatePlayers, type Roster } from "../../../module/rules/vines/teams";
import { cpuMs, type Suite } from "../measure";

export default {
  title: "Seasons, by CPU time",
  async *run(seed) {
    const roller = seededRoller(seed);
    const team = (index: number): Roster => ({
      name: `${index}`,
      players: generatePlayers(3, seed + index, `${index}`),
    });
    const value = await cpuMs(() => {
      for (let fixture = 0; fixture < 8; fixture++) playVines([team(2 * fixture), team(2 * fixture + 1)], [], roller);
    });
    yield { what: "a round of eight full Vines matches", value, unit: "ms", budget: { atMost: 1000 } };
  },
} satisfies Suite;
