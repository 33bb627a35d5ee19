import { expect, onTestFailed } from "vitest";
import { AS_SHIPPED, openTable, type Tab, type UserKey } from "../support/table";
import { areasAreDrawn } from "./checks/areas";
import { buttonsWork } from "./checks/buttons";
import { choicesAreAskedAgain } from "./checks/choices";
import { editsKeepDice } from "./checks/edits";
import { cardsTellTheTruth } from "./checks/figures";
import { undoRestores } from "./checks/undo";
import { nobodyIsStuck } from "./checks/waiting";
import { Chance, Urges, weigh, type Liking } from "./choosing";
import { GAMES } from "./games";
import { closeHud } from "./gestures";
import type { Moment, Press } from "./press";
import { click, fillIn } from "./pressing";
import { readScreen } from "./screen";
import { readWorld } from "./world";

const CHECKS = {
  editsKeepDice,
  choicesAreAskedAgain,
  undoRestores,
  cardsTellTheTruth,
  areasAreDrawn,
  buttonsWork,
  nobodyIsStuck,
};
/** How many presses go to ending the match, so that bets are paid and wounds are written. */
const ENDING = 5;
/** How many presses are made on a match that is over. */
const AFTERMATH = 4;
/** A session that has not yet met all that it must goes on, up to this many times its length. */
const PATIENCE = 5;

export const SYSTEMS = ["dcc", "dnd5e", "exaltedthird"] as const;

export interface Session {
  game: keyof typeof GAMES;
  /** DCC unless another is named. */
  system?: (typeof SYSTEMS)[number];
  seed: number;
  presses: number;
  canvas: boolean;
  /** What the checks must have had to compare, such as "edit". Without that a session could pass by doing nothing. */
  mustTry?: string[];
  /** Buttons that are never pressed. */
  avoid?: RegExp;
}

type Tabs = Record<string, Tab>;
type Done = Pick<Press, "user" | "label" | "offer">;

/** A check remembers what it has seen of one match. */
const newChecks = () => Object.entries(CHECKS).map(([name, make]) => ({ name, check: make() }));

/** The table before a rematch, as the start of the new match: the steps and takings of the old one are not its own. */
const asOpening = ({ world, screens }: Moment): Moment => ({
  screens,
  world: { ...world, match: { ...world.match, stepCount: 0, steps: [], question: null, report: null } },
});

async function look(tabs: Tabs): Promise<Moment> {
  await tabs.gm.table.idle();
  const world = await tabs.gm.evaluate(readWorld);
  const cardIds = world.match.steps.map(({ id }) => id);
  const screens = {};
  for (const [user, tab] of Object.entries(tabs)) screens[user] = await tab.evaluate(readScreen, cardIds);
  return { world, screens };
}

/** Has someone press something. Whoever has a window or the HUD open goes on with that. Null if nobody can. */
async function act(
  tabs: Tabs,
  { screens, world }: Moment,
  session: Session,
  chance: Chance,
  urges: Liking,
): Promise<Done | null> {
  const { liking, gestures } = GAMES[session.game];
  const avoided: Liking = session.avoid ? [[session.avoid, 0]] : [];
  const busy = Object.keys(tabs).find((user) => screens[user].front);
  let options = ((busy ? [busy] : Object.keys(tabs)) as UserKey[]).flatMap((user) => {
    const possible = gestures
      .filter(({ gmOnly, needsCanvas }) => (user === "gm" || !gmOnly) && (session.canvas || !needsCanvas))
      // Most of the HUD is refused while a question is open.
      .map(({ make, weight }) => ({ make, weight: world.match.question ? weight / 5 : weight }));
    const inHud = screens[user].front?.title === "the HUD" ? [{ make: closeHud, weight: 3 }] : [];
    return [...weigh(screens[user], [...avoided, ...liking, ...urges]), ...(busy ? inHud : possible)].map((option) => ({
      user,
      ...option,
    }));
  });
  for (let chosen; (chosen = chance.weighted(options)); options = options.filter((option) => option !== chosen)) {
    const { user, offer, make } = chosen;
    if (make) return { user, label: await make(tabs[user], chance) };
    if (await click(tabs[user], offer)) return { user, offer, label: `presses “${offer.label}”` };
  }
  return null;
}

/** Plays one match by chance, and checks the table after every press. A failure lists all that was pressed. */
export async function play(session: Session): Promise<void> {
  const { game, seed, presses, canvas, system = "dcc", mustTry = [] } = session;
  const { scene } = GAMES[game];
  const version = seed % 2 ? 14 : 13;
  const table = await openTable({ ...AS_SHIPPED, scene, system, seed, canvas, version, reducedMotion: "reduce" });
  const tabs = { gm: await table.join(), player1: await table.join("player1") };
  await GAMES[game].start(tabs.gm, canvas, seed);

  const [chance, urges] = [new Chance(seed), new Urges()];
  let checks = newChecks();
  const log = [JSON.stringify(session)];
  onTestFailed(() => console.log(log.join("\n")));
  const tried = new Set<string>();
  const untried = () => mustTry.filter((what) => !tried.has(what));
  let before = await look(tabs);
  let [filledIn, ending, aftermath] = [false, 0, 0];

  for (let count = 0; count < presses * PATIENCE && ending < ENDING && aftermath < AFTERMATH; count++) {
    const isDone = untried().length === 0;
    if (isDone && count >= presses - ENDING) ending++;
    if (isDone && before.world.match.isOver) aftermath++;
    const done = await act(tabs, before, session, chance, urges.liking({ isEnding: ending > 0, untried: untried() }));
    if (!done) break;
    log.push(`${done.user} ${done.label}`);
    const press = { ...done, filledIn, before, after: await look(tabs) };
    if (press.after.world.match.id !== before.world.match.id) {
      [checks, press.before] = [newChecks(), asOpening(before)];
      tried.add("rematch");
    }
    const { notices, front } = press.after.screens[done.user];
    log.push(...notices.map((notice) => `  is told: ${notice}`));
    const faults = checks.flatMap(({ name, check }) =>
      check(press, (what) => tried.add(what)).map((fault) => `${name}: ${fault}`),
    );
    log.push(...faults);
    if (faults.length > 0) expect.fail(faults.join("\n"));
    urges.follow(press);

    filledIn &&= front?.title === before.screens[done.user].front?.title;
    before = press.after;
    // One form in three is applied as it opens.
    if (!front?.fields.length || (front.isForm && chance.oneIn(3))) continue;
    const entered = await fillIn(tabs[done.user], before.screens[done.user], chance);
    if (!entered) continue;
    log.push(`${done.user} enters ${entered}`);
    [before, filledIn] = [await look(tabs), true];
  }
  expect(untried(), "what the checks never had to compare").toEqual([]);
}
