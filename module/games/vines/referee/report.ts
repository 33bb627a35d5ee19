import type { Played } from "../../../referee/game";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import { poolsIn, type VinesEvent } from "../../../rules/vines/events";
import { isCalledFoul } from "../../../rules/vines/play";
import { everyone } from "../../../rules/vines/players";
import { movesBefore } from "./moved";
import type { VinesAction, VinesInput, VinesReport, VinesState } from "./state";
import { lastingHarm } from "./wounds";

const LONGEST_SUMMARY = 40;

const HEADLINES = new Set<VinesEvent["type"]>(["goal", "halfTime", "suddenDeath", "quickToss", "quickAttack", "end"]);

function isHeadline(event: VinesEvent): boolean {
  if (event.type === "out") return event.rounds === null;
  return HEADLINES.has(event.type) || isCalledFoul(event);
}

function matters(event: VinesEvent): boolean {
  switch (event.type) {
    case "round":
      return false;
    case "leap":
      return event.withCordon;
    case "possession":
      return event.how !== "catch";
    case "landing":
    case "stun":
    case "sap":
      return !event.success;
    default:
      return true;
  }
}

/** Keeps all the events if they fit on a card, and otherwise only the headlines and the last few. */
function summarize(events: VinesEvent[], lastFew: number): VinesEvent[] {
  if (events.length <= LONGEST_SUMMARY) return events;
  return events.filter((event, index) => isHeadline(event) || index >= events.length - lastFew).slice(-LONGEST_SUMMARY);
}

export const isAutomatic = (action: VinesAction): boolean =>
  action.type === "playOn" && (action.until === "half" || action.until === "end");

export const isSummary = (action: VinesAction): boolean =>
  isAutomatic(action) || (action.type === "playOn" && action.until === "person");

function spentSince(before: VinesState, { match }: VinesState): VinesReport["spent"] {
  const spent = match.players.flatMap(({ id, spent: now }, player) => {
    const earlier = before.match.players.find((each) => each.id === id);
    if (!now || !earlier) return [];
    const motes = now.motes - (earlier.spent?.motes ?? 0);
    const willpower = now.willpower - (earlier.spent?.willpower ?? 0);
    return motes > 0 || willpower > 0 ? { player, motes, willpower } : [];
  });
  return spent.length > 0 ? spent : undefined;
}

function stuntsIn(events: VinesEvent[], { requests = [] }: VinesState): VinesReport["stunts"] {
  const isRolled = (player: number): boolean =>
    events.flatMap(poolsIn).some(([slot, { boost }]) => slot === player && boost?.stunt);
  const stunts = requests.flatMap(({ player, text, awarded }) => (awarded && isRolled(player) ? { player, text } : []));
  return stunts.length > 0 ? stunts : undefined;
}

export function report({
  before,
  state,
  input: { deed: action, finished },
  events,
}: Played<VinesState, VinesInput, VinesEvent>): VinesReport | null {
  const { players, teams, score, half, round, phase, result } = state.match;
  const summary = isSummary(action);
  const notable = summary ? events.filter(matters) : events;
  const listed = summary ? summarize(notable, isAutomatic(action) ? 0 : LONGEST_SUMMARY / 2) : notable;
  // A card with nothing to tell is still needed to ask a question on, or to say whose move it is.
  const handsOver = action.type === "playOn" && awaitedPlayer(state.match) !== null;
  if (finished && listed.length === 0 && action.type !== "open" && !handsOver) return null;
  return {
    deed: action.type,
    summary,
    events: listed,
    moved: summary ? movesBefore(listed, events, before.match) : undefined,
    skipped: notable.length - listed.length,
    players: (result ? everyone(state.match) : players).map(({ id, name, team, role }) => ({ id, name, team, role })),
    teams: [
      { name: teams[0].name, color: teams[0].color },
      { name: teams[1].name, color: teams[1].color },
    ],
    score,
    from: { half: before.match.half, round: before.match.round },
    half,
    round,
    phase,
    winner: result?.winner ?? null,
    spent: spentSince(before, state),
    stunts: stuntsIn(events, before),
    written: result ? lastingHarm(state).map(({ player, harm, coma }) => ({ player, harm, coma })) : undefined,
  };
}
