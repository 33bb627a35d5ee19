import { between, type Point } from "../../foundry/geometry";
import { INK } from "../../ui/paint";
import type { ParticleKind } from "../beats";
import { along, angleTo, arch, distance, EASINGS, offset, shareOf } from "../poses";
import { PARTICLE_LIFE_MS } from "../timeline";
import { FIRE } from "./flames";
import { UNDER_TOKENS, type Painter } from "./painter";
import { mix, scatter, softSprite, type Shape } from "./sprites";

/** Lengths are shares of the cue's size. */
interface Look {
  shape: Shape;
  colours: [young: number, old: number];
  sizes: [young: number, old: number];
  count: number;
  alpha?: number;
  /** How far it sinks down the screen, or rises if negative. */
  sinks?: number;
  /** Its width, as a share of its length. */
  slim?: number;
  spins?: boolean;
  /** As a share of the longest life. */
  life?: number;
}

const LOOKS: Record<ParticleKind, Look> = {
  embers: { shape: "dot", colours: [FIRE.core, FIRE.red], sizes: [0.12, 0.04], count: 28, sinks: -0.35 },
  sparks: { shape: "leaf", colours: [0xffffff, FIRE.yellow], sizes: [0.5, 0.1], count: 14, slim: 0.25, life: 0.55 },
  dust: { shape: "puff", colours: [0xf4e6c8, 0xb99b6e], sizes: [0.3, 0.8], count: 14, alpha: 0.65 },
  smoke: { shape: "puff", colours: [0x2b2422, 0x6f6660], sizes: [0.35, 0.95], count: 12, alpha: 0.6, sinks: -0.7 },
  drops: { shape: "dot", colours: [0xc01818, 0x600c0c], sizes: [0.17, 0.06], count: 14, sinks: 0.3, life: 0.75 },
  leaves: { shape: "leaf", colours: [0xa6e05a, 0x3f8a35], sizes: [0.3, 0.26], count: 12, sinks: 0.4, spins: true },
  feathers: {
    shape: "leaf",
    colours: [0xffffff, 0xd8cdb8],
    sizes: [0.34, 0.3],
    count: 9,
    sinks: 0.4,
    slim: 0.55,
    spins: true,
  },
};

/** The angle within which particles fly when they are thrown toward something. */
const AIMED_SPREAD = 1.5;

export const particles: Painter<"particles"> = (cue, { layer, ms, pointAt }) => {
  const look = LOOKS[cue.kind];
  if (cue.kind === "dust") layer.zIndex = UNDER_TOKENS;
  const [young, old] = cue.colour === undefined ? look.colours : [cue.colour, mix(cue.colour, INK, 0.4)];
  const count = cue.count ?? look.count;
  const all = Array.from({ length: count }, (_, index) => {
    const born = ((ms - PARTICLE_LIFE_MS) * index) / count;
    const from = pointAt(cue.at, born);
    const turn = cue.toward ? scatter(index, 1) : (index * 0.618) % 1;
    return {
      born,
      from,
      dies: born + PARTICLE_LIFE_MS * (look.life ?? 1) * (0.6 + 0.4 * scatter(index, 2)),
      angle: cue.toward ? angleTo(from, cue.toward) + (turn - 0.5) * AIMED_SPREAD : turn * 2 * Math.PI,
      reach: cue.size * (0.45 + 0.55 * scatter(index, 3)),
      sprite: layer.addChild(softSprite(look.shape, young)),
    };
  });
  return (share) => {
    for (const { born, dies, from, angle, reach, sprite } of all) {
      const age = shareOf(share * ms, born, dies);
      const { x, y } = offset(from, angle, reach * EASINGS.out(age));
      sprite.visible = age > 0 && age < 1;
      sprite.position.set(x, y + (look.sinks ?? 0) * cue.size * age ** 2);
      sprite.width = cue.size * (look.sizes[0] + (look.sizes[1] - look.sizes[0]) * age);
      sprite.height = sprite.width * (look.slim ?? 1);
      sprite.rotation = angle + (look.spins ? age * 6 : 0);
      sprite.alpha = (look.alpha ?? 1) * (1 - age ** 2.5);
      sprite.tint = mix(young, old, age);
    }
  };
};

/** A stream of puffs, hot at the mouth and dark at the far end, over the area that it fills. */
export const cone: Painter<"cone"> = ({ from, to, width, colour }, { layer, gentle }) => {
  const side = (across: number): Point => offset(to, angleTo(from, to) + Math.PI / 2, (across * width) / 2);
  const area = layer.addChild(new PIXI.Graphics());
  area
    .beginFill(colour, 0.25)
    .drawPolygon([from, side(-1), side(1)])
    .endFill();
  const puffs = Array.from({ length: 140 }, () => layer.addChild(softSprite("puff", colour)));
  const thickness = Math.max(width, distance(from, to) * 0.25);
  return (share) => {
    area.alpha = Math.min(1, arch(share) * 2);
    puffs.forEach((puff, index) => {
      const born = (0.55 * index) / puffs.length;
      const age = shareOf(share, born, born + 0.45);
      puff.visible = age > 0 && age < 1;
      puff.position.copyFrom(between(from, side((scatter(index, 1) - 0.5) * 1.7), age ** 0.8));
      puff.width = puff.height = thickness * (0.1 + 0.3 * age) * (0.7 + 0.6 * scatter(index, 2));
      const hot = gentle ? colour : mix(colour, FIRE.core, 0.85);
      const heat = age + (scatter(index, 3) - 0.5) * 0.5;
      puff.tint = heat < 0.6 ? mix(hot, colour, shareOf(heat, 0, 0.6)) : mix(colour, INK, (heat - 0.6) * 0.7);
      puff.alpha = 0.9 * (1 - age ** 5);
    });
  };
};

/** A ball of fire or dust that swells to its radius and turns to smoke. */
export const blast: Painter<"blast"> = ({ at, radius, colour }, { layer, pointAt, gentle }) => {
  layer.position.copyFrom(pointAt(at, 0));
  layer.zIndex = UNDER_TOKENS;
  const wave = layer.addChild(new PIXI.Graphics());
  const tongues = Array.from({ length: 18 }, () => layer.addChild(softSprite("flame", colour)));
  const puffs = Array.from({ length: 26 }, () => layer.addChild(softSprite("puff", colour)));
  const flash = layer.addChild(softSprite("glow", FIRE.core));
  return (share) => {
    const swell = EASINGS.out(shareOf(share, 0, 0.6));
    wave.clear().lineStyle(radius * 0.09 * (1 - share), gentle ? colour : FIRE.core, 1 - share);
    wave.drawCircle(0, 0, radius * swell);
    tongues.forEach((tongue, index) => {
      const [angle, length] = [(2 * Math.PI * index) / tongues.length, 0.5 + 0.35 * scatter(index, 4)];
      tongue.position.copyFrom(offset({ x: 0, y: 0 }, angle, radius * length * swell));
      tongue.rotation = angle + Math.PI / 2;
      tongue.width = radius * 0.45 * (1 - share);
      tongue.height = radius * length * swell;
      tongue.tint = mix(colour, INK, (index % 2) * 0.15 + share * 0.4);
      tongue.alpha = 1 - shareOf(share, 0.4, 0.8);
    });
    puffs.forEach((puff, index) => {
      const out = 1 - index / puffs.length;
      puff.position.copyFrom(offset({ x: 0, y: 0 }, index * 2.4, radius * 0.55 * Math.sqrt(out) * swell));
      puff.width = puff.height = radius * (0.2 + 0.45 * swell) * (0.7 + 0.5 * scatter(index, 1));
      const hot = gentle ? colour : mix(FIRE.core, colour, Math.min(1, out + share));
      puff.tint = mix(hot, 0x3a302c, shareOf(share + out * 0.3, 0.45, 1.1));
      puff.alpha = 0.9 * (1 - shareOf(share, 0.35, 1));
    });
    flash.width = flash.height = radius * 2.4 * swell;
    flash.alpha = gentle ? 0 : 1 - shareOf(share, 0, 0.35);
  };
};

const ARROW = [
  1, 0, 0.6, 0.2, 0.6, 0.06, -0.6, 0.06, -1, 0.22, -0.85, 0, -1, -0.22, -0.6, -0.06, 0.6, -0.06, 0.6, -0.2,
];
const STREAK_PARTS = 10;

/** Something thrown or shot, with a streak behind it and its shadow on the ground. */
export const projectile: Painter<"projectile"> = ({ kind, path, size, lob = 0, falls, ...cue }, { layer }) => {
  const colour = cue.colour ?? { arrow: 0xf3e3c0, ball: 0x9a948a, fire: FIRE.orange }[kind];
  const shadow = layer.addChild(softSprite("glow", 0));
  const streak = layer.addChild(new PIXI.Graphics());
  const body = layer.addChild(new PIXI.Graphics());
  const unit = size / 2;
  if (kind === "arrow") {
    body
      .lineStyle(unit * 0.05, INK)
      .beginFill(colour)
      .drawPolygon(ARROW.map((length) => length * unit));
  } else {
    body
      .lineStyle(unit * 0.16, kind === "fire" ? FIRE.red : INK)
      .beginFill(colour)
      .drawCircle(0, 0, unit);
    body
      .lineStyle(0)
      .beginFill(FIRE.core, kind === "fire" ? 1 : 0.5)
      .drawCircle(unit * 0.2, -unit * 0.2, unit * 0.45);
  }
  body.endFill();
  const inFlight = (share: number): Point => {
    const { x, y } = along(path, share);
    return { x, y: y - lob * arch(Math.max(0, share)) };
  };
  return (share) => {
    const swell = falls ? 2.4 - 1.6 * share ** 2 : 1 + (lob > 0 ? 0.5 * arch(share) : 0);
    body.position.copyFrom(inFlight(share));
    body.rotation = angleTo(inFlight(share - 0.01), inFlight(share + 0.01));
    body.scale.set(swell);
    shadow.position.copyFrom(along(path, share));
    [shadow.width, shadow.height, shadow.rotation] = [
      size * 1.4,
      size * (kind === "arrow" ? 0.25 : 1.4),
      body.rotation,
    ];
    shadow.alpha = lob > 0 ? 0.45 : 0;
    streak.clear();
    for (let part = 0; part < STREAK_PARTS; part++) {
      const [head, tail] = [inFlight(share - part * 0.035), inFlight(share - (part + 1) * 0.035)];
      const left = 1 - part / STREAK_PARTS;
      if (distance(head, tail) === 0) break;
      streak.lineStyle(size * (kind === "arrow" ? 0.1 : 0.75) * left, mix(colour, 0xffffff, 0.3), 0.7 * left);
      streak.moveTo(head.x, head.y).lineTo(tail.x, tail.y);
    }
  };
};
