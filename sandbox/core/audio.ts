import { switches } from "../switches";
import { strict } from "./strict";

const CHANNELS = ["music", "environment", "interface"];
/** Where Foundry's volume sliders start. */
const CHANNEL_VOLUME = 0.5;

/** The address of each sound that this tab has played. */
export const sounds: string[] = [];

/** `game.audio`. A browser plays nothing until the user has first clicked or typed. */
export const audio = strict("game.audio", { locked: true });
for (const gesture of ["pointerdown", "keydown"])
  addEventListener(gesture, () => (audio.locked = false), { once: true, capture: true });

interface SoundData {
  src: string;
  volume?: number;
  channel?: string;
}

export const AudioHelper = {
  /** The table plays a sound only in the tab that asks for it. */
  async play({ src, volume = 1, channel = "interface" }: SoundData): Promise<void> {
    if (!CHANNELS.includes(channel)) throw new Error(`There is no audio channel "${channel}".`);
    sounds.push(src);
    if (switches.hurry) return;
    await Object.assign(new Audio(src), { volume: volume * CHANNEL_VOLUME })
      .play()
      .catch(console.warn);
  },
};
