import { diceLanded, has3dDice } from "../foundry/dice3d";
import { attempt } from "../foundry/words";
import { keepRecord, sendCards } from "./cards";
import { commit } from "./commit";
import { deliver, pendingActors } from "./deliver";
import { gameOf, latestStep, plain, type Match } from "./match";
import { enqueue } from "./queue";
import { checkSeat, isReferee } from "./seat";
import { beginStep, redoStep, type Draft } from "./steps";
import { allMatches, loadMatch, restoreOverwritten } from "./store";

/** A game that chained steps for ever would hold the queue. */
const LONGEST_CHAIN = 50;
/** The pauses before each further try at what could not be written. */
const RETRY_MS = [2000, 10_000, 60_000];

interface Manner {
  /** Stops at a step whose 3D dice have just been thrown, and goes on when they land. */
  patient?: boolean;
  /** Thrown for a step that is to be played again. */
  rolls?: Roll[];
}

/** Does all that a match's last write left to do: its card, its effects, and the steps that follow by themselves. */
export async function settle(stored: Match, { patient, rolls }: Manner = {}): Promise<Match> {
  let match = stored;
  for (let chained = 1; ; chained++) {
    checkSeat();
    const step = patient && match.rolled && has3dDice() ? latestStep(match) : undefined;
    // Sheets and tokens must not give the result away while the dice tumble.
    if (step) void diceLanded(step.id).then(() => settleLater(match));
    await sendCards().catch((error: unknown) => reportAndRetry(match, error));
    if (step) return match;

    await deliver(match);
    await attempt(() => keepRecord(match));
    const draft = await sequelOf(match, rolls);
    if (!draft) return match;
    match = await commit(chained < LONGEST_CHAIN ? draft : { ...draft, sequel: undefined });
  }
}

/** A step that cannot be played is reported and given up, or it would stand in the way of every command. */
async function sequelOf(match: Match, rolls?: Roll[]): Promise<Draft | undefined> {
  const { sequel } = match;
  if (!sequel) return undefined;
  let draft: Draft = { match };
  await attempt(async () => {
    if (sequel.type === "redo") return void (draft = { ...(await redoStep(match, sequel)), rolls: rolls ?? [] });
    const [scene, { next }] = [game.scenes.get(match.scene ?? ""), gameOf(match)];
    if (scene && next) draft = await beginStep(match, next.begin(plain(match.state), scene), sequel.audience);
  });
  return draft;
}

/** As `settle`, once a command has happened: a failure now is no reason to tell its sender that it has not. */
export async function carryOn(match: Match, rolls?: Roll[]): Promise<void> {
  await settle(match, { patient: true, rolls }).catch((error: unknown) => reportAndRetry(match, error));
}

/** By match, how often in a row this tab has failed to settle it. */
const failures = new Map<string, number>();

async function reportAndRetry({ id }: Match, error: unknown): Promise<void> {
  if (!isReferee()) return;
  const count = failures.get(id) ?? 0;
  failures.set(id, count + 1);
  if (count === 0) await attempt(() => Promise.reject(error));
  const pause = RETRY_MS[count];
  if (pause) setTimeout(() => settleLater({ id }), pause);
  else failures.delete(id);
}

/** Joins the queue. With a `revision`, it is dropped if the match has been written since, which has settled it. */
export function settleLater({ id, revision }: { id: string; revision?: number }): void {
  void attempt(() =>
    enqueue(async () => {
      if (!isReferee() || !game.journal.has(id)) return;
      await restoreOverwritten();
      const [match, failed] = [loadMatch(id), failures.get(id)];
      if (revision !== undefined && revision !== match.revision) return;
      await carryOn({ ...match, rolled: false });
      if (failures.get(id) === failed) failures.delete(id);
    }),
  );
}

/** A sheet that another match has yet to write to would be read wrongly, so that one goes first. */
export async function settleNeighbours(id: string | undefined, scene: Scene | undefined): Promise<void> {
  for (const other of allMatches()) {
    const actors = other.id === id ? [] : pendingActors(other);
    const isShared = actors.length > 0 && scene?.tokens.some(({ actor }) => actor !== null && actors.includes(actor));
    if (isShared) await deliver(other).catch(() => undefined);
  }
}
