import { encode } from "../../module/data/stored";
import { standardArena } from "../../module/rules/vines/arena";
import { generatePlayers } from "../../module/rules/vines/teams";
import type { ActorSeed, SceneSeed, SeedTools, TokenSeed } from "../sceneSeed";
import { isV14 } from "../switches";

const MODULE = "sting-wing-vine";
const ARENA = standardArena("box", 7);
const PIXELS_PER_YARD = 25;
const SURROUND = 24;
const NIGHT = "#131d1c";
const pixels = (yards: number): number => yards * PIXELS_PER_YARD;

const PARTY = [
  { name: "Ilsabet", role: "captain", art: "hunter-5", owner: "player1" },
  { name: "Tamsin", role: "attacker", art: "thief", owner: "player2" },
  { name: "Oru", role: "defender", art: "warrior", owner: "player3" },
  { name: "Pell", role: "goalie", art: "halfling", owner: "player4" },
] as const;

const CHARMS = [
  { role: "captain", _id: "kingfishersEye00", name: "Kingfisher's Eye", helps: { thrown: true } },
  { role: "goalie", _id: "gibbonsGrace0000", name: "Gibbon's Grace", helps: { thrown: false, athletics: true } },
];

/** For each of our types, its sheet and the type that stands in for it under a host that refuses ours. */
const STAND_INS = { vinesPlayer: ["VinesPlayerSheet", "npc"], vinesCharm: ["GearSheet", "equipment"] } as const;

function party({ art, accepts }: SeedTools): TokenSeed[] {
  const kept = (type: keyof typeof STAND_INS, fields: object): { type: string; system?: object; flags?: object } => {
    const [data, [sheet, standIn]] = [{ ...fields, version: 1 }, STAND_INS[type]];
    if (accepts(`${MODULE}.${type}`)) return { type: `${MODULE}.${type}`, system: { swv: data } };
    const flags = { core: { sheetClass: `${MODULE}.${sheet}` }, [MODULE]: { profile: { version: 1, type, data } } };
    return { type: standIn, flags };
  };
  const roles = PARTY.map(({ role }) => role);
  const generated = generatePlayers(3, 1, "party", roles);
  return PARTY.map(({ name, role, art: picture, owner }, index) => {
    const charms = CHARMS.filter((charm) => charm.role === role);
    const motes = charms.length > 0 ? 20 : 0;
    const actor: ActorSeed = {
      name,
      img: art(picture),
      ...kept("vinesPlayer", { ...generated[index]?.athlete.traits, role, motes, maxMotes: motes }),
      items: charms.map(({ _id, name, helps }) => ({ _id, name, img: art("charm"), ...kept("vinesCharm", { helps }) })),
    };
    const [x, y] = [pixels(SURROUND + 135), pixels(SURROUND + 38 + index * 8)];
    return { actor, owner, selected: true, x, y, token: { disposition: 1, elevation: ARENA.height / 2 } };
  });
}

export default {
  id: "vines",
  name: "The Vines arena",
  order: 3,
  hint: [
    'Press <b>Vines</b> <i class="fa-solid fa-leaf"></i> at the top left. Your four characters get teammates and opponents.',
    "<b>Play at once</b> settles the match on one card. <b>Start the full match</b> lines everyone up here.",
    "Press <b>Tip-off</b>. The coach plays until one of the four must choose.",
    "With the cordon (the ball), click a teammate to pass, the goal to shoot, or inside the ring to leap.",
  ],
  scene: {
    width: pixels(ARENA.length + 2 * SURROUND),
    height: pixels(ARENA.width + 2 * SURROUND),
    padding: 0.5,
    grid: { type: 0, size: pixels(4), distance: 4, units: "yd" },
    ...(isV14
      ? { levels: [{ _id: "defaultLevel0000", name: "Arena", background: { color: NIGHT } }] }
      : { backgroundColor: NIGHT }),
    flags: { [MODULE]: { arena: encode("arena", ARENA) } },
  },
  tokens: party,
} satisfies SceneSeed;
