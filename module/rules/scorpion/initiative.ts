import { at } from "../lists";
import { askRoll, roll, type Rule } from "../steps/ask";
import { currentInning, type Circle, type CirclePlayer } from "./circle";
import { SCORPION, type CircleEvent, type Initiative } from "./events";

/** S8, S10, S25. Returns the players who beat the scorpion, quickest first. */
export function* rollInitiative(circle: Circle, players: CirclePlayer[], events: CircleEvent[]): Rule<CirclePlayer[]> {
  circle.round += 1;
  currentInning(circle).rounds += 1;
  const dice = [circle.initiativeDie];
  const order: Initiative[] = [];
  for (const { id, initiative, isPerson } of players) {
    const formula = { dice, bonus: initiative };
    const ask =
      isPerson && circle.ownRolls
        ? askRoll(id, formula, true, { purpose: "initiative", detail: circle.round })
        : roll(id, "initiative", formula);
    insert(order, { who: id, roll: yield ask, rollOffs: [] });
  }
  const bonus = circle.scorpion.initiative;
  insert(order, { who: SCORPION, roll: yield roll(SCORPION, "initiative", { dice, bonus }), rollOffs: [] });

  for (let tied = firstTie(order); tied; tied = firstTie(order)) {
    for (const party of tied) party.rollOffs.push(yield roll(party.who, "rollOff", { dice, bonus: 0 }));
    for (const party of order.splice(0)) insert(order, party);
  }
  events.push({ type: "initiative", round: circle.round, order });

  const quicker: CirclePlayer[] = [];
  for (const { who } of order) {
    const player = players.find(({ id }) => id === who);
    if (!player) break;
    quicker.push(player);
  }
  return quicker;
}

/** Positive when the first is the quicker. */
function compare(first: Initiative, second: Initiative): number {
  let lead = first.roll.total - second.roll.total;
  for (let index = 0; lead === 0 && index < first.rollOffs.length; index++) {
    lead = (first.rollOffs[index]?.total ?? 0) - (second.rollOffs[index]?.total ?? 0);
  }
  return lead;
}

/** There are three parties at most, and `sort` costs the simulator more than the rest of a charge. */
function insert(order: Initiative[], party: Initiative): void {
  let index = order.length;
  for (; index > 0 && compare(party, at(order, index - 1)) > 0; index--) order[index] = at(order, index - 1);
  order[index] = party;
}

function firstTie(order: Initiative[]): Initiative[] | null {
  let ahead: Initiative | null = null;
  for (const party of order) {
    if (ahead && compare(ahead, party) === 0) return order.filter((other) => compare(other, party) === 0);
    ahead = party;
  }
  return null;
}
