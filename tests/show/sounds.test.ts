import { expect, it } from "vitest";
import { SOUND_NAMES } from "../../module/show/soundNames";
import { RECIPES } from "../../tools/sounds/recipes";
import { synthesise, wav } from "../../tools/sounds/synth";

const files = Object.fromEntries(SOUND_NAMES.map((name) => [name, wav(synthesise(RECIPES[name]))]));

function read(file: Buffer) {
  const samples = Array.from({ length: file.readUInt32LE(40) / 2 }, (_, at) => file.readInt16LE(44 + at * 2) / 32_768);
  return { rate: file.readUInt32LE(24), samples };
}

const BINS = 128;
const decibels = (level: number): number => 20 * Math.log10(level);
const energyOf = (samples: number[]): number => samples.reduce((sum, sample) => sum + sample ** 2, 0);

/** The share of a sound's energy in each band of pitch, by Goertzel's method over windowed frames. */
function spectrum(samples: number[], rate: number): { hertz: number; share: number }[] {
  const size = BINS * 2;
  const window = Array.from({ length: size }, (_, at) => Math.sin((Math.PI * at) / size) ** 2);
  const energies = Array.from({ length: BINS }, (_, bin) => {
    const factor = 2 * Math.cos((Math.PI * bin) / BINS);
    let energy = 0;
    for (let start = 0; start + size <= samples.length; start += size) {
      let [last, before] = [0, 0];
      for (let at = 0; at < size; at++) {
        const next = samples[start + at] * window[at] + factor * last - before;
        before = last;
        last = next;
      }
      energy += last ** 2 + before ** 2 - factor * last * before;
    }
    return energy;
  });
  const total = energies.reduce((sum, energy) => sum + energy);
  return energies.map((energy, bin) => ({ hertz: (bin * rate) / size, share: energy / total }));
}

function centroidOf(name: string): number {
  const { samples, rate } = read(files[name]);
  return spectrum(samples, rate).reduce((sum, { hertz, share }) => sum + hertz * share, 0);
}

it("takes less than a megabyte in all", () => {
  expect(Buffer.concat(Object.values(files)).length).toBeLessThan(1_000_000);
});

it.for(SOUND_NAMES)("makes %s audible, soft and free of clicks and hiss", (name) => {
  const { samples, rate } = read(files[name]);
  const span = rate / 10;
  const starts = Array.from({ length: Math.ceil(samples.length / 100) }, (_, index) => index * 100);
  const loudest = Math.max(...starts.map((start) => Math.sqrt(energyOf(samples.slice(start, start + span)) / span)));
  expect(decibels(loudest)).toBeGreaterThan(-25);
  expect(decibels(loudest)).toBeLessThan(-19.5);
  expect(decibels(Math.max(...samples.map(Math.abs)))).toBeLessThan(-6);
  expect(Math.abs(samples[0]) + Math.abs(samples.at(-1)!)).toBeLessThan(0.002);
  const shrill = spectrum(samples, rate).filter(({ hertz }) => hertz > 5000);
  expect(shrill.reduce((sum, { share }) => sum + share, 0)).toBeLessThan(0.04);
});

it("makes heavy things low and sharp things high", () => {
  for (const name of ["blast", "crash", "drop", "check"]) expect(centroidOf(name), name).toBeLessThan(500);
  for (const name of ["whistle", "sting", "skitter"]) expect(centroidOf(name), name).toBeGreaterThan(1200);
});
