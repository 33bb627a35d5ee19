import { otherTeam } from "../../../module/rules/team";
import type { Slot } from "../../../module/rules/vines/choices";
import type { Gain, Test, VinesEvent } from "../../../module/rules/vines/events";
import type { Offence, Penalty } from "../../../module/rules/vines/offences";
import type { QuickEvent } from "../../../module/rules/vines/quick";
import type { Absence } from "../../../module/rules/vines/state";
import { counted, heading, indented, scoreLine, type Cast } from "./phrases";

const HALVES = ["First half", "Second half", "Overtime"];

const OFFENCES: Record<Offence, string> = {
  scooping: "scoops the cordon from a strap",
  strapAttack: "attacks with the strap",
  clawAttack: "attacks with the claw",
  leaving: "has left the arena",
  offSides: "is off-sides",
  knockingOut: "knocks a player out of the arena",
  goalieContact: "touches the goalie",
  bareHands: "holds the cordon in a bare hand",
  stalling: "is stalling",
};

const PENALTIES: Record<Penalty, string> = {
  restart: "Everyone goes back to the start.",
  turnover: "Turnover.",
  suspension: "That is a suspension.",
};

const ABSENCES: Record<Absence, string> = {
  tackled: "is knocked out of play",
  fallen: "must climb back",
  suspended: "is sent off",
  ejected: "is ejected",
  coma: "falls into a stupor",
  down: "cannot act",
  left: "has left the match",
  incapacitated: "is carried off",
  euphoric: "is overcome by the sap, and carried off",
};

/** The other gains are told by the event before them. */
const GAINS: Partial<Record<Gain, string>> = {
  scoop: "scoops up the cordon",
  turnover: "is given the cordon",
  restart: "restarts with the cordon",
};

const ENDS = { time: "", suddenDeath: " in sudden death", quickPlay: " by quick play", forfeit: " by forfeit" };

const rolled = ({ roll, difficulty }: Test): string =>
  roll.botch ? "(a botch)" : `(${counted(roll.successes, "success", "successes")}, needing ${difficulty})`;

const yards = (distance: number): string => counted(Math.round(distance), "yard");

function tellQuick(event: QuickEvent, { teams }: Cast): string[] {
  if (event.type === "quickEnd") return heading(`${teams[event.winner]} win.`);
  if (event.type === "quickToss") {
    const taker = event.winner === null ? "Again." : `${teams[event.winner]} take it.`;
    return indented(
      1,
      `The teams roll ${event.rolls.map(({ total }) => total).join(" and ")} for the cordon. ${taker}`,
    );
  }
  const { team, twelfths, scored } = event;
  const total = (side: 0 | 1): number => Number((twelfths[side] / 12).toFixed(2));
  const result = scored ? "Goal!" : `${teams[otherTeam(team)]} take the cordon.`;
  return indented(1, `${teams[team]} attack with ${total(team)} against ${total(otherTeam(team))}. ${result}`);
}

/** What a spectator would notice. Leaps without the cordon, and routine rolls that succeed, are left to the JSON. */
function tellPlay(event: VinesEvent, { players }: Cast): string | false {
  const nameOf = (slot: Slot | null): string => players[slot ?? -1]?.name ?? "";
  const name = "player" in event ? nameOf(event.player) : "";
  switch (event.type) {
    case "leap": {
      const { from, to } = event;
      const distance = Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z);
      return event.withCordon && `${name} leaps ${yards(distance)} with the cordon.`;
    }
    case "landing":
      return !event.success && `${name} misses the landing ${rolled(event)}.`;
    case "grab":
      return `${name} ${event.success ? "grabs a vine" : "grabs for a vine and misses"} ${rolled(event)}.`;
    case "fell":
      return `${name} falls ${yards(event.yards)}, out of the arena.`;
    case "pass":
      return `${name} passes ${yards(event.yards)} to ${nameOf(event.target)}${event.success ? "" : ", and it goes astray"} ${rolled(event)}.`;
    case "shot":
      return `${name} shoots from ${yards(event.yards)}${event.success ? "" : ", and is wide"} ${rolled(event)}.`;
    case "throwAt":
      return `${name} hurls the cordon at ${nameOf(event.target)}, and ${event.hit ? "hits" : "misses"}.`;
    case "intercept":
      return `${name} ${event.success ? "intercepts it" : "just fails to intercept"} ${rolled(event)}.`;
    case "save":
      return `${name} ${event.success ? "saves" : "is beaten"} ${rolled(event)}.`;
    case "check": {
      const meets = event.response === "carry" ? "carries on" : "tackles";
      const result = event.winner === null ? "Neither gives way." : `${nameOf(event.winner)} has the better of it.`;
      return `${name} goes in with the ${event.blow}, and ${nameOf(event.mover)} ${meets}. ${result}`;
    }
    case "damage":
      return (
        event.levels > 0 && `${name} takes ${counted(event.levels, `${event.lethal ? "lethal" : "bashing"} level`)}.`
      );
    case "stun":
      return event.rounds > 0 && `${name} is stunned for ${counted(event.rounds, "round")}.`;
    case "sap":
      return !event.success && `The sap goes to ${name}'s head (euphoria ${event.euphoria}).`;
    case "loose":
      return event.droppedBy === null ? "The cordon is loose." : `${nameOf(event.droppedBy)} drops the cordon.`;
    case "scramble":
      return event.winner === null ? "Nobody gets to it." : `${nameOf(event.winner)} comes away with it.`;
    case "possession":
      return event.how in GAINS && `${name} ${GAINS[event.how]}.`;
    case "foul":
      return `${name} ${OFFENCES[event.offence]}. ${event.penalty ? PENALTIES[event.penalty] : "Play goes on."}`;
    case "out":
      return `${name} ${ABSENCES[event.reason]}${event.rounds ? ` (${counted(event.rounds, "round")})` : ""}.`;
    case "back":
      return `${name} is back in play.`;
    default:
      return false;
  }
}

/** What happens while the clock stands still. */
function tellBreak(event: VinesEvent, cast: Cast): string[] {
  const { teams, players } = cast;
  switch (event.type) {
    case "quickToss":
    case "quickAttack":
    case "quickEnd":
      return tellQuick(event, cast);
    case "tipOff":
      if (event.winner === null) return indented(1, "The tip-off is tied, and is taken again.");
      return indented(1, `${players[event.captains[event.winner]]?.name} wins the tip-off for ${teams[event.winner]}.`);
    case "goal": {
      const scorer = event.player === null ? "" : `, by ${players[event.player]?.name}`;
      return indented(1, `Goal for ${teams[event.team]}${scorer}! It is ${scoreLine(event.score)}.`);
    }
    case "end":
      return heading(`${teams[event.winner]} win${ENDS[event.by]}.`);
    default:
      return [];
  }
}

export function vinesCommentary(events: VinesEvent[], cast: Cast): string[] {
  let half = 1;
  let round = "";
  const lines = events.flatMap((event) => {
    const now = event.type === "halfTime" ? 2 : event.type === "suddenDeath" ? 3 : "half" in event ? event.half : half;
    const title = now === half ? [] : heading(HALVES[now - 1] ?? "");
    half = now;
    if (event.type === "round") round = `Round ${event.round}`;
    const play = tellPlay(event, cast);
    if (!play) return [...title, ...tellBreak(event, cast)];
    // A round's number stands beside its first line, so a quiet round takes no room.
    const line = indented(1, round.padEnd("Round 1000 ".length) + play);
    round = "";
    return line;
  });
  return [...heading(HALVES[0] ?? ""), ...lines];
}
