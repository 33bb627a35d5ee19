import { newSky, newTrack } from "../../module/rules/aerial/sky/sky";
import type { ActorSeed, SceneSeed, SeedTools, TokenSeed } from "../sceneSeed";
import type { Data } from "../standInHost";
import { scatter, times } from "./drawing";

const MODULE = "sting-wing-vine";
const PIXELS_PER_FOOT = 12;
const [WIDTH, HEIGHT] = [220 * PIXELS_PER_FOOT, 160 * PIXELS_PER_FOOT];
const BLEED = 900;
const [FRIENDLY, HOSTILE] = [1, -1];
/** Token rotations. */
const [EAST, WEST] = [270, 90];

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

const ground =
  (): string => `<rect x="${-BLEED}" y="${-BLEED}" width="${WIDTH + 2 * BLEED}" height="${HEIGHT + 2 * BLEED}" fill="#7f9a58"/>
  <g transform="rotate(-4 ${WIDTH / 2} ${HEIGHT / 2})">${times(182, field)}</g>
  <path d="M-920 1300Q-500 1230 -20 1180C600 1120 900 1330 1230 1310S1900 1420 2660 1330S3200 1200 3560 1240" fill="none" stroke="#c4b083" stroke-width="34"/>
  <path d="${RIVER}" fill="none" stroke="#b9b78a" stroke-width="122"/><path d="${RIVER}" fill="none" stroke="#5b8fa3" stroke-width="92"/>
  <rect x="1110" y="1282" width="170" height="56" rx="6" fill="#8d8478" stroke="#4d463d" stroke-width="6"/>
  ${times(96, tree)}<circle cx="1680" cy="1470" r="150" fill="#a58f66" stroke="#5e4a2e" stroke-width="14" stroke-dasharray="16 9"/>`;

const RIDERS = [
  { name: "Aldith", mount: "Goldwing", art: "rider", owner: "player1", y: 62, elevation: 60, className: "warrior" },
  { name: "Corvin", mount: "Skyrender", art: "thief", owner: "player2", y: 92, elevation: 120, className: "thief" },
] as const;

const HARPIES = [
  { x: 132, y: 34, elevation: 90 },
  { x: 168, y: 92, elevation: 40 },
  { x: 148, y: 104, elevation: 20 },
];

function cast({ art, accepts, character }: SeedTools): TokenSeed[] {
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
  const at = (x: number, y: number, token: Data): Omit<TokenSeed, "actor"> => ({
    x: x * PIXELS_PER_FOOT,
    y: y * PIXELS_PER_FOOT,
    token,
  });
  const large = { width: 2, height: 2 };
  const enemy = { disposition: HOSTILE, rotation: WEST };

  const griffons = RIDERS.flatMap(({ name, mount, art: picture, owner, y, elevation, className }): TokenSeed[] => {
    const token = { disposition: FRIENDLY, rotation: EAST, elevation };
    const rider = armed(
      character({ name, className, player: true, level: 3, hp: 22, ac: 14, attack: 3, luck: 13 }, picture),
      [
        weapon("Lance", "lance", { attack: 4, damage: "1d12" }),
        weapon("Shortbow", "bow", { kind: "missile", attack: 3, damage: "1d6" }),
        ours("bomb", "equipment", "Fire pot", "bomb", {
          damage: "2d6",
          damageType: "fire",
          speedPenalty: 0,
          quantity: 2,
        }),
      ],
    );
    const numbers = { ac: 15, reflexSave: 4, flySpeed: 80, turnClass: "steady", loyal: true };
    const griffon = beast(mount, "griffon", 40, numbers, [natural("Claw", 5, "1d6", 2), natural("Bite", 7, "2d6")]);
    return [
      { actor: rider, owner, ...at(62, y, { ...token, sort: 1 }) },
      { actor: griffon, owner, ...at(62, y, { ...token, ...large }) },
    ];
  });
  const wyvern = beast("Wyvern", "wyvern", 52, { ac: 15, reflexSave: 3, flySpeed: 70 }, [
    natural("Bite", 7, "2d6"),
    natural("Sting", 5, "1d8"),
  ]);
  const harpy = beast(
    "Harpy",
    "harpy",
    14,
    { ac: 12, size: "medium", reflexSave: 2, flySpeed: 50, turnClass: "nimble" },
    [natural("Talons", 2, "1d4", 2)],
  );
  const shot = {
    kind: "catapult",
    attack: 3,
    damage: "3d6",
    shortRange: 100,
    mediumRange: 200,
    longRange: 300,
    radius: 10,
  };
  const catapult = armed(character({ name: "Catapult", hp: 30, ac: 12 }, "catapult"), [
    weapon("Hail of stones", "catapult", shot),
  ]);
  return [
    ...griffons,
    { actor: wyvern, ...at(162, 62, { ...enemy, ...large, elevation: 60 }) },
    ...HARPIES.map(({ x, y, elevation }, index) => ({
      actor: harpy,
      ...at(x, y, { ...enemy, name: `Harpy ${index + 1}`, elevation }),
    })),
    { actor: catapult, ...at(140, 122, { ...enemy, ...large }) },
    { actor: character({ name: "Loader", hp: 6 }, "nomad-2"), ...at(149, 126, enemy) },
  ];
}

export default {
  id: "aerial",
  name: "Over the ford",
  order: 2,
  hint: [
    'Press <b>Aerial combat</b> <i class="fa-solid fa-dove"></i> at the top left, and <b>Begin rounds</b>.',
    "For each griffon, press <b>Plan flight</b>, click where it should fly, and press <b>Ready</b>.",
    "Press <b>Fly</b>. Everyone moves at once.",
    "Press an attack in the window, and then <b>Next round</b>. Right-click a flier for bombs and spells.",
  ],
  scene: {
    width: WIDTH,
    height: HEIGHT,
    initial: { x: 800, y: 940, scale: 0.37 },
    grid: { type: 2, size: 5 * PIXELS_PER_FOOT, distance: 5, units: "ft", alpha: 0.1 },
  },
  ground,
  bleed: BLEED,
  tokens: cast,
  /** The sky, with the riders already in the saddle. */
  journal(scene, uuidOf) {
    const tracks = Object.fromEntries(
      RIDERS.map(({ name, mount }) => [uuidOf(name), { ...newTrack(), mount: uuidOf(mount) }]),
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
    return [{ name: "The sky over the ford", flags: { [MODULE]: { match: JSON.stringify(match) } } }];
  },
} satisfies SceneSeed;
