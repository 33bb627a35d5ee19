import type { Pose } from "../beats";
import { arch } from "../poses";
import { mix, scatter, softSprite } from "./sprites";

export const FIRE = { core: 0xfff1a8, yellow: 0xffc22e, orange: 0xff7a14, red: 0xd8300c };

/** From the back to the front. `rim` is how far from the middle they start, and `rise` how far they go, in widths. */
const TONGUES = [
  { count: 22, life: 460, rim: 0.5, rise: 0.8, size: 0.9, from: FIRE.red, to: 0x8f1606 },
  { count: 20, life: 360, rim: 0.48, rise: 0.6, size: 0.72, from: FIRE.orange, to: FIRE.red },
  { count: 18, life: 280, rim: 0.47, rise: 0.42, size: 0.54, from: FIRE.yellow, to: FIRE.orange },
  { count: 14, life: 200, rim: 0.46, rise: 0.22, size: 0.36, from: FIRE.core, to: FIRE.yellow },
];
const EMBERS = { count: 44, life: 800, rim: 0.55, rise: 1, size: 0.15, from: FIRE.core, to: FIRE.red };
/** In photosensitive mode fire moves at this share of its speed, so that it does not flicker. */
const GENTLE_PACE = 0.2;

type Burning = Pick<Pose, "x" | "y" | "fire">;

/**
 * Adds fire for a picture of this width, and returns a function that draws it at a time. Each tongue and ember rises from
 * where the picture was when it was lit, which makes the trail. Drawn once, it is a still fire that costs nothing.
 */
export function flames(parent: PIXI.Container, width: number, gentle = false) {
  const glow = parent.addChild(softSprite("glow", FIRE.orange));
  const parts = [...TONGUES, EMBERS].flatMap((kind, layer) =>
    Array.from({ length: kind.count }, (_, index) => ({
      kind,
      index,
      seed: layer * 100 + index,
      sprite: parent.addChild(softSprite(kind === EMBERS ? "dot" : "flame", kind.from)),
    })),
  );
  return (time: number, poseAt: (time: number) => Burning): void => {
    const now = poseAt(time);
    glow.position.copyFrom(now);
    glow.width = glow.height = width * 3.2;
    glow.alpha = 0.5 * now.fire;
    for (const { kind, index, seed, sprite } of parts) {
      const lives = (time * (gentle ? GENTLE_PACE : 1)) / kind.life + scatter(seed, 1);
      const [age, turn] = [lives % 1, Math.floor(lives)];
      const isEmber = kind === EMBERS;
      // Tongues cling to what is burning, and embers are left behind.
      const { x, y, fire } = poseAt(time - age * kind.life * (isEmber ? 1 : 0.22));
      const angle = ((index + scatter(seed, turn)) / kind.count) * 2 * Math.PI;
      const spread = kind.rim * (isEmber ? 0.6 + age : 1 - age * 0.3);
      const size = width * kind.size * fire * (0.7 + 0.5 * scatter(seed, turn + 2));
      sprite.position.set(
        x + width * Math.cos(angle) * spread,
        y + width * (Math.sin(angle) * spread - age * kind.rise * fire),
      );
      sprite.width = size * (isEmber ? 1 - age * 0.6 : 0.85 * (1 - age ** 2));
      sprite.height = isEmber ? sprite.width : size * (1.25 - age * 0.5);
      sprite.rotation = Math.cos(angle) * 0.45 * (1 - age);
      sprite.alpha = Math.min(1, arch(age) * 2.5);
      sprite.tint = mix(kind.from, kind.to, age);
    }
  };
}
