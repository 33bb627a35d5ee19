import { t, type Substitutions } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { at } from "../../../rules/lists";
import { TEAMS } from "../../../rules/team";
import { CALLS, type Slot } from "../../../rules/vines/choices";
import type { VinesEvent } from "../../../rules/vines/events";
import { OFFENCE_RULES } from "../../../rules/vines/offences";
import { yardsBetween } from "../../../rules/vines/space";
import type { Line } from "../../../ui/lines";
import type { VinesReport } from "../referee/state";
import { poolViews, testViews } from "./pool";
import { quickLine } from "./quickLines";

export function playerName({ players }: Pick<VinesReport, "players">, slot: Slot): string {
  const { id, name } = at(players, slot);
  return canSee(id) ? name : t("SWV.unseen");
}

/** The card's line for an event, or null if the line before it has said the same. */
export function lineOf(event: VinesEvent, report: VinesReport): Line | null {
  const name = (slot: Slot): string => playerName(report, slot);
  const slot = "player" in event ? event.player : null;
  const player = slot === null ? undefined : at(report.players, slot);
  const line = (
    key: string,
    icon: string,
    rule: string,
    values: Substitutions = {},
    more: Partial<Line> = {},
  ): Line => ({
    text: t(`SWV.vines.line.${key}`, { name: player?.name ?? "", ...values }),
    team: player?.team,
    about: player && [player.id],
    rolls: "difficulty" in event ? testViews(event) : undefined,
    icon,
    rule,
    ...more,
  });
  /** The key of a roll that failed ends in "Failed". */
  const keyForResult = (key: string): string => ("success" in event && !event.success ? `${key}Failed` : key);
  const yards = "yards" in event ? Math.round(event.yards) : 0;

  switch (event.type) {
    case "quickToss":
    case "quickAttack":
    case "quickEnd":
      return quickLine(event, report.teams);
    case "inspection":
      return event.caught.length === 0
        ? line("inspected", "magnifying-glass", "V27", {}, { tone: "aside" })
        : line("caught", "magnifying-glass", "V27", { names: event.caught.map(name).join(", ") }, { tone: "bad" });
    case "tipOff": {
      const { captains, winner, rolls: thrown } = event;
      const rolls = thrown ? TEAMS.flatMap((team) => poolViews(thrown[team], name(captains[team]))) : [];
      if (winner === null) return line("tipOffTied", "hand", "V13", {}, { tone: "aside", rolls });
      const values = { name: name(captains[winner]) };
      return line(thrown ? "tipOff" : "tipOffCharm", "hand", "V13", values, { tone: "heading", team: winner, rolls });
    }
    case "round":
      return line("round", "stopwatch", "V11", { round: event.round }, { tone: "aside" });
    case "leap": {
      const values = { yards: Math.round(yardsBetween(event.from, event.to)), height: Math.round(event.to.z) };
      return event.withCordon
        ? line("carry", "person-running", "V14", values)
        : line("leap", "person-running", "V14", values, { tone: "aside" });
    }
    case "endTurn":
      return line("endTurn", "check", "V11");
    case "leapCharm": {
      const motes = t("SWV.vines.cost.motes", { count: event.use.motes });
      return line("leapCharm", "sun", "V29", { charm: event.use.name, motes, yards });
    }
    case "landing":
      return event.cause === "tree"
        ? line(keyForResult("landing"), "tree", "V15")
        : line(keyForResult("footing"), "person-falling", "V22");
    case "grab":
      return line(keyForResult(event.keeping ? "grabKeeping" : "grab"), "hand-fist", "V16");
    case "fell":
      return line("fell", "person-falling", "V16", { yards }, { tone: "bad" });
    case "pass":
      return line(keyForResult("pass"), "share", "V17", { other: name(event.target), yards });
    case "shot":
      return line(keyForResult("shot"), "crosshairs", "V18", { yards });
    case "throwAt": {
      const rolls = [...poolViews(event.roll), ...poolViews(event.dodge, name(event.target))];
      return line(event.hit ? "throwAt" : "throwAtFailed", "meteor", "V25", { other: name(event.target) }, { rolls });
    }
    case "intercept":
      return line(keyForResult("intercept"), "hand", "V19", {}, event.success ? { tone: "good" } : {});
    case "save":
      return line(keyForResult("save"), "shield", "V18", {}, event.success ? { tone: "good" } : {});
    case "goal": {
      const more = {
        tone: "result",
        team: event.team,
        badge: event.score.join("–"),
        about: [],
      } satisfies Partial<Line>;
      const values = { team: report.teams[event.team].name, name: slot === null ? "" : name(slot) };
      return line(slot === null ? "teamGoal" : "goal", "bullseye", "V18", values, more);
    }
    case "check": {
      const { mover, winner, response } = event;
      const outcome = winner === null ? "Tied" : winner === mover ? "Won" : "Lost";
      const values = { other: name(mover), blow: t(`SWV.vines.blow.${event.blow}`) };
      const rolls = [...poolViews(event.roll, name(event.player)), ...poolViews(event.moverRoll, name(mover))];
      return response === "carry"
        ? line(`carry${outcome}`, "burst", "V22", values, { rolls })
        : line(`tackle${outcome}`, "burst", "V23", values, { rolls });
    }
    case "damage": {
      const key = event.levels === 0 ? "unhurt" : event.lethal ? "lethal" : "bashing";
      const more: Partial<Line> = { tone: event.levels > 0 ? "bad" : "aside", rolls: poolViews(event.roll) };
      return line(key, "droplet", event.lethal ? "V26" : "V10", { levels: event.levels, soak: event.soak }, more);
    }
    case "stun":
      return line(
        keyForResult("stun"),
        "face-dizzy",
        "V22",
        { count: event.rounds },
        { tone: event.success ? "aside" : "bad" },
      );
    case "sap":
      return line(
        keyForResult("sap"),
        "leaf",
        "V25",
        { level: event.euphoria },
        { tone: event.success ? "aside" : "bad" },
      );
    case "loose":
      return line("loose", "circle-dot", "V20");
    case "scramble": {
      const rolls = event.tries.flatMap(({ player, roll }) => poolViews(roll, name(player)));
      if (event.winner === null) return line("scrambleFailed", "arrow-down", "V20", {}, { rolls });
      return line(
        "scramble",
        "hands",
        "V20",
        { name: name(event.winner) },
        { rolls, team: at(report.players, event.winner).team },
      );
    }
    case "possession":
      // A shot with no success to spare needs no save, so no other line says what became of it.
      if (event.how === "save" && report.events[report.events.indexOf(event) - 1]?.type !== "save")
        return line("gathered", "shield", "V18");
      return ["scoop", "turnover", "restart"].includes(event.how) ? line(event.how, "right-left", "V24") : null;
    case "foul": {
      const { key, penalty, sight } = event;
      const offence = t(`SWV.vines.offence.${event.offence}`);
      const options = CALLS.map((value) => ({ value, label: t(`SWV.vines.option.${value}`) }));
      return line(
        penalty ? "foul" : "wavedOff",
        "flag",
        OFFENCE_RULES[event.offence].rule,
        { offence },
        {
          tone: penalty ? "bad" : undefined,
          rolls: sight ? testViews(sight, t("SWV.vines.referee.name")) : [],
          choice: key ? { name: key, label: offence, value: penalty ? "call" : "waveOff", options } : undefined,
        },
      );
    }
    case "out":
      return line(`out.${event.reason}`, "user-slash", "", { count: event.rounds ?? 0 }, { tone: "bad" });
    case "defence":
      return line(`defence.${event.choice}`, "shield-halved", "V31");
    case "substitution":
      return line("substitution", "right-left", "V1", {
        other: canSee(event.off.id) ? event.off.name : t("SWV.unseen"),
      });
    case "back":
      return line("back", "user-check", "", {}, { tone: "aside" });
    case "halfTime":
      return line("halfTime", "hourglass-half", "V12", {}, { tone: "result", badge: event.score.join("–") });
    case "suddenDeath":
      return line("suddenDeath", "bolt", "V12", {}, { tone: "result" });
    case "end":
      return line(
        `end.${event.by}`,
        "trophy",
        "V12",
        { team: report.teams[event.winner].name },
        { tone: "result", team: event.winner },
      );
    default:
      return event satisfies never;
  }
}
