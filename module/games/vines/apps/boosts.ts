import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { findActor } from "../../../foundry/tokens";
import { cachedCreature } from "../../../hosts/creatureCache";
import { VINES_POOLS, type Charm, type VinesPool } from "../../../rules/creature";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import { helps, leapUse, mostUses, poolWith, priceOf, usesOn, type CharmUser } from "../../../rules/vines/charms";
import {
  BOOST_LIMITS,
  boosted,
  extraDice,
  extraSuccesses,
  NO_BOOST,
  type Boost,
  type Pool,
} from "../../../rules/vines/pools";
import { poolsOf } from "../../../rules/vines/teams";
import { charmTerms } from "../../../sheets/gear";
import type { Block, Button } from "../../../ui/draw";
import { costsOf } from "../chat/pool";
import { withReserves } from "../referee/spending";
import { sendVines } from "../send";
import { findPlayer } from "./findPlayer";
import { poolsAhead } from "./poolsAhead";
import { describeButton, requestNote, stuntButtons } from "./stunts";

/** The boost that this user has chosen for each player's next roll. The roll spends it, and a reload loses it. */
const pending = new Map<string, Boost>();

export function charmUserOf(actor: Actor): CharmUser {
  const athlete = cachedCreature(actor).vines;
  return { ...athlete, name: actor.name, pools: poolsOf(athlete) };
}

/** `who` is a token in a match, or an actor that rolls from its sheet. */
function userOf(who: string): CharmUser | null {
  const [playing, actor] = [findPlayer(who), findActor(who)];
  if (playing) return withReserves(playing.player, playing.stored.question !== null, cachedCreature);
  return actor && charmUserOf(actor);
}

/** What was pressed, as far as the sheet still allows it. In a match, it comes with all that the GM has awarded. */
function intended(who: string): Boost {
  const [pressed, player] = [pending.get(who), findPlayer(who)?.player];
  const user = pressed && userOf(who);
  const charms = Object.entries(pressed?.charms ?? {}).filter(([name]) =>
    user?.charms.some((one) => one.name === name),
  );
  return {
    ...NO_BOOST,
    stunt: Math.min(BOOST_LIMITS.stunt, (player ?? pressed)?.stunt ?? 0),
    charm: Math.min(BOOST_LIMITS.charm, player?.allowed?.dice ?? 0),
    automatic: Math.min(BOOST_LIMITS.automatic, player?.allowed?.successes ?? 0),
    willpower: Boolean(pressed?.willpower && user?.willpower),
    ...(charms.length > 0 && { charms: Object.fromEntries(charms) }),
  };
}

export function boostOf(who: string): Boost | undefined {
  const boost = intended(who);
  return boost.charms || extraDice(boost) + extraSuccesses(boost) > 0 ? boost : undefined;
}

/** So many dice from a pool, with all that the player has chosen to add. */
export function poolWithBoost(who: string, pool: VinesPool, dice: number): Pool {
  const user = userOf(who);
  return user ? poolWith(user, pool, dice, boostOf(who)) : boosted(dice);
}

/** A roll that is refused gives the boost back. */
export async function spendBoost(who: string, roll: (boost?: Boost) => Promise<unknown>): Promise<void> {
  const boost = boostOf(who);
  pending.delete(who);
  try {
    await roll(boost);
  } catch (error) {
    if (boost) pending.set(who, boost);
    throw error;
  }
}

/** One press of a Charm adds one use, and `most` as many as its cap and the motes allow. */
type CharmButton = Button & { terms: string; most?: Button };

function rollCharms(who: string, user: CharmUser, choose: (change: Partial<Boost>) => void): CharmButton[] {
  const [boost, playing] = [intended(who), findPlayer(who)];
  const pools = playing ? poolsAhead(playing.stored, playing.player) : VINES_POOLS;
  const chosen = new Map(Object.entries(boost.charms ?? {}));
  const withTimes = ({ name }: Charm, times: number): Boost => ({
    ...boost,
    charms: { ...boost.charms, [name]: times },
  });
  const button = (charm: Charm): CharmButton => {
    const times = chosen.get(charm.name) ?? 0;
    const motes = user.motes - priceOf(user, withTimes(charm, 0));
    // Another Charm on the same roll may have filled part of the cap, and must keep what it has.
    const fits = (pool: VinesPool, count: number): boolean => {
      const wanted = withTimes(charm, count);
      const uses = usesOn(user, pool, wanted);
      const asked = user.charms.filter((one) => helps(one, pool) && (one === charm || chosen.has(one.name)));
      return asked.every(({ name, gives }) =>
        uses.some((use) => use.name === name && use.gain === gives * (wanted.charms?.[name] ?? 0)),
      );
    };
    const mostOn = (pool: VinesPool): number => {
      let count = mostUses(user, charm, pool, motes);
      while (count > 0 && !fits(pool, count)) count -= 1;
      return count;
    };
    const most = Math.max(0, ...pools.map(mostOn));
    const reason = motes < (times + 1) * charm.cost ? "noMotes" : "atCap";
    const disabled = times < most ? undefined : t(`SWV.vines.boost.${reason}`);
    const label = times > 0 ? `${charm.name} +${times * charm.gives}` : charm.name;
    const all = t("SWV.vines.boost.most");
    return {
      label,
      terms: charmTerms(
        charm,
        pools.find((pool) => helps(charm, pool)),
      ),
      pressed: times > 0,
      disabled,
      repeats: "byHand",
      run: () => choose(withTimes(charm, times + 1)),
      most: { label: all, fullLabel: `${all}: ${charm.name}`, disabled, run: () => choose(withTimes(charm, most)) },
    };
  };
  return user.charms.filter((charm) => pools.some((pool) => helps(charm, pool))).map(button);
}

/** These are paid for at once, so that the map can show how far the leap now reaches. */
function leapCharms(who: string, user: CharmUser): CharmButton[] {
  const playing = findPlayer(who);
  if (!playing) return [];
  const { stored, player } = playing;
  const { order, turn } = stored.state.match;
  if (stored.question || order[0] !== player.slot || turn.leapt || player.role === "goalie") return [];
  return user.charms
    .filter(({ buys }) => buys === "leap")
    .map((charm) => {
      const use = orRefusal(() => leapUse(user, charm.name));
      return {
        label: charm.name,
        terms: charmTerms(charm),
        pressed: Boolean(player.leapBonus),
        disabled: use instanceof Refusal ? explain(use) : undefined,
        run: () => sendVines(stored, "leapCharm", { player: player.slot, charm: charm.name }),
      };
    });
}

interface BoostButtons {
  stunts: Button[];
  charms: CharmButton[];
  others: Button[];
}

export function boostButtons(who: string, redraw: () => void): BoostButtons {
  const [boost, playing, user] = [intended(who), findPlayer(who), userOf(who)];
  if (!user) return { stunts: [], charms: [], others: [] };
  const choose = (change: Partial<Boost>): void => {
    pending.set(who, { ...boost, ...change });
    redraw();
  };
  const ownStunt = (count: number): Button => ({
    label: t("SWV.vines.cost.stunt", { count }),
    pressed: boost.stunt === count,
    repeats: true,
    run: () => choose({ stunt: boost.stunt === count ? 0 : count }),
  });
  const willpower: Button = {
    label: t("SWV.vines.boost.willpower"),
    pressed: boost.willpower,
    disabled: user.willpower > 0 ? undefined : t("SWV.refusal.vinesNoWillpower", { name: user.name }),
    repeats: true,
    run: () => choose({ willpower: !boost.willpower }),
  };
  const clear: Button = { label: t("SWV.vines.boost.clear"), run: () => choose({ ...NO_BOOST, charms: {} }) };
  // What the GM has awarded is not this button's to clear, so it would do nothing if that were all.
  const canClear = boost.charms || boost.willpower || (!playing && boost.stunt > 0);
  return {
    stunts: playing ? stuntButtons(playing.stored, playing.player) : [1, 2, 3].map(ownStunt),
    charms: [...rollCharms(who, user, choose), ...leapCharms(who, user)],
    others: [
      ...(playing ? [describeButton(playing.stored, playing.player)] : []),
      willpower,
      ...(canClear ? [clear] : []),
    ],
  };
}

/** "24 motes, 5 Willpower", less what the next roll is to cost. */
function reservesText(user: CharmUser, boost: Boost): string {
  const motes = t("SWV.vines.cost.motes", { count: Math.max(0, user.motes - priceOf(user, boost)) });
  const willpower = t("SWV.vines.cost.willpower", { count: user.willpower - Number(boost.willpower) });
  return t("SWV.vines.boost.left", { list: [...(user.charms.length > 0 ? [motes] : []), willpower].join(", ") });
}

export function boostBar(who: string, redraw: () => void): Block {
  const { stunts, ...buttons } = boostButtons(who, redraw);
  const [boost, playing, user] = [intended(who), findPlayer(who), userOf(who)];
  const awarded = playing ? costsOf({ boost: { ...boost, willpower: false } }) : [];
  const notes = [
    user && reservesText(user, boost),
    awarded.length > 0 && t("SWV.vines.boost.awarded", { list: awarded.join(", ") }),
    playing && requestNote(playing.stored, playing.player),
  ];
  const numbered = stunts.map((stunt, index) => ({ ...stunt, dice: index + 1 }));
  return { template: "vines/boosts", data: { ...buttons, stunts: numbered, note: notes.filter(Boolean).join(" ") } };
}
