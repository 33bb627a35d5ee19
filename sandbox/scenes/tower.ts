import { encode } from "../../module/data/stored";
import gallery from "../../packs/gallery/aerial.json";
import type { ActorSeed, SceneSeed, SeedTools, TokenSeed } from "../sceneSeed";
import type { Data } from "../standInHost";
import { times } from "./drawing";
import {
  at,
  BLEED,
  EAST,
  FRIENDLY,
  HOSTILE,
  kitFor,
  MODULE,
  PIXELS_PER_FOOT,
  skyJournal,
  valley,
  VALLEY_SCENE,
  WEST,
} from "./valley";

/** In feet. The demonstration in packs/demos.json uses this picture, and has its obstacle in the same place. */
const TOWER = { x: 130, y: 105, width: 25, height: 50 };

const side = TOWER.width * PIXELS_PER_FOOT;
const [left, top] = [TOWER.x * PIXELS_PER_FOOT - side / 2, TOWER.y * PIXELS_PER_FOOT - side / 2];

const battlements = (x: number, y: number, across: number, down: number): string =>
  times(6, (index) => `<rect x="${x + index * across}" y="${y + index * down}" width="30" height="30"/>`);

function tower(): string {
  const [step, far] = [(side - 30) / 5, side - 30];
  return `<g transform="translate(${left} ${top})"><path d="M0 ${side}l110 150h${side}v${-side}l-110 -150z" opacity=".25"/>
  <rect width="${side}" height="${side}" fill="#7d766b" stroke="#3d3831" stroke-width="8"/>
  <rect x="30" y="30" width="${side - 60}" height="${side - 60}" fill="#a69e8f"/>
  <g fill="#c9c1b1" stroke="#3d3831" stroke-width="4">${battlements(0, 0, step, 0)}${battlements(0, far, step, 0)}${battlements(0, 0, 0, step)}${battlements(far, 0, 0, step)}</g></g>`;
}

/** Gives an actor the powers of one of the gallery's creatures, and any other flags of the module's. */
function withPowers(actor: ActorSeed, entry: string, flags: Data = {}): ActorSeed {
  const { powers } = gallery.flatMap(({ entries }): Data[] => entries).find(({ id }) => id === entry) ?? {};
  const own = { ...flags, powers: encode("powers", { powers, removed: [] }) };
  const earlier = (actor.flags ?? {}) as Record<string, Data>;
  return { ...actor, flags: { ...earlier, [MODULE]: { ...earlier[MODULE], ...own } } };
}

const MOUNT_ID = "stormfeather0000";

function cast(tools: SeedTools): TokenSeed[] {
  const { character, weapon, natural, beast, armed } = { ...tools, ...kitFor(tools) };
  const hero = { player: true, level: 5, attack: 4, save: 3, luck: 12 };
  const flySpell = { version: 1, granted: { speed: 60, turnClass: "nimble", rounds: 10 } };
  const wizard = character({ ...hero, name: "Ysolde", className: "wizard", hp: 30, ac: 12 }, "wizard");
  const warrior = armed(character({ ...hero, name: "Hadric", className: "warrior", hp: 44, ac: 16 }, "warrior"), [
    weapon("Lance", "lance", { attack: 5, damage: "1d12" }),
  ]);
  const hippogriff = beast(
    "Stormfeather",
    "hippogriff",
    42,
    { ac: 14, reflexSave: 4, flySpeed: 100, turnClass: "swift", loyal: true },
    [natural("Talons", 4, "1d6", 2), natural("Beak", 4, "1d10")],
  );
  const dragon = beast(
    "Cinder",
    "dragon",
    90,
    { ac: 17, size: "huge", reflexSave: 5, flySpeed: 70, turnClass: "heavy" },
    [natural("Claw", 7, "1d8", 2), natural("Bite", 7, "2d8")],
  );
  const archer = character({ name: "Archer", hp: 8, ac: 12 }, "hunter-3");
  const party = { disposition: FRIENDLY, rotation: EAST, elevation: 60 };
  const enemy = { disposition: HOSTILE, rotation: WEST };
  return [
    { actor: withPowers(wizard, "wizard", { profile: flySpell }), owner: "player1", ...at(55, 95, party) },
    {
      actor: warrior,
      owner: "player2",
      ...at(55, 55, { ...party, sort: 1, flags: { [MODULE]: { startsOn: MOUNT_ID } } }),
    },
    { actor: hippogriff, ...at(55, 55, { ...party, _id: MOUNT_ID, width: 2, height: 2 }) },
    { actor: withPowers(dragon, "dragon"), ...at(163, 60, { ...enemy, width: 3, height: 3, elevation: 70 }) },
    ...[
      [-5, -5],
      [5, 0],
      [-5, 5],
    ].map(([east = 0, south = 0], index) => ({
      actor: archer,
      ...at(TOWER.x + east, TOWER.y + south, { ...enemy, name: `Archer ${index + 1}`, elevation: TOWER.height }),
    })),
  ];
}

export default {
  id: "tower",
  name: "The watchtower",
  order: 2.5,
  hint: [
    'Press <b>Aerial combat</b> <i class="fa-solid fa-dove"></i> at the top left, and <b>Begin rounds</b>.',
    "Press <b>Plan flight</b> for the wizard and the hippogriff, click where to fly, and press <b>Ready</b>. Then <b>Fly</b>.",
    "Attack or cast from their rows. <b>NPCs act</b> plays the dragon and the archers.",
    "For turns in order, add everyone to the combat tracker, roll initiative and begin the combat.",
  ],
  scene: {
    ...VALLEY_SCENE,
    regions: [
      {
        name: "Tower",
        shapes: [{ type: "rectangle", x: left, y: top, width: side, height: side }],
        elevation: { bottom: null, top: TOWER.height },
        flags: { [MODULE]: { obstacle: true } },
      },
    ],
  },
  ground: () => valley() + tower(),
  bleed: BLEED,
  tokens: cast,
  journal: skyJournal("The sky over the watchtower", [{ name: "Hadric", mount: "Stormfeather" }]),
  journalOnlyIfActive: true,
} satisfies SceneSeed;
