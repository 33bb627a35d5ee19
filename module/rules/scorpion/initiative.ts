import { sortFew } from "../lists";
import { askRoll, roll, type Rule } from "../steps/ask";
import { currentInning, type Circle, type CirclePlayer } from "./circle";
import { SCORPION, type CircleEvent, type Initiative } from "./events";

/** S8, S10, S25. Returns the players and the scorpion, quickest first. */
export function* rollInitiative(circle: Circle, players: CirclePlayer[], events: CircleEvent[]): Rule<Initiative[]> {
  circle.round += 1;
  currentInning(circle).rounds += 1;
  const dice = [circle.initiativeDie];
  // An array that grows by `push` takes room for seventeen.
  const order = new Array<Initiative>(players.length + 1);
  let rolls = 0;
  for (const { id, initiative, isPerson } of players) {
    const formula = { dice, bonus: initiative };
    const ask =
      isPerson && circle.ownRolls
        ? askRoll(id, formula, true, { purpose: "initiative", detail: circle.round })
        : roll(id, "initiative", formula);
    order[rolls++] = { who: id, roll: yield ask, rollOffs: [] };
  }
  const bonus = circle.scorpion.initiative;
  order[rolls] = { who: SCORPION, roll: yield roll(SCORPION, "initiative", { dice, bonus }), rollOffs: [] };
  sortFew(order, compare);

  for (let tied = firstTie(order); tied; tied = firstTie(order)) {
    for (const party of tied) party.rollOffs.push(yield roll(party.who, "rollOff", { dice, bonus: 0 }));
    sortFew(order, compare);
  }
  events.push({ type: "initiative", round: circle.round, order });
  return order;
}

/** Negative when the first is the quicker. */
function compare(first: Initiative, second: Initiative): number {
  let lead = second.roll.total - first.roll.total;
  for (let index = 0; lead === 0 && index < first.rollOffs.length; index++) {
    lead = (second.rollOffs[index]?.total ?? 0) - (first.rollOffs[index]?.total ?? 0);
  }
  return lead;
}

function firstTie(order: Initiative[]): Initiative[] | null {
  let ahead: Initiative | null = null;
  for (const party of order) {
    if (ahead && compare(ahead, party) === 0) return order.filter((other) => compare(other, party) === 0);
    ahead = party;
  }
  return null;
}
