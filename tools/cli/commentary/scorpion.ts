import type { Check } from "../../../module/rules/dice/d20";
import type { CircleEvent } from "../../../module/rules/scorpion/events";
import { counted, heading, indented, scoreLine, type Cast } from "./phrases";

function attackRoll({ roll, target, natural }: Check): string {
  return natural ? `a natural ${roll.faces[0]}` : `${roll.total} against AC ${target}`;
}

function tell(event: CircleEvent, { teams, players }: Cast): string[] {
  const nameOf = (who: string): string => players.find(({ id }) => id === who)?.name ?? "the scorpion";
  const player = "who" in event ? players.find(({ id }) => id === event.who) : undefined;
  const name = player?.name ?? "";
  const points = "points" in event ? event.points : 0;
  const tally = points && player ? ` ${points > 0 ? "+" : ""}${points} for ${teams[player.team]}.` : "";
  const line = (text: string): string[] => indented(2, text + tally);

  switch (event.type) {
    case "tossed":
      return [`${teams[event.losers]} lose the toss, and light the scorpions.`];
    case "lit":
      return heading(`Inning ${event.inning}. ${name} lights a scorpion, which has ${event.hp} HP left.`);
    case "burnedUp":
      return indented(1, "The fire kills it, and nobody scores.");
    case "woke":
      return indented(1, `${name} comes round.`);
    case "taunted":
      return indented(1, `${name} taunts it.`);
    case "charged":
      return indented(1, `It charges ${name}.`);
    case "initiative": {
      const order = event.order.map(({ who, roll }) => `${nameOf(who)} (${roll.total})`);
      const rollOff = event.order.some(({ rollOffs }) => rollOffs.length > 0) ? ", after a roll-off" : "";
      return line(`Round ${event.round}: ${order.join(", then ")}${rollOff}.`);
    }
    case "swung":
      return line(`${name} swings and ${event.check.success ? "hits" : "misses"} (${attackRoll(event.check)}).`);
    case "hit":
      if (event.hit === "triple") return line("A Triple! It is crushed outright.");
      if (event.hit === "double") return line(`A Double! ${event.damage} damage kills it.`);
      return line(`A Single: ${event.damage} damage drives it back with ${event.hp} HP.`);
    case "stingTried":
      return line(`It strikes at ${name} and ${event.check.success ? "hits" : "misses"} (${attackRoll(event.check)}).`);
    case "stung":
      return line(`${name} is stung for ${event.damage} damage.`);
    case "saved": {
      const { success, roll, target } = event.check;
      return line(`${name} ${success ? "shakes off" : "succumbs to"} the poison (${roll.total}, needing ${target}).`);
    }
    case "fellAsleep":
      return line(`${name} is out cold for ${counted(event.rounds, "round")}.`);
    case "died":
      return line(`${name} drops at 0 HP, and is out of the match.`);
    case "gap":
      return line(`It makes for the gap. Closing in: ${event.closers.map(nameOf).join(" and ")}.`);
    case "escaped":
      return line(`It escapes past ${name}!`);
    case "inningEnded":
      return indented(1, `After inning ${event.inning} it is ${scoreLine(event.score)}.`);
    case "ended":
      if (event.winner === null) return heading("It is a draw.");
      return heading(`${teams[event.winner]} win${event.byDefault ? " by default: nobody stands against them" : ""}.`);
    // These events wait on a GM, and a match file has none.
    case "level":
    case "oneMore":
    case "left":
    case "wentDown":
      return [];
    // A match file gives its players no defences.
    case "defended":
    case "immune":
    case "uncounted":
      return [];
    default:
      return event satisfies never;
  }
}

export const scorpionCommentary = (events: CircleEvent[], cast: Cast): string[] =>
  events.flatMap((event) => tell(event, cast));
