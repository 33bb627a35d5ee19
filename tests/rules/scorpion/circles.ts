import { dice } from "../../../module/rules/dice/formula";
import { BLUE_SCORPION, formCircle } from "../../../module/rules/scorpion/circle";
import { play } from "../../../module/rules/scorpion/play";
import { scripted } from "../../support/script";

const COMMONER = {
  isPerson: false,
  hp: 6,
  ac: 12,
  attack: dice(1, 20, 1),
  damage: dice(1, 4),
  initiative: 0,
  save: { bonus: 0, target: 12 },
  luck: null,
};

/** Players are A1, B1, A2, B2 … in seat order. */
export function circleOf({ size = 3, a = {}, b = {}, ...terms } = {}) {
  const team = (name, stats) => ({
    name,
    players: Array.from({ length: size }, (_, n) => ({
      ...COMMONER,
      id: name + (n + 1),
      name: name + (n + 1),
      ...stats,
    })),
  });
  const usual = { innings: 3, triples: true, initiativeDie: 6, scorpion: BLUE_SCORPION };
  return formCircle({ teams: [team("A", a), team("B", b)], ...usual, ...terms });
}

/** A circle in its first inning, with a scorpion of 10 HP in the ring. */
export function litCircle({ score = [0, 0], hp = 10, ...terms } = {}) {
  const inning = { rounds: 0, end: null, points: [0, 0] };
  return { ...circleOf(terms), lighters: 0, burning: { hp, maxHp: hp }, innings: [inning], score };
}

export function playCharge(circle, script) {
  const events = [];
  scripted(play(circle, "charge", events), script);
  return events;
}

export const player = (circle, id) => circle.seats.find((seated) => seated.id === id);
