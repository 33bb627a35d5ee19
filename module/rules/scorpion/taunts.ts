// S26, a house rule: a player who has not yet swung may draw the next charge, once a match.
import { Refusal } from "../refusal";
import { leader, otherTeam } from "../team";
import { isStanding, type Circle, type CirclePlayer } from "./circle";
import type { CircleEvent } from "./events";

export const canTaunt = (player: CirclePlayer): boolean => isStanding(player) && player.swings === 0 && !player.taunt;

export function taunt(circle: Circle, who: string, events: CircleEvent[]): void {
  if (!circle.taunts) throw new Refusal("noTaunts");
  if (circle.phase !== "playing") throw new Refusal("isLevel");
  const player = circle.seats.find(({ id }) => id === who);
  if (!player) throw new Refusal("notPlaying");
  if (!canTaunt(player)) throw new Refusal("cannotTaunt", { name: player.name });
  player.taunt = "called";
  events.push({ type: "taunted", who });
}

/**
 * The coach sends forward the best hitter of the team that is behind, unless one sting could kill them. It never
 * competes with a taunt that someone has called, and taunts for people only when it is playing for them.
 */
export function coachTaunt(circle: Circle, forPeople: boolean, events: CircleEvent[]): void {
  const ahead = leader(circle.score);
  if (ahead === null || circle.seats.some((player) => player.taunt === "called")) return;
  const { dice, bonus } = circle.scorpion.sting;
  const worstSting = dice.reduce((total, sides) => total + sides, bonus);
  let best: CirclePlayer | undefined;
  for (const player of circle.seats) {
    if (player.team !== otherTeam(ahead) || !canTaunt(player) || player.hp <= worstSting) continue;
    if ((forPeople || !player.isPerson) && (!best || player.attack.bonus > best.attack.bonus)) best = player;
  }
  if (best) taunt(circle, best.id, events);
}

/** Those who have called a taunt and can be charged. Each gets the taunt back, and the one who is drawn then spends it. */
export function takeTaunters({ seats }: Circle): CirclePlayer[] {
  const called = seats.filter((player) => player.taunt === "called");
  for (const player of called) player.taunt = undefined;
  return called.filter(isStanding);
}
