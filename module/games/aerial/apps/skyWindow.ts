import { t } from "../../../foundry/i18n";
import { sceneInView } from "../../../foundry/scenes";
import { canSee } from "../../../foundry/tokens";
import type { Match } from "../../../referee/match";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { required } from "../../../rules/refusal";
import { confirm } from "../../../ui/dialogs";
import type { Button } from "../../../ui/draw";
import type { WindowView } from "../../../ui/gameView";
import { refreshViews } from "../../../ui/refresh";
import { send } from "../../../ui/send";
import { Shortlist } from "../../../ui/shortlist";
import { headingName } from "../chat/flightText";
import { fliersInView, orderInView } from "../client/inView";
import type { SkyReport } from "../referee/report";
import { sendAerial } from "../send";
import { lengthIn } from "../world/coordinates";
import { combatIn } from "../world/tracker";
import { canFly, currentTurn, type TurnOrder } from "../world/turnOrder";
import { joinButton, rosterRow } from "./roster";
import { sideView } from "./sideView";
import { openObstacleEditor } from "./obstacleEditor";
import { openWeatherEditor } from "./weatherEditor";

const sceneOfMatch = (match: Match): Scene => required(game.scenes.get(match.scene ?? ""), "noScene");

const shortlist = new Shortlist(24, refreshViews);
const otherTokens = new Shortlist(24, refreshViews);

export function skyWindow(match: Match<Sky>): WindowView {
  const { state: sky } = match;
  const scene = sceneOfMatch(match);
  const { air, fliers } = fliersInView(scene, sky);
  const phase = sky.phase !== "free" && sky.movement === "inTurn" ? "inTurn" : sky.phase;
  const ready = fliers.filter(({ id }) => sky.plans[id]).length;
  const wind = sky.weather.toReversed().map(({ floor, speed, direction, gust, condition }) => {
    const values = {
      floor: lengthIn(scene, floor),
      speed: lengthIn(scene, speed),
      direction: headingName(direction),
      gust,
    };
    const text = t(`SWV.aerial.wind.${gust > 0 ? "bandGusts" : speed > 0 ? "band" : "bandStill"}`, values);
    return { direction, text: condition ? t(`SWV.aerial.wind.${condition}`, { band: text }) : text };
  });
  const order = orderInView(scene, sky);
  const current = currentTurn(order);
  const turns = order.turns.filter(({ token }) => canSee(token.uuid));
  // However long the list, it has the players, who are the ones that everyone waits for, and whoever acts now.
  const first = turns.filter((turn) => turn.played || turn === current);
  const listed = shortlist.of([...new Set([...first, ...turns])], first.length);
  const shown = new Set(listed.rows);
  const standing = turns.flatMap((turn) => (!canFly(turn) && air.fliers[turn.token.uuid]) || []);
  const roster = { match, scene, air, order, current, flying: new Set(fliers) };
  const data = {
    cue: fliers.length > 0 && t(`SWV.aerial.cue.${current && phase === "act" ? "ordered" : phase}`),
    nextMovement:
      sky.nextMovement && t("SWV.aerial.sky.nextMovement", { movement: t(`SWV.aerial.movement.${sky.nextMovement}`) }),
    side: fliers.length > 0 && sideView(scene, air, [...new Set([...fliers, ...standing])]),
    wind,
    rows: turns.flatMap((turn) => (shown.has(turn) ? rosterRow(roster, turn) : [])),
    bystanders: game.user.isGM && bystanderList(match, order),
    tools: [...listed.tools, ...(game.user.isGM ? gmTools(match, scene) : [])],
  };
  // The sky keeps the furthest round reached, which is not the present one if the tracker has been stepped back.
  const { round } = combatIn(scene, sky) ?? sky;
  // The tracker has moved on already while the falls that end a round wait for answers.
  const isEnding = match.question && (match.report as SkyReport | null)?.order === "round";
  const title = isEnding
    ? t("SWV.aerial.phase.ending", { round: sky.round })
    : t(`SWV.aerial.phase.${phase}`, { round, ready, all: fliers.length });
  // A scene's name can be a secret from the players.
  const isElsewhere = game.user.isGM && scene !== sceneInView();
  return {
    title: isElsewhere ? t("SWV.aerial.phase.onScene", { title, scene: scene.name }) : title,
    body: { template: "aerial/sky", data },
  };
}

/** The scene's other creatures, any of whom the GM can bring into the fight. */
function bystanderList(match: Match<Sky>, { bystanders }: TurnOrder): object | false {
  const { rows, tools } = otherTokens.of(bystanders);
  return (
    rows.length > 0 && {
      title: t("SWV.aerial.sky.bystanders", { count: bystanders.length }),
      buttons: [...rows.map(({ token }) => joinButton(match, token, true)), ...tools],
    }
  );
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
    { label: t("SWV.aerial.obstacles.title"), icon: "chess-rook", run: () => openObstacleEditor(scene) },
    ...(match.state.phase === "free" ? [] : [stop]),
    { label, icon: "plane-arrival", run: land },
    ...(match.state.phase === "free" ? [{ label: leaveLabel, icon: "power-off", run: leave }] : []),
  ];
}
