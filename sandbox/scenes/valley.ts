// What the two aerial scenes share: their map, the making of mounts and weapons, and a sky that is already open.
import { newSky, newTrack } from "../../module/rules/aerial/sky/sky";
import type { ActorSeed, SceneSeed, SeedTools, TokenSeed } from "../sceneSeed";
import type { Data } from "../standInHost";
import { scatter, times } from "./drawing";

export const MODULE = "sting-wing-vine";
export const PIXELS_PER_FOOT = 12;
const [WIDTH, HEIGHT] = [220 * PIXELS_PER_FOOT, 160 * PIXELS_PER_FOOT];
export const BLEED = 900;
export const [FRIENDLY, HOSTILE] = [1, -1];
/** Token rotations. */
export const [EAST, WEST] = [270, 90];

export const VALLEY_SCENE = {
  width: WIDTH,
  height: HEIGHT,
  initial: { x: 800, y: 940, scale: 0.37 },
  grid: { type: 2, size: 5 * PIXELS_PER_FOOT, distance: 5, units: "ft", alpha: 0.1 },
};

function field(index: number): string {
  const [x, y] = [
    (index % 13) * 400 - 1320 + scatter(index) * 50,
    Math.floor(index / 13) * 310 - 1070 + scatter(index + 9) * 40,
  ];
  const fill = ["#7f9a58", "#93a562", "#a9ab6c", "#739052"][Math.floor(scatter(index + 70) * 4)];
  return `<rect x="${x}" y="${y}" width="410" height="330" rx="26" fill="${fill}" stroke="#55703f" stroke-opacity=".5" stroke-width="7"/>`;
}

function tree(index: number): string {
  const [cx, cy] = [
    [260, 1660],
    [2330, 260],
    [1020, 150],
  ][index % 3] ?? [0, 0];
  const [x, y] = [Number(cx) + (scatter(index + 200) - 0.5) * 560, Number(cy) + (scatter(index + 400) - 0.5) * 330];
  const size = 26 + scatter(index + 600) * 22;
  return `<circle cx="${x + 9}" cy="${y + 13}" r="${size}" opacity=".18"/><circle cx="${x}" cy="${y}" r="${size}" fill="${index % 2 ? "#3f6238" : "#4b7040"}"/>`;
}

const RIVER = "M1500 -950C1480 -600 1700 -360 1560 -40C1380 380 1620 620 1330 980S1180 1560 860 1960S700 2500 520 2870";

export const valley =
  (): string => `<rect x="${-BLEED}" y="${-BLEED}" width="${WIDTH + 2 * BLEED}" height="${HEIGHT + 2 * BLEED}" fill="#7f9a58"/>
  <g transform="rotate(-4 ${WIDTH / 2} ${HEIGHT / 2})">${times(182, field)}</g>
  <path d="M-920 1300Q-500 1230 -20 1180C600 1120 900 1330 1230 1310S1900 1420 2660 1330S3200 1200 3560 1240" fill="none" stroke="#c4b083" stroke-width="34"/>
  <path d="${RIVER}" fill="none" stroke="#b9b78a" stroke-width="122"/><path d="${RIVER}" fill="none" stroke="#5b8fa3" stroke-width="92"/>
  <rect x="1110" y="1282" width="170" height="56" rx="6" fill="#8d8478" stroke="#4d463d" stroke-width="6"/>
  ${times(96, tree)}`;

interface Kit {
  ours(type: string, plain: string, name: string, picture: string, data: Data): ActorSeed;
  weapon(name: string, picture: string, data: Data): Data;
  natural(name: string, attack: number, damage: string, count?: number): Data;
  beast(name: string, picture: string, hp: number, data: Data, items: Data[]): ActorSeed;
  armed(actor: ActorSeed, items: Data[]): ActorSeed;
}

export function kitFor({ art, accepts }: SeedTools): Kit {
  /** Where the system refuses our types, their data lives in the profile of one of its own. */
  const ours = (type: string, plain: string, name: string, picture: string, data: Data): ActorSeed => {
    const [common, stored] = [
      { name, img: art(picture) },
      { ...data, version: 1 },
    ];
    if (accepts(`${MODULE}.${type}`)) return { ...common, type: `${MODULE}.${type}`, system: { swv: stored } };
    const flags = {
      core: { sheetClass: `${MODULE}.${type === "mount" ? "MountSheet" : "GearSheet"}` },
      [MODULE]: { profile: { version: 1, type, data: stored } },
    };
    return { ...common, type: plain, flags };
  };
  const weapon = (name: string, picture: string, data: Data): Data =>
    ours("aerialWeapon", "equipment", name, picture, data);
  const natural = (name: string, attack: number, damage: string, count = 1): Data =>
    weapon(name, "claw", { attack, damage, count, natural: true });
  const beast = (name: string, picture: string, hp: number, data: Data, items: Data[]): ActorSeed => ({
    ...ours("mount", "npc", name, picture, { hp: { value: hp, max: hp }, ...data }),
    items,
  });
  const armed = (actor: ActorSeed, items: Data[]): ActorSeed => ({
    ...actor,
    items: [...[actor.items ?? []].flat(), ...items],
  });
  return { ours, weapon, natural, beast, armed };
}

/** A token's place, in feet. */
export const at = (x: number, y: number, token: Data): Omit<TokenSeed, "actor"> => ({
  x: x * PIXELS_PER_FOOT,
  y: y * PIXELS_PER_FOOT,
  token,
});

/** The sky, with the riders already in the saddle. */
export const skyJournal =
  (title: string, riders: readonly { name: string; mount: string }[]): SceneSeed["journal"] =>
  (scene, uuidOf) => {
    const tracks = Object.fromEntries(
      riders.map(({ name, mount }) => [uuidOf(name), { ...newTrack(), mount: uuidOf(mount) }]),
    );
    const unplayed = {
      revision: 1,
      stepCount: 0,
      steps: [],
      question: null,
      report: null,
      abandoned: false,
      rolled: false,
    };
    const match = {
      format: 1,
      game: "aerial",
      scene,
      state: { ...newSky(), tracks },
      ...unplayed,
      writtenAt: 0,
      outbox: [],
      requests: [],
      sidelines: {},
    };
    return [{ name: title, flags: { [MODULE]: { match: JSON.stringify(match) } } }];
  };
