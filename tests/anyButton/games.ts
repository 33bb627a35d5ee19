import { setTerms } from "../support/betting";
import { call, lineUpVines } from "../support/scripts";
import type { Tab } from "../support/table";
import type { Liking } from "./choosing";
import { deleteToken, moveToken, openPalette, stepTracker, type Gesture } from "./gestures";

interface Game {
  scene: string;
  /** With the canvas off there are no scene tools. */
  start(gm: Tab, canvas: boolean): Promise<void>;
  /** Weights for buttons by label, which come before the usual ones. */
  liking: Liking;
  gestures: { make: Gesture; weight: number; gmOnly?: boolean; needsCanvas?: boolean }[];
}

/** Real coins, and some for everyone to bet. */
async function fillPurses(gm: Tab): Promise<void> {
  await setTerms(gm, { realCoins: true });
  await gm.evaluate(async () => {
    const currency = { gp: 40, sp: 12, cp: 7 };
    for (const actor of game.actors)
      if (actor.hasPlayerOwner && actor.system.currency) await actor.update({ system: { currency } });
  });
}

const SLIPS = [
  { make: moveToken, weight: 0.5 },
  { make: deleteToken, weight: 0.3, gmOnly: true },
];
const HUD = { make: openPalette(), weight: 2, needsCanvas: true };

export const GAMES = {
  circle: {
    scene: "desert",
    async start(gm) {
      await fillPurses(gm);
      // Otherwise most scorpions die without stinging anyone.
      await gm.evaluate(async () => {
        for (const { actor } of game.scenes.active.tokens) await actor.update({ "system.attributes.ac.value": 2 });
      });
      // Only the players' characters are asked to roll and to burn Luck, so they have most of the seats.
      const uuids = await gm.evaluate(() =>
        game.scenes.active.tokens.contents
          .sort((one, other) => other.actorLink - one.actorLink)
          .map(({ uuid }) => uuid),
      );
      const teams = [0, 1].map((team) => ({ players: [uuids[team], uuids[team + 2], uuids[team + 4]] }));
      await call(gm, "startScorpion", { teams, innings: 8 });
    },
    liking: [[/^See the bets$/, 0.7]],
    gestures: [HUD, ...SLIPS],
  },
  aerial: {
    scene: "aerial",
    async start(gm) {
      await gm.evaluate(async () => {
        const scene = game.scenes.active;
        const combat = await Combat.create({ scene: scene.id, active: true });
        const combatants = scene.tokens.map(({ id }, place) => ({ tokenId: id, sceneId: scene.id, initiative: place }));
        await combat.createEmbeddedDocuments("Combatant", combatants);
        await combat.startCombat();
      });
      await gm.say("/swv aerial");
    },
    liking: [
      [/^Spell/, 8],
      [/^(Fly|Ready)$/, 15],
    ],
    gestures: [
      { ...HUD, weight: 5 },
      { make: openPalette("Catapult"), weight: 3, gmOnly: true, needsCanvas: true },
      { make: stepTracker, weight: 1, gmOnly: true },
      ...SLIPS,
    ],
  },
  vines: {
    scene: "vines",
    async start(gm, canvas) {
      if (!canvas) return void (await lineUpVines(gm));
      await gm.tool("swv-vines");
      await gm.click("Start the full match");
    },
    // Pricing a full match takes longer than the whole session.
    liking: [[/^(Place a bet|See the bets)$/, 0]],
    gestures: [HUD, ...SLIPS],
  },
  quickVines: {
    // It needs no arena, and the party here have purses.
    scene: "desert",
    async start(gm, canvas) {
      await fillPurses(gm);
      if (!canvas) return gm.say("/swv quick");
      await gm.tool("swv-vines");
      await gm.click("Take bets first");
    },
    liking: [],
    gestures: [],
  },
} satisfies Record<string, Game>;
