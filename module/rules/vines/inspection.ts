import * as v from "valibot";
import { dice } from "../dice/formula";
import { seededRoller } from "../dice/seeded";
import { choose, roll, type Rule } from "../steps/ask";
import { simulate } from "../steps/simulate";
import { parseInput, rollPlain, type Play } from "./asking";
import { SlotSchema, type Slot } from "./choices";
import { REFEREE_DICE } from "./fouls";
import { bar } from "./harm";
import { playerAt } from "./players";
import { succeeds } from "./pools";
import { REFEREE } from "./quick";

const SEED = dice(3, 100);

/** V27 */
export function* search({ match, secrets }: Play): Rule<Slot[]> {
  const caught = new Set<Slot>();
  for (const { player: id, pieces, bribed } of secrets.contraband) {
    const player = match.players.find((candidate) => candidate.id === id && !candidate.barred);
    for (let piece = 0; player && piece < pieces; piece++) {
      if (succeeds(yield* rollPlain(REFEREE, "search", REFEREE_DICE), bribed ? 4 : 2)) caught.add(player.slot);
    }
  }
  return [...caught];
}

/**
 * The dice on a card would give away how much contraband there is. So every inspection rolls the same three dice, these seed
 * the referee's search out of sight, and only the names of those caught are kept.
 */
export function* inspect(play: Play): Rule {
  const { faces } = yield roll(REFEREE, "inspection", SEED);
  const seed = faces.reduce((number, face) => number * 100 + face, 0);
  const { value: caught } = yield* choose({
    who: REFEREE,
    purpose: "caught",
    waits: false,
    coach: () => simulate(search(play), seededRoller(seed)),
    check: (value) => parseInput(v.array(SlotSchema), value, "notAnOption"),
  });
  play.events.push({ type: "inspection", caught });
  for (const slot of caught) bar(play, playerAt(play.match, slot), "ejected");
}
