// A very small synthesiser: tones and filtered noise, which are mixed and written as WAV.

export const SAMPLE_RATE = 22_050;

/** One part of a sound. Times are in seconds and pitches in hertz. */
export interface Voice {
  /** A tone has the strengths of its harmonics. Noise has the sharpness of the filter that gives it a pitch. */
  timbre: number[] | { noise: number };
  /** It glides through these. */
  pitch: number[];
  length: number;
  at?: number;
  gain?: number;
  /** The share of its length in which it swells. It dies away through the rest. */
  attack?: number;
  /** Beats a second, for a flutter or a rattle. */
  pulse?: number;
}

/** Nothing is louder than this at its peak, or over any tenth of a second. */
const PEAK = 0.45;
const LOUDNESS = 0.1;
/** Everything is dulled above this pitch, where a small speaker is harsh. */
const ROLL_OFF_HZ = 4200;

function pitchAt(pitch: number[], share: number): number {
  const position = share * (pitch.length - 1);
  const [from = 0, to = from] = pitch.slice(Math.floor(position));
  return from * (to / from) ** (position % 1);
}

/** Returns a function that gives the next sample at a pitch. Noise is seeded, so every build makes the same files. */
function oscillator(timbre: Voice["timbre"], seed: number): (hertz: number) => number {
  let [phase, low, band, state] = [0, 0, 0, seed * 7919 + 1];
  if (Array.isArray(timbre)) {
    return (hertz) => {
      phase += (2 * Math.PI * hertz) / SAMPLE_RATE;
      return timbre.reduce((sum, strength, index) => sum + strength * Math.sin(phase * (index + 1)), 0);
    };
  }
  return (hertz) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    // A state-variable filter's band, scaled to be about as loud as a tone at any pitch.
    const step = 2 * Math.sin((Math.PI * hertz) / SAMPLE_RATE);
    low += step * band;
    band += step * (state / 2 ** 31 - low - band / timbre.noise);
    return (band * 1.4) / Math.sqrt(step * timbre.noise);
  };
}

function add(samples: Float32Array, voice: Voice, seed: number): void {
  const { timbre, pitch, length, at = 0, gain = 1, attack = 0.02, pulse = 0 } = voice;
  const [next, first, count] = [oscillator(timbre, seed), Math.floor(at * SAMPLE_RATE), length * SAMPLE_RATE];
  for (let index = 0; index < count; index++) {
    const share = index / count;
    const envelope = share < attack ? (share / attack) ** 1.5 : ((1 - share) / (1 - attack)) ** 2.5;
    const flutter = pulse ? Math.sin((Math.PI * pulse * index) / SAMPLE_RATE) ** 4 : 1;
    samples[first + index] = (samples[first + index] ?? 0) + next(pitchAt(pitch, share)) * envelope * flutter * gain;
  }
}

/** The greatest root mean square over a tenth of a second. */
function loudnessOf(samples: Float32Array): number {
  const span = SAMPLE_RATE / 10;
  let [energy, most] = [0, 0];
  samples.forEach((sample, index) => {
    energy += sample ** 2 - (samples[index - span] ?? 0) ** 2;
    most = Math.max(most, energy);
  });
  return Math.sqrt(most / span);
}

export function synthesise(voices: Voice[]): Float32Array {
  const seconds = Math.max(...voices.map(({ at = 0, length }) => at + length));
  const samples = new Float32Array(Math.ceil(seconds * SAMPLE_RATE) + 1);
  voices.forEach((voice, index) => add(samples, voice, index));
  const smoothing = 1 - Math.exp((-2 * Math.PI * ROLL_OFF_HZ) / SAMPLE_RATE);
  let [once, twice] = [0, 0];
  const dulled = samples.map((sample) => (twice += ((once += (sample - once) * smoothing) - twice) * smoothing));
  const peak = dulled.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const gain = Math.min(PEAK / peak, LOUDNESS / loudnessOf(dulled));
  return dulled.map((sample) => sample * gain);
}

/** A mono, 16-bit WAV file, which every browser plays and which needs no encoder. */
export function wav(samples: Float32Array): Buffer {
  const file = Buffer.alloc(44 + samples.length * 2);
  file.write("RIFF____WAVEfmt ____________________data");
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20);
  file.writeUInt16LE(1, 22);
  file.writeUInt32LE(SAMPLE_RATE, 24);
  file.writeUInt32LE(SAMPLE_RATE * 2, 28);
  file.writeUInt16LE(2, 32);
  file.writeUInt16LE(16, 34);
  file.writeUInt32LE(samples.length * 2, 40);
  samples.forEach((sample, index) => file.writeInt16LE(Math.round(sample * 32_767), 44 + index * 2));
  return file;
}
