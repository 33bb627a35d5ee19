import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { otherTeam } from "../../../rules/team";
import { goalOf } from "../../../rules/vines/arena";
import type { Move, Slot } from "../../../rules/vines/choices";
import { STALLING } from "../../../rules/vines/clock";
import { stepTowards, vineTowards } from "../../../rules/vines/coach/routes";
import { awaited, leapOption, REACH, turnOptions, type ThrowOption } from "../../../rules/vines/options";
import { holderOf, holds, playerAt } from "../../../rules/vines/players";
import { distance, type Point } from "../../../rules/vines/space";
import type { FullMatch, Player } from "../../../rules/vines/state";
import type { Button } from "../../../ui/draw";
import type { ControlsBlock } from "../../../ui/gameDefinition";
import { refreshViews } from "../../../ui/refresh";
import { nameIn } from "../chat/lines";
import { percent } from "../labels";
import type { VinesMatch } from "../referee/state";
import { sendVines } from "../send";
import { boostBar, boostOf } from "./boosts";
import { climbBy, intend, intentOf, isMine, leapHeight, leapTo, makeMove, movable } from "./pendingMove";

/** A move or a reaction, with what it would take. */
export interface Offer extends Button {
  chance?: string;
  detail?: string;
  /** Who could spoil it. */
  risk?: string;
}

export function riskOf(
  match: FullMatch,
  rivals: Slot[],
  key: "mayIntercept" | "mayInterceptAll" | "mayCheck",
): string | undefined {
  const names = rivals.filter((slot) => canSee(playerAt(match, slot).id)).map((slot) => nameIn(match, slot));
  return names.length > 0 ? t(`SWV.vines.turn.${key}`, { names: names.join(", ") }) : undefined;
}

/** The leaps that need no aiming: up the pitch, and at or after the holder. */
function leapsOf(table: VinesMatch, player: Player): Offer[] {
  const { match } = table.state;
  const holder = holderOf(match);
  const offer = (key: string, goal: Point): Offer[] => {
    const to = vineTowards(match, player, goal);
    if (!to) return [];
    return [
      {
        label: t(`SWV.vines.turn.${key}`),
        icon: "person-running",
        detail: t("SWV.vines.turn.leapDetail", {
          yards: Math.round(distance(player.at, to)),
          height: Math.round(to.z),
        }),
        risk: holder === player ? riskOf(match, leapOption(match, player, to).interceptors, "mayCheck") : undefined,
        run: () => leapTo(table, player, to),
      },
    ];
  };
  const ahead = { ...goalOf(match.arena, otherTeam(player.team)), z: leapHeight(table, player) };
  const chases = holder && holder.team !== player.team && canSee(holder.id);
  return [
    ...offer("leapAhead", ahead),
    ...(chases ? offer("leapAtHolder", stepTowards(holder.at, player.at, REACH * 0.8)) : []),
  ];
}

/** All that the mover may do: the usual moves, the rare ones, and the ways to be done. */
export function offersFor(
  table: VinesMatch,
  player: Player,
): Record<"usual" | "rare" | "done", Offer[]> & { marked?: string } {
  const { match } = table.state;
  const options = turnOptions(match, boostOf(player.id));
  if (!options) return { usual: [], rare: [], done: [] };
  const offer = (label: string, icon: string | undefined, move: Move): Offer => ({
    label,
    icon,
    run: () => makeMove(table, player, move),
  });
  const throws = [options.shot ?? [], options.passes].flat();
  // Someone at the thrower's elbow is in the way of everything, and is named once.
  const atElbow =
    throws.length > 1
      ? (options.shot?.interceptors ?? []).filter((slot) =>
          throws.every(({ interceptors }) => interceptors.includes(slot)),
        )
      : [];
  const thrown = (option: ThrowOption, label: string, icon: string, move: Move): Offer => ({
    ...offer(label, icon, move),
    chance: percent(option.chance),
    detail: t("SWV.vines.turn.throwDetail", { yards: Math.round(option.yards), difficulty: option.difficulty }),
    risk: riskOf(
      match,
      option.interceptors.filter((slot) => !atElbow.includes(slot)),
      "mayIntercept",
    ),
  });
  const atPlayers = (throws: ThrowOption[], type: "pass" | "throwAt", icon: string): Offer[] =>
    throws.flatMap((option) => {
      const { target } = option;
      if (target === null || !canSee(playerAt(match, target).id)) return [];
      return thrown(option, t(`SWV.vines.turn.${type}`, { name: nameIn(match, target) }), icon, { type, target });
    });
  const checks = options.checks.map(({ blow, dice, chance }) => ({
    ...offer(t(`SWV.vines.option.${blow}`), "burst", { type: "check", blow }),
    chance: percent(chance),
    detail: t("SWV.vines.turn.dice", { count: dice }),
  }));
  const coach: Offer = { label: t("SWV.vines.turn.coach"), icon: "clipboard", run: () => sendVines(table, "playOn") };
  return {
    marked: riskOf(match, atElbow, "mayInterceptAll"),
    usual: [
      ...(options.shot ? [thrown(options.shot, t("SWV.vines.turn.shoot"), "crosshairs", { type: "shoot" })] : []),
      ...atPlayers(options.passes, "pass", "share"),
      ...checks,
      ...(options.leap ? leapsOf(table, player) : []),
    ],
    rare: [
      ...atPlayers(options.throwsAt, "throwAt", "meteor"),
      ...(["scoop", "grasp"] as const)
        .filter((type) => options[type])
        .map((type) => offer(t(`SWV.vines.turn.${type}`), "flag", { type })),
    ],
    done: [offer(t("SWV.vines.turn.end"), "check", { type: "endTurn" }), ...(awaited(match) ? [coach] : [])],
  };
}

function leapControls(table: VinesMatch, player: Player): object | null {
  const leap = turnOptions(table.state.match)?.leap;
  if (!leap) return null;
  const { aiming } = intentOf(table);
  const step = (key: string, icon: string, yards: number): Button => ({
    label: t(`SWV.vines.turn.${key}`),
    icon,
    repeats: true,
    run: () => climbBy(table, player, yards),
  });
  return {
    aim: {
      label: t("SWV.vines.turn.aim", { yards: leap.horizontal }),
      icon: "location-crosshairs",
      pressed: aiming,
      run: () => intend(table, { aiming: !aiming }),
    } satisfies Button,
    steps: [step("lower", "arrow-down", -1), step("higher", "arrow-up", 1)],
    height: t("SWV.vines.turn.height", {
      height: Math.round(leapHeight(table, player)),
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

/** Whose move it is, and his choices for whoever may make it. */
export function turnBlock(table: VinesMatch): ControlsBlock | null {
  const { match } = table.state;
  const asked = table.question || table.abandoned ? null : awaited(match);
  const player = movable(table);
  if (!player) {
    const text = asked && t("SWV.prompt.waiting", { name: nameIn(match, asked.slot) });
    return text ? { template: "ui/prompt", data: { text } } : null;
  }
  const yours = asked !== null && isMine(player);
  const data = {
    yours,
    title: t(`SWV.vines.turn.${yours ? (holds(match, player) ? "holding" : "yours") : asked ? "theirs" : "next"}`, {
      name: player.name,
    }),
    warning: stallWarning(match, player),
    leap: leapControls(table, player),
    boosts: boostBar(player.id, refreshViews),
    ...offersFor(table, player),
  };
  return { template: "vines/turn", data, leads: yours };
}
