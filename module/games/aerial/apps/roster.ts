import { t } from "../../../foundry/i18n";
import { canReadSheet, canSee, findToken } from "../../../foundry/tokens";
import type { Match } from "../../../referee/match";
import { dispositionOf, type Dogfight } from "../../../rules/aerial/combat/dogfight";
import { FAULTS, type FlightFault } from "../../../rules/aerial/flight/check";
import { envelopeOf, hasWings, isPlayed, type Airspace } from "../../../rules/aerial/flight/envelope";
import { remainingAfter } from "../../../rules/aerial/flight/path";
import { altitudeOf, isAirborne, type Flier, type Fliers } from "../../../rules/aerial/sky/flier";
import type { Declaration, Sky } from "../../../rules/aerial/sky/sky";
import type { Button } from "../../../ui/draw";
import { planFlight } from "../canvas/planner";
import { teamOf } from "../chat/flightText";
import { planManoeuvre, submitFlight } from "../client/flightPlans";
import { mayFly } from "../referee/permissions";
import { sendAerial, sendSky } from "../send";
import { lengthIn } from "../world/coordinates";
import { combatOptions } from "../world/storedData";
import { canFly, isDown, isDue, isLyingInWait, takesTurns, type Turn, type TurnOrder } from "../world/turnOrder";
import { quickButtons } from "./combatHud";
import { manoeuvreButtons } from "./plannerPanel";

/** Choosing a one-click attack weighs every foe, so in a larger fight the NPCs' rows offer one only on their turn. */
const MOST_ATTACKERS = 24;

/** What every row of the sky window is drawn from. */
interface Roster {
  match: Match<Sky>;
  scene: Scene;
  air: Airspace;
  order: TurnOrder;
  current: Turn | undefined;
  /** Those who are in the air, or who may take off this round. */
  flying: Set<Flier>;
}

interface Status {
  kind: string;
  text: string;
}

export const awaitsApproval = (declared: Declaration | undefined): boolean =>
  Boolean(declared?.faults.length && !declared.allowed);

function planStatus(declared: Declaration | undefined, isOwn: boolean, played: boolean): Status {
  // Only the plan's owner sees which rule it breaks, since that would give away part of a hidden plan.
  if (declared && awaitsApproval(declared) && isOwn) {
    const rules = [...new Set(declared.faults.map((fault) => FAULTS[fault as FlightFault]))].join(", ");
    return { kind: "asks", text: t("SWV.aerial.status.asks", { rules }) };
  }
  // A player must not take the GM's plan for their own.
  if (declared && played && game.users.get(declared.by)?.isGM)
    return { kind: "ready", text: t("SWV.aerial.status.byGM") };
  const kind = declared ? "ready" : played ? "planning" : "automatic";
  return { kind, text: t(`SWV.aerial.status.${kind}`) };
}

function turnStatus({ order, current }: Roster, turn: Turn): Status | undefined {
  const status = (kind: string): Status => ({ kind, text: t(`SWV.aerial.status.${kind}`) });
  if (turn.crew.every(isDown)) return status("down");
  if (!takesTurns(order.round)) return undefined;
  if (turn === current) return status("now");
  if (isLyingInWait(turn)) return game.user.isGM ? status("hidden") : undefined;
  return isDue(order, turn) ? undefined : status("done");
}

/** A flier's speed, the state of its plan, and the buttons that make one. */
function flightControls({ scene, air, flying }: Roster, token: TokenDocument, flier: Flier): { status?: Status } {
  const { sky } = air;
  const { id, name } = flier;
  const [declared, played, isOwn] = [sky.plans[id], isPlayed(air, flier), mayFly(game.user, sky, token)];
  const envelope = envelopeOf(air, flier);
  if (envelope.speed === 0) return {};
  const isPlanning = sky.movement !== "inTurn" && sky.phase === "declare";
  const { forward } = remainingAfter(envelope, sky.tracks[id]?.legs ?? []);

  const actions: Button[] = [];
  const plan: Button | false = isOwn &&
    sky.phase !== "act" && {
      label: t("SWV.aerial.plan.title", { name }),
      icon: "route",
      primary: !declared && sky.phase !== "free",
      run: () => planFlight(token),
    };
  if (plan) {
    if (!played)
      actions.push(
        { ...plan, primary: false },
        ...manoeuvreButtons((manoeuvre) => planManoeuvre(scene, id, manoeuvre)),
      );
    if (!declared && isPlanning && !isAirborne(sky, flier) && flying.has(flier))
      actions.push({
        label: t("SWV.aerial.roster.stay"),
        icon: "anchor",
        run: () => submitFlight(scene, air, flier, { legs: [], bombingRun: false }),
      });
    if (declared)
      actions.push({
        label: t("SWV.aerial.roster.withdraw"),
        icon: "xmark",
        run: () => sendSky(scene, "withdraw", id),
      });
  }
  const allow: Button = {
    label: t("SWV.aerial.plan.allow"),
    icon: "gavel",
    run: () => sendSky(scene, "allow", { who: id, faults: declared?.faults ?? [] }),
  };
  const needsPlan = isPlanning && (played || flying.has(flier));
  const controls = {
    speed:
      isOwn &&
      t(sky.movement === "inTurn" ? "SWV.aerial.roster.left" : "SWV.aerial.roster.speed", {
        feet: lengthIn(scene, sky.movement === "inTurn" ? forward : envelope.speed),
      }),
    status: needsPlan ? planStatus(declared, isOwn, played) : undefined,
    allow: game.user.isGM && awaitsApproval(declared) && allow,
    plan: played && plan,
    actions,
  };
  return controls;
}

/** Where a player's one-click power is aimed must not give away anyone unseen. A mount and its riders stay together. */
function knownFliers({ fliers }: Airspace): Fliers {
  if (game.user.isGM) return fliers;
  const carriers = new Set(Object.values(fliers).flatMap(({ id, mount }) => (canSee(id) ? (mount ?? id) : [])));
  return Object.fromEntries(Object.entries(fliers).filter(([id, { mount }]) => carriers.has(mount ?? id)));
}

/** In initiative order the GM gets the attacks of whoever acts now. A player always gets their own. */
function attacksOf({ match, scene, air, order, current }: Roster, turn: Turn): Button[] {
  const { sky } = air;
  if (match.question || sky.phase === "free" || !takesTurns(order.round)) return [];
  const isAnyonesTurn = !order.combat && (turn.played || order.turns.length <= MOST_ATTACKERS);
  const isOffered = turn === current || isAnyonesTurn || !game.user.isGM || isLyingInWait(turn);
  if (!isOffered || !mayFly(game.user, sky, turn.token)) return [];
  if (order.combat && !isDue(order, turn) && !isLyingInWait(turn)) return [];
  const fight: Dogfight = { ...air, fliers: knownFliers(air), options: combatOptions(), events: [] };
  const primary = turn === current && turn.played && !game.user.isGM;
  return quickButtons(scene, fight, turn.token.uuid).map((attack) => ({
    ...attack,
    primary: primary && attack.primary,
  }));
}

function hpOf({ id, name, hp, maxHp }: Flier): object[] {
  if (!canReadSheet(findToken(id)?.actor ?? null)) return [];
  const share = Math.min(1, Math.max(0, hp / (maxHp || 1)));
  return [{ text: `${hp}/${maxHp}`, share, label: t("SWV.aerial.roster.hp", { name, hp, max: maxHp }) }];
}

export function joinButton(match: Match<Sky>, { name, uuid }: TokenDocument, joins: boolean): Button {
  const run = (): Promise<string> => sendAerial(match, "join", { who: uuid, joins });
  if (!joins) return { label: t("SWV.aerial.roster.leave", { name }), icon: "user-minus", run };
  return { label: name, fullLabel: t("SWV.aerial.roster.join", { name }), icon: "plus", run };
}

export function rosterRow(roster: Roster, turn: Turn): object[] {
  const { match, scene, air, order, current } = roster;
  const { token, entry } = turn;
  const flier = air.fliers[token.uuid];
  if (!flier) return [];
  const riders = turn.crew.flatMap(({ uuid }) => (uuid !== flier.id && canSee(uuid) && air.fliers[uuid]) || []);
  const flight = hasWings(flier) ? flightControls(roster, token, flier) : {};
  const mayLeave = game.user.isGM && !(turn.played && canFly(turn)) && !air.sky.plans[flier.id];
  const row = {
    ...flight,
    name: flier.name,
    riders: riders.map((rider) => rider.name).join(", "),
    team: teamOf(dispositionOf(air, flier)),
    image: token.texture.src,
    initiative:
      order.combat &&
      entry?.initiative != null &&
      (game.user.isGM || !entry.hidden) &&
      String(Math.floor(entry.initiative)),
    isCurrent: turn === current,
    hp: [flier, ...riders].flatMap(hpOf),
    height: lengthIn(scene, altitudeOf(air.sky, flier)),
    status: flight.status ?? turnStatus(roster, turn),
    attacks: attacksOf(roster, turn),
    leave: mayLeave && joinButton(match, token, false),
  };
  return [row];
}
