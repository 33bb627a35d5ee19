import type { SoundName } from "../../module/show/soundNames";
import type { Voice } from "./synth";

type More = Partial<Voice>;

const SINE = [1];
const PLUCK = [1, 0.45, 0.2, 0.1];
const HORN = [1, 0.7, 0.5, 0.3, 0.15, 0.08];
const NOTE = { G3: 196, C4: 262, E4: 330, G4: 392, C5: 523, E5: 659, G5: 784 };

const tone = (pitch: number[], length: number, more?: More): Voice => ({ timbre: SINE, pitch, length, ...more });
const noise = (pitch: number[], length: number, more?: More): Voice => ({
  timbre: { noise: 1.2 },
  pitch,
  length,
  ...more,
});
const whoosh = (pitch: number[], length: number, more?: More): Voice =>
  noise(pitch, length, { timbre: { noise: 3 }, attack: 0.45, ...more });
const horn = (hertz: number, at: number, length: number): Voice =>
  tone([hertz], length, { timbre: HORN, at, attack: 0.03 / length });

/** A blow: a falling tone for its weight, and a puff of noise for its surface. */
const thud = (hertz: number, length: number, at = 0): Voice[] => [
  tone([hertz * 1.8, hertz, hertz * 0.7], length, { at, timbre: [1, 0.3] }),
  noise([hertz * 7, hertz * 3], length * 0.45, { at, gain: 0.6 }),
];

/** Struck metal, whose overtones are out of tune. */
const bell = (hertz: number, length: number, at = 0): Voice[] =>
  [1, 2.02, 2.76, 4.1].map((ratio, index) =>
    tone([hertz * ratio], length / (1 + index * 0.4), { at, gain: 1 / (1 + index * 1.5), attack: 0.01 }),
  );

/** Noise with the resonances of many voices saying "ah". */
const crowd = (length: number, more?: More): Voice[] =>
  [420, 760, 1150].map((hertz) => whoosh([hertz * 0.85, hertz * 1.1, hertz], length, { attack: 0.22, ...more }));

export const RECIPES: Record<SoundName, Voice[]> = {
  swing: [whoosh([350, 1300, 400], 0.26)],
  hit: thud(150, 0.22),
  crush: [...thud(95, 0.4), noise([1700, 600], 0.25, { pulse: 45, gain: 0.7 })],
  drop: [...thud(80, 0.25), ...thud(95, 0.14, 0.13).map((voice) => ({ ...voice, gain: 0.35 }))],
  whistle: [tone([1750, 1850, 1800], 0.45, { attack: 0.1, pulse: 36 }), tone([1650], 0.45, { attack: 0.1, gain: 0.5 })],
  escape: [
    horn(NOTE.G4, 0, 0.25),
    horn(NOTE.E4, 0.16, 0.25),
    tone([NOTE.C4, 225], 0.5, { timbre: HORN, at: 0.32, attack: 0.08 }),
  ],
  cheer: crowd(1.4),
  fanfare: [
    ...[NOTE.G3, NOTE.C4, NOTE.E4].map((hertz, index) => horn(hertz, index * 0.14, 0.28)),
    ...[NOTE.C4, NOTE.E4, NOTE.G4, NOTE.C5].map((hertz) => ({ ...horn(hertz, 0.45, 1.4), gain: 0.5 })),
  ],
  gong: bell(165, 1),

  oil: [0, 0.07, 0.15, 0.21].map((at, index) => tone([280 + index * 60, 640 + index * 90], 0.08, { at, attack: 0.2 })),
  ignite: [noise([140, 700, 350], 0.6, { attack: 0.12 }), noise([2100], 0.5, { at: 0.1, pulse: 23, gain: 0.18 })],
  skitter: [whoosh([1700, 2200], 0.32, { pulse: 30, attack: 0.25 })],
  sting: [tone([1900, 500], 0.14, { timbre: PLUCK }), noise([2000], 0.05, { gain: 0.5 })],
  sleep: [NOTE.E5, NOTE.C5, NOTE.G4].map((hertz, index) =>
    tone([hertz, hertz * 0.94], 0.32, { at: index * 0.12, attack: 0.15 }),
  ),
  wake: [NOTE.C5, NOTE.G5].map((hertz, index) => tone([hertz], 0.22, { at: index * 0.08, timbre: PLUCK })),

  wings: [noise([260, 420, 240], 0.7, { pulse: 4.5, attack: 0.4 })],
  arrow: [tone([230, 190], 0.14, { timbre: HORN }), whoosh([2200, 1200], 0.3, { gain: 0.5, attack: 0.3 })],
  breath: [
    noise([250, 800, 600, 300], 1, { attack: 0.25 }),
    tone([85, 70], 0.9, { timbre: HORN, attack: 0.25, pulse: 28, gain: 0.5 }),
  ],
  catapult: [
    tone([90, 150], 0.2, { timbre: HORN, pulse: 40, attack: 0.6, gain: 0.5 }),
    ...thud(110, 0.25, 0.18),
    whoosh([300, 700, 300], 0.4, { at: 0.2, gain: 0.5 }),
  ],
  bomb: [tone([1500, 1150, 600], 0.65, { attack: 0.6 })],
  blast: [...thud(60, 0.7), noise([700, 200, 90], 0.9, { gain: 1.2 })],
  tumble: [tone([750, 620, 260], 0.55, { timbre: PLUCK, pulse: 11, attack: 0.15 })],
  dive: [whoosh([300, 700, 1700], 0.6, { attack: 0.7 })],
  crash: [...thud(65, 0.5), ...thud(90, 0.25, 0.2), noise([1200, 300], 0.7, { pulse: 19, gain: 0.6 })],
  spell: [NOTE.G4, NOTE.C5, NOTE.E5, NOTE.G5].flatMap((hertz, index) => bell(hertz, 0.4, index * 0.06)),
  wind: [whoosh([280, 560, 380, 480, 260], 1.1, { attack: 0.4 })],

  throw: [whoosh([600, 1500], 0.2, { attack: 0.3 })],
  catch: thud(260, 0.1),
  leap: [whoosh([300, 900, 500], 0.42), noise([2000], 0.2, { pulse: 34, gain: 0.2, attack: 0.2 })],
  check: [...thud(110, 0.26), noise([900, 400], 0.16, { gain: 0.6 })],
  save: [...thud(220, 0.12), tone([NOTE.G4, NOTE.C5], 0.25, { at: 0.05, timbre: PLUCK, gain: 0.5 })],
  goal: [horn(NOTE.G4, 0, 0.22), horn(NOTE.C5, 0.14, 0.8), ...crowd(1.4, { at: 0.05, gain: 0.7 })],
};
