import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { otherTeam } from "../../../rules/team";
import { goalOf } from "../../../rules/vines/arena";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import type { Move, Slot } from "../../../rules/vines/choices";
import { STALLING } from "../../../rules/vines/clock";
import { markersOn, waysRound } from "../../../rules/vines/coach/height";
import { stepTowards, vineTowards } from "../../../rules/vines/coach/routes";
import {
  leapOption,
  REACH,
  SHOOTING_RANGE,
  shotOption,
  turnOptions,
  yardsToGoal,
  type ThrowOption,
} from "../../../rules/vines/options";
import { holderOf, holds, playerAt } from "../../../rules/vines/players";
import { yardsBetween, type ArenaPoint } from "../../../rules/vines/space";
import type { FullMatch, Player } from "../../../rules/vines/state";
import { disabledFor } from "../../../ui/allowed";
import type { Button } from "../../../ui/draw";
import type { ControlsBlock } from "../../../ui/gameDefinition";
import { refreshViews } from "../../../ui/refresh";
import { playerName } from "../chat/lines";
import { formatChance } from "../labels";
import { playing } from "../referee/commands";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";
import { boostBar, boostOf } from "./boosts";
import {
  climbBy,
  updatePendingLeap,
  pendingLeapOf,
  isMineToPlay,
  leapHeight,
  leapTo,
  sendMove,
  movablePlayer,
} from "./pendingMove";

/** A button for a move or a reaction, with its chance and its dice. */
export interface MoveOffer extends Button {
  move?: Move;
  chance?: string;
  detail?: string;
  /** Names the opponents who could intercept or check. */
  risk?: string;
}

/** A pass whose chance rounds to 0% has no button, and no label on the map, unless a boost improves it. */
export const isWorthOffering = ({ chance }: ThrowOption): boolean => chance >= 0.005;

export function riskOf(
  match: FullMatch,
  rivals: Slot[],
  key: "mayIntercept" | "mayInterceptAll" | "mayCheck",
): string | undefined {
  const names = rivals.filter((slot) => canSee(playerAt(match, slot).id)).map((slot) => playerName(match, slot));
  return names.length > 0 ? t(`SWV.vines.turn.${key}`, { names: names.join(", ") }) : undefined;
}

/** The leaps that need no aiming: up the pitch, over or under a marker, and at or after the holder. */
function leapsOf(stored: StoredVinesMatch, player: Player): MoveOffer[] {
  const { match } = stored.state;
  const holder = holderOf(match);
  const shotFrom = (to: ArenaPoint): string[] =>
    holder === player && !match.turn.acted && yardsToGoal(match, player, to) <= SHOOTING_RANGE
      ? [
          t("SWV.vines.turn.shotFromThere", {
            chance: formatChance(shotOption(match, player, boostOf(player.id), to).chance),
          }),
        ]
      : [];
  const offer = (label: string, icon: string, to: ArenaPoint): MoveOffer => ({
    label,
    icon,
    detail: [
      t("SWV.vines.turn.leapDetail", { yards: Math.round(yardsBetween(player.at, to)), height: Math.round(to.z) }),
      ...shotFrom(to),
    ].join(" · "),
    risk: holder === player ? riskOf(match, leapOption(match, player, to).interceptors, "mayCheck") : undefined,
    disabled: disabledFor(playing(player)),
    move: { type: "leap", to },
    run: () => leapTo(stored, player, to),
  });
  const goal = { ...goalOf(match.arena, otherTeam(player.team)), z: leapHeight(stored, player) };
  const ahead = vineTowards(match, player, goal);
  const round = ahead && holder === player ? waysRound(match, player, markersOn(match, player, ahead)) : [];
  const chases = holder && holder.team !== player.team && canSee(holder.id);
  const atHolder = chases && vineTowards(match, player, stepTowards(holder.at, player.at, REACH * 0.8));
  return [
    ...(ahead ? [offer(t("SWV.vines.turn.leapAhead"), "person-running", ahead)] : []),
    ...round
      .filter(({ marker }) => canSee(marker.id))
      .slice(0, 1)
      .map(({ way, to, marker }) =>
        offer(t(`SWV.vines.turn.${way}`, { name: marker.name }), way === "over" ? "arrow-up" : "arrow-down", to),
      ),
    ...(atHolder ? [offer(t("SWV.vines.turn.leapAtHolder"), "person-running", atHolder)] : []),
  ];
}

/** All that the mover may do: the usual moves, the rare ones, and the ways to be done. */
export function offersFor(
  stored: StoredVinesMatch,
  player: Player,
): Record<"usual" | "rare" | "done", MoveOffer[]> & { marked?: string } {
  const { match } = stored.state;
  const options = turnOptions(match, boostOf(player.id));
  if (!options) return { usual: [], rare: [], done: [] };
  const offer = (label: string, icon: string | undefined, move: Move): MoveOffer => ({
    label,
    icon,
    disabled: disabledFor(playing(player, move.type)),
    move,
    run: () => sendMove(stored, player, move),
  });
  const passes = options.passes.filter(isWorthOffering);
  const throws = [options.shot ?? [], passes].flat();
  // An opponent beside the thrower is in the way of every throw, so one warning names them for all the buttons.
  const besideThrower =
    throws.length > 1
      ? (options.shot?.interceptors ?? []).filter((slot) =>
          throws.every(({ interceptors }) => interceptors.includes(slot)),
        )
      : [];
  const thrown = (option: ThrowOption, label: string, icon: string, move: Move): MoveOffer => ({
    ...offer(label, icon, move),
    chance: formatChance(option.chance),
    detail: t("SWV.vines.turn.throwDetail", { yards: Math.round(option.yards), difficulty: option.difficulty }),
    risk: riskOf(
      match,
      option.interceptors.filter((slot) => !besideThrower.includes(slot)),
      "mayIntercept",
    ),
  });
  const atPlayers = (throws: ThrowOption[], type: "pass" | "throwAt", icon: string): MoveOffer[] =>
    throws.flatMap((option) => {
      const { target } = option;
      if (target === null || !canSee(playerAt(match, target).id)) return [];
      return thrown(option, t(`SWV.vines.turn.${type}`, { name: playerName(match, target) }), icon, { type, target });
    });
  const checks = options.checks.map(({ blow, dice, chance }) => ({
    ...offer(t(`SWV.vines.option.${blow}`), "burst", { type: "check", blow }),
    chance: formatChance(chance),
    detail: t("SWV.vines.turn.dice", { count: dice }),
    risk: blow === "strap" || blow === "claw" ? t("SWV.vines.ask.risksFoul") : undefined,
  }));
  const coach: MoveOffer = {
    label: t("SWV.vines.turn.coach"),
    icon: "clipboard",
    disabled: disabledFor(playing(player)),
    run: () => sendVines(stored, "coach"),
  };
  return {
    marked: riskOf(match, besideThrower, "mayInterceptAll"),
    usual: [
      ...(options.shot ? [thrown(options.shot, t("SWV.vines.turn.shoot"), "crosshairs", { type: "shoot" })] : []),
      ...atPlayers(passes, "pass", "share"),
      ...checks,
      ...(options.leap ? leapsOf(stored, player) : []),
    ],
    rare: [
      ...atPlayers(options.throwsAt, "throwAt", "meteor"),
      ...(["scoop", "grasp"] as const)
        .filter((type) => options[type])
        .map((type) => offer(t(`SWV.vines.turn.${type}`), "flag", { type })),
    ],
    done: [offer(t("SWV.vines.turn.end"), "check", { type: "endTurn" }), ...(awaitedPlayer(match) ? [coach] : [])],
  };
}

function leapControls(stored: StoredVinesMatch, player: Player): object | null {
  const leap = turnOptions(stored.state.match)?.leap;
  if (!leap) return null;
  const { aiming } = pendingLeapOf(stored);
  const step = (key: string, icon: string, yards: number): Button => ({
    label: t(`SWV.vines.turn.${key}`),
    icon,
    repeats: true,
    run: () => climbBy(stored, player, yards),
  });
  return {
    aim: {
      label: t("SWV.vines.turn.aim", { yards: leap.horizontal }),
      icon: "location-crosshairs",
      pressed: aiming,
      run: () => updatePendingLeap(stored, { aiming: !aiming }),
    } satisfies Button,
    steps: [step("lower", "arrow-down", -1), step("higher", "arrow-up", 1)],
    height: t("SWV.vines.turn.height", {
      height: Math.round(leapHeight(stored, player)),
      most: leap.vertical,
    }),
  };
}

/** V12 */
function stallWarning(match: FullMatch, player: Player): string | undefined {
  const { turnsHeld, roundsHeld } = match.cordon;
  if (!holds(match, player)) return undefined;
  if (turnsHeld === STALLING.turns - 1 && !match.turn.acted) return t("SWV.vines.turn.mustThrow");
  const rounds = STALLING.rounds - roundsHeld;
  return rounds <= STALLING.turns ? t("SWV.vines.turn.mustShoot", { count: rounds }) : undefined;
}

/** Says whose move it is, and offers the moves to a user who may make them. */
export function turnBlock(stored: StoredVinesMatch): ControlsBlock | null {
  const { match } = stored.state;
  const asked = stored.question || stored.abandoned ? null : awaitedPlayer(match);
  const player = movablePlayer(stored);
  if (!player) {
    const text = asked && !stored.state.whistled && t("SWV.prompt.waiting", { name: playerName(match, asked.slot) });
    return text ? { template: "ui/prompt", data: { text } } : null;
  }
  const yours = asked !== null && isMineToPlay(player);
  const data = {
    yours,
    title: t(`SWV.vines.turn.${yours ? (holds(match, player) ? "holding" : "yours") : asked ? "theirs" : "next"}`, {
      name: player.name,
    }),
    warning: stallWarning(match, player),
    leap: leapControls(stored, player),
    boosts: boostBar(player.id, refreshViews),
    ...offersFor(stored, player),
  };
  return { template: "vines/turn", data, leads: yours };
}
