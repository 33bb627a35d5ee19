import { setTerms } from "../support/betting";
import { call, lineUpVines } from "../support/scripts";
import type { Tab } from "../support/table";
import type { Liking } from "./choosing";
import { deleteToken, moveToken, openPalette, stepTracker, type Gesture } from "./gestures";

interface Game {
  scene: string;
  /** With the canvas off there are no scene tools. */
  start(gm: Tab, canvas: boolean, seed: number): Promise<void>;
  /** Weights for buttons by label, which come before the usual ones. */
  liking: Liking;
  gestures: { make: Gesture; weight: number; gmOnly?: boolean; needsCanvas?: boolean }[];
}

/** Real coins, and some for everyone to bet. */
async function fillPurses(gm: Tab): Promise<void> {
  await setTerms(gm, { realCoins: true });
  await gm.evaluate(async () => {
    const currency = { gp: 40, sp: 12, cp: 7 };
    // Exalted has no coins, so there the purse is kept in the profile.
    const inProfile = { "flags.sting-wing-vine.profile.overrides.purse": 4127 };
    for (const actor of game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner))
      await actor.update(actor.system.currency ? { system: { currency } } : inProfile);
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
        const path =
          game.system.id === "dcc" ? "system.attributes.ac.value" : "flags.sting-wing-vine.profile.overrides.ac";
        for (const { actor } of game.scenes.active.tokens) await actor.update({ [path]: 2 });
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
    async start(gm, canvas, seed) {
      // The seeds go in pairs, so that each mode is played on both versions of Foundry.
      const isFull = seed % 4 === 3 || seed % 4 === 0;
      if (!canvas) return void (await lineUpVines(gm, undefined, { mode: isFull ? "full" : "highlights" }));
      await gm.tool("swv-vines");
      await gm.click(isFull ? "Start the full match" : "Start highlights");
    },
    // Pricing a full match takes longer than the whole session.
    liking: [[/^(Place a bet|See the bets)$/, 0]],
    gestures: [HUD, ...SLIPS],
  },
  /** People play everyone, and opponents stand by the holder, so that most moves bring a reaction. */
  crowdedVines: {
    scene: "vines",
    async start(gm) {
      const { id } = await lineUpVines(gm);
      const { players } = (await call(gm, "send", id, "playOn")).state.match;
      for (const { slot } of players)
        await call(gm, "send", id, "standing", {
          player: slot,
          standing: { control: "always", answers: { defend: "coach" } },
        });
      const { at } = players[0];
      for (const [player, yards] of [
        [6, 1],
        [7, -1],
      ])
        await call(gm, "send", id, "place", { player, to: { ...at, x: at.x + yards } });
      // The first card has reactions that rest on a roll, which the GM may change.
      let { question } = await call(gm, "send", id, "move", { player: 0, move: { type: "pass", target: 1 } });
      while (question) ({ question } = await call(gm, "answer", id, { value: "letGo" }));
    },
    liking: [
      [/^(Place a bet|See the bets)$/, 0],
      [/^Change: /, 8],
      [/^(Next turn|Coach.s choice|End turn|Play it out)$/, 0.5],
      [/^Leap (ahead|at)/, 20],
    ],
    gestures: [],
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
