import type { SceneSeed, SeedTools, TokenSeed } from "../sceneSeed";
import { at, BLEED, EAST, FRIENDLY, HOSTILE, kitFor, skyJournal, valley, VALLEY_SCENE, WEST } from "./valley";

const CAMP =
  '<circle cx="1680" cy="1470" r="150" fill="#a58f66" stroke="#5e4a2e" stroke-width="14" stroke-dasharray="16 9"/>';

const RIDERS = [
  { name: "Aldith", mount: "Goldwing", art: "rider", owner: "player1", y: 62, elevation: 60, className: "warrior" },
  { name: "Corvin", mount: "Skyrender", art: "thief", owner: "player2", y: 92, elevation: 120, className: "thief" },
] as const;

const HARPIES = [
  { x: 132, y: 34, elevation: 90 },
  { x: 168, y: 92, elevation: 40 },
  { x: 148, y: 104, elevation: 20 },
];

function cast(tools: SeedTools): TokenSeed[] {
  const { character, ours, weapon, natural, beast, armed } = { ...tools, ...kitFor(tools) };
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
    "Press an attack in the window, <b>NPCs act</b>, and then <b>Next round</b>. Right-click a flier for bombs and spells.",
  ],
  scene: VALLEY_SCENE,
  ground: () => valley() + CAMP,
  bleed: BLEED,
  tokens: cast,
  journal: skyJournal("The sky over the ford", RIDERS),
} satisfies SceneSeed;
