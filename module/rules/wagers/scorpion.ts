import { at } from "../lists";
import { copyCircle, isStanding, type Circle } from "../scorpion/circle";
import { playOut } from "../scorpion/play";
import { NO_EVENTS, simulate } from "../steps/simulate";
import { TEAMS } from "../team";
import { DECIDER, DRAW, NOBODY, whether, type MarketKind, type Sport } from "./market";

/** Halves, so that an inning is always over or under. */
const ROUND_LINES = [2.5, 4.5, 6.5];

const seatNumbers = ({ seats }: Circle): number[] => [...seats.keys()];

/** S24 */
const markets: Record<string, MarketKind<Circle>> = {
  winner: { style: "team", picks: () => [...TEAMS, DRAW], result: ({ winner }) => winner ?? DRAW },
  decider: DECIDER,
  byDefault: whether(({ byDefault }) => byDefault),
  death: whether(({ seats }) => seats.some(({ condition }) => condition === "dead")),
  escape: whether(({ innings }) => innings.some(({ end }) => end === "escaped")),
  triple: whether(({ seats }) => seats.some(({ triples }) => triples > 0)),
  rounds: {
    style: "overUnder",
    subjects: ({ innings }) => ROUND_LINES.map((line) => [innings.length + 1, line]),
    result({ innings }, subject) {
      const inning = innings[at(subject, 0) - 1];
      return inning ? inning.rounds > at(subject, 1) : null;
    },
  },
  standing: {
    style: "plain",
    result: ({ seats }) => seats.reduce((count, seat) => count + Number(isStanding(seat)), 0),
  },
  firstStung: {
    style: "player",
    picks: (circle) => [...seatNumbers(circle), NOBODY],
    result: ({ seats, firstStung }) => (firstStung === null ? NOBODY : seats.findIndex(({ id }) => id === firstStung)),
    isFinal: (seat) => seat !== NOBODY,
  },
  kill: {
    ...whether(({ seats }, subject) => {
      const { doubles, triples } = at(seats, at(subject, 0));
      return doubles + triples > 0;
    }),
    ofPlayer: true,
    subjects: (circle) => seatNumbers(circle).map((seat) => [seat]),
  },
};

export const scorpionSport: Sport<Circle> = {
  markets,
  teams: ({ teams }) => teams,
  players: ({ seats }) => seats,
  // A level match waits on the GM's call, which no price can foresee.
  bettingOpen: ({ phase, burning }) => phase === "playing" && burning === null,
  endOf: (circle) => circle,
  pricing: {
    // Enough for ±0.5% on an even chance, 19 times in 20.
    runs: 40_000,
    playOut(start, roller) {
      const circle = copyCircle(start);
      simulate(playOut(circle, NO_EVENTS), roller);
      return circle;
    },
    rounds: ({ round }) => round,
  },
};
