import { t } from "../../../foundry/i18n";
import type { Match } from "../../../referee/match";
import { isPlayed } from "../../../rules/aerial/flight/envelope";
import { isAhead } from "../../../rules/aerial/flight/phases";
import { isAirborne } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { required } from "../../../rules/refusal";
import { confirm } from "../../../ui/dialogs";
import type { Button } from "../../../ui/draw";
import type { WindowView } from "../../../ui/gameView";
import { refreshViews } from "../../../ui/refresh";
import { send } from "../../../ui/send";
import { Shortlist } from "../../../ui/shortlist";
import { headingName } from "../chat/flightText";
import { fightIn } from "../client/attacks";
import { needsAutoPlan, planNpcs } from "../client/flightPlans";
import { sendAerial } from "../send";
import { lengthIn } from "../world/coordinates";
import { combatIn } from "../world/tracker";
import { quickButtons } from "./combatHud";
import { awaitsApproval, fliersInView, rosterRow } from "./roster";
import { sideView } from "./sideView";
import { openWeatherEditor } from "./weatherEditor";

/** Choosing a one-click attack weighs every foe, so with more fliers than this only the token HUD offers one. */
const MOST_ATTACKERS = 24;

const sceneOfMatch = (match: Match): Scene => required(game.scenes.get(match.scene ?? ""), "noScene");

const shortlist = new Shortlist(24, refreshViews);

export function skyWindow(match: Match<Sky>): WindowView {
  const { state: sky } = match;
  const scene = sceneOfMatch(match);
  const { air, fliers } = fliersInView(scene, sky);
  const phase = sky.phase !== "free" && sky.movement === "inTurn" ? "inTurn" : sky.phase;
  const ready = fliers.filter(({ id }) => sky.plans[id]).length;
  const wind = sky.weather.toReversed().map(({ floor, speed, direction, gust }) => {
    const values = {
      floor: lengthIn(scene, floor),
      speed: lengthIn(scene, speed),
      direction: headingName(direction),
      gust,
    };
    return { direction, text: t(gust > 0 ? "SWV.aerial.wind.bandGusts" : "SWV.aerial.wind.band", values) };
  });
  const fight = phase === "act" && !match.question && fliers.length <= MOST_ATTACKERS && fightIn(scene);
  const attacksOf = (id: string): Button[] =>
    fight ? quickButtons(scene, fight, id).map((attack) => ({ ...attack, primary: false })) : [];
  // The players' fliers come first, since they are the ones that everyone waits for.
  const played = fliers.filter((flier) => isPlayed(air, flier));
  const listed = shortlist.of([...new Set([...played, ...fliers])], played.length);
  const data = {
    cue: fliers.length > 0 && t(`SWV.aerial.cue.${phase}`),
    nextMovement:
      sky.nextMovement && t("SWV.aerial.sky.nextMovement", { movement: t(`SWV.aerial.movement.${sky.nextMovement}`) }),
    side: fliers.length > 0 && sideView(scene, air, fliers),
    wind,
    rows: listed.rows.map((flier) => ({ ...rosterRow(scene, air, flier), attacks: attacksOf(flier.id) })),
    tools: [...listed.tools, ...(game.user.isGM ? gmTools(match, scene) : [])],
  };
  // The sky keeps the furthest round reached, which is not the present one if the tracker has been stepped back.
  const { round } = combatIn(scene, sky) ?? sky;
  const title = t(`SWV.aerial.phase.${phase}`, { round, ready, all: fliers.length });
  return { title, body: { template: "aerial/sky", data } };
}

function gmTools(match: Match<Sky>, scene: Scene): Button[] {
  const label = t("SWV.aerial.sky.land");
  const land = async (): Promise<unknown> =>
    (await confirm(label, t("SWV.aerial.sky.landHint"))) && sendAerial(match, "land");
  const stop: Button = { label: t("SWV.aerial.sky.stop"), icon: "stop", run: () => sendAerial(match, "stop") };
  const leaveLabel = t("SWV.aerial.sky.leave");
  const leave = async (): Promise<unknown> =>
    (await confirm(leaveLabel, t("SWV.aerial.sky.leaveHint"))) && send(match, "abandon");
  return [
    { label: t("SWV.aerial.weatherEditor.title"), icon: "cloud-sun", run: () => openWeatherEditor(scene) },
    ...(match.state.phase === "free" ? [] : [stop]),
    { label, icon: "plane-arrival", run: land },
    ...(match.state.phase === "free" ? [{ label: leaveLabel, icon: "power-off", run: leave }] : []),
  ];
}

/** Starts the next round, through the combat tracker if a combat is running. */
async function nextRound(match: Match<Sky>, scene: Scene): Promise<unknown> {
  const combat = combatIn(scene, match.state);
  if (!combat) return sendAerial(match, "round");
  if (isAhead(combat, match.state)) return sendAerial(match, "track");
  if (combat.round < match.state.round) await sendAerial(match, "begin");
  return combat.nextRound();
}

/** The GM's buttons for moving to the next phase or round. */
export function roundButtons(match: Match<Sky>): Button[] {
  const { state: sky } = match;
  const scene = game.scenes.get(match.scene ?? "");
  if (!game.user.isGM || !scene) return [];
  if (sky.phase === "free")
    return [{ label: t("SWV.aerial.sky.begin"), icon: "play", primary: true, run: () => sendAerial(match, "begin") }];
  if (sky.phase === "act" || sky.movement === "inTurn") {
    return [
      { label: t("SWV.aerial.sky.next"), icon: "forward-step", primary: true, run: () => nextRound(match, scene) },
    ];
  }

  const { air, fliers } = fliersInView(scene, sky);
  const unready = fliers.filter(
    (flier) => isPlayed(air, flier) && (!sky.plans[flier.id] || awaitsApproval(sky.plans[flier.id])),
  );
  const label = t("SWV.aerial.sky.fly");
  const warning = [...Map.groupBy(unready, (flier) => (isAirborne(sky, flier) ? "unready" : "grounded"))]
    .map(([key, group]) => t(`SWV.aerial.sky.${key}`, { names: group.map(({ name }) => name).join(", ") }))
    .join(" ");
  const npcs: Button = { label: t("SWV.aerial.sky.planNpcs"), icon: "wand-magic-sparkles", run: () => planNpcs(scene) };
  return [
    ...(fliers.some((flier) => needsAutoPlan(air, flier)) ? [npcs] : []),
    {
      label,
      icon: "dove",
      primary: unready.length === 0,
      run: async () => (unready.length === 0 || (await confirm(label, warning))) && sendAerial(match, "fly"),
    },
  ];
}
