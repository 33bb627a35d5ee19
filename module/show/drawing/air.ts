// Moving air: the wake of a flier, and the wind.
import type { Point } from "../../foundry/geometry";
import { angleTo, arch, distance, offset, shareOf } from "../poses";
import { UNDER_TOKENS, type Painter } from "./painter";
import { scatter, softSprite } from "./sprites";

const WAKE = { pieces: 12, share: 0.4 };

/** Two ribbons that stream back from a picture's wingtips. */
export const wake: Painter<"wake"> = ({ who, width }, { layer, ms, pointAt }) => {
  const graphics = layer.addChild(new PIXI.Graphics());
  layer.zIndex = UNDER_TOKENS;
  return (share) => {
    const points = Array.from({ length: WAKE.pieces + 2 }, (_, piece) =>
      pointAt(who, ms * Math.max(0, share - (WAKE.share * piece) / WAKE.pieces)),
    );
    const spine = points.flatMap((point, piece) => {
      const next = points[piece + 1];
      return next && distance(point, next) > 0 ? { point, across: angleTo(point, next) + Math.PI / 2 } : [];
    });
    graphics.clear();
    graphics.alpha = 1 - shareOf(share, 0.85, 1);
    if (spine.length < 2) return;
    for (const side of [-0.42, 0.42]) {
      const edge = (out: number): Point[] =>
        spine.map(({ point, across }, piece) =>
          offset(point, across, width * (side + out * (1 - piece / spine.length))),
        );
      graphics
        .beginFill(0xffffff, 0.6)
        .drawPolygon([...edge(0.06), ...edge(-0.06).reverse()])
        .endFill();
    }
  };
};

const STREAKS = 8;

/** Streaks that race across a place. */
export const wind: Painter<"wind"> = ({ at, angle, size, width }, { layer }) => {
  const streaks = Array.from({ length: STREAKS }, () => layer.addChild(softSprite("leaf", 0xffffff)));
  layer.position.copyFrom(at);
  layer.rotation = angle;
  layer.zIndex = UNDER_TOKENS;
  return (share) =>
    streaks.forEach((streak, index) => {
      const born = scatter(index, at.x) * 0.5;
      const age = shareOf(share, born, born + 0.5);
      streak.position.set(
        size * (age - 0.5),
        size * 0.45 * (index / STREAKS - 0.5) + width * 2 * Math.sin(age * 6 + index),
      );
      [streak.width, streak.height, streak.alpha] = [size * 0.4, width * 2, 0.85 * arch(age)];
    });
};
