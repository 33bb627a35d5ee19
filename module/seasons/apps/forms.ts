// The GM's small forms: a corrected result, a transfer and a bribe.
import { t } from "../../foundry/i18n";
import { at } from "../../rules/lists";
import { Refusal, required } from "../../rules/refusal";
import { buy, correctResult, fixtureIn, namesOf, sign, tiesRestingOn, transfer } from "../../rules/seasons/changes";
import type { DrawnFixture } from "../../rules/seasons/fixtures";
import { teamOf, type Season, type SeasonPlayer } from "../../rules/seasons/season";
import { tableOf } from "../../rules/seasons/table";
import { ask } from "../../ui/dialogs";
import type { Button, Inputs } from "../../ui/draw";
import { wholeNumber, type FormField } from "../../ui/fields";
import { roleName } from "../careers";
import { sportOf } from "../sports";
import { isPerson, playerFrom, randomSeed } from "../sports/sport";
import { checkPlayers } from "../starting";
import { changeSeason, readSeason } from "../store";

/** What else a correction would change. */
function consequences(season: Season, { key, link }: DrawnFixture): string[] {
  const ties = tiesRestingOn(season, key).map((tie) => t("SWV.vinesRules.versus", namesOf(season, tie)));
  const team = ties.length > 0 && season.teams[tableOf(season).champion ?? -1]?.name;
  return [
    ties.length > 0 && t("SWV.season.correct.reopens", { ties: ties.join("; ") }),
    team && t("SWV.season.correct.dethrones", { team }),
    link && t("SWV.season.correct.unlinks"),
  ].filter((sentence) => typeof sentence === "string");
}

export function askForResult(id: string, key: string): Promise<boolean> {
  const { season } = readSeason(id);
  const fixture = fixtureIn(season, key);
  const { first, second } = namesOf(season, fixture);
  const action = (name: string, score: (inputs: Inputs) => [number, number] | null): Button => ({
    label: t(`SWV.season.correct.${name}`),
    primary: name === "save",
    run: (inputs) => changeSeason(id, "correction", (latest) => correctResult(latest, key, score(inputs))),
  });
  return ask(t("SWV.season.correct.title"), {
    text: [t("SWV.season.correct.text", { first, second }), ...consequences(season, fixture)].join(" "),
    fields: [
      { name: "first", label: first, value: fixture.result?.score[0] ?? "", short: true },
      { name: "second", label: second, value: fixture.result?.score[1] ?? "", short: true },
    ],
    actions: [
      action("save", (inputs) => [wholeNumber(inputs.first, first), wholeNumber(inputs.second, second)]),
      ...(fixture.result ? [action("clear", () => null)] : []),
    ],
  });
}

function playerField(
  season: Season,
  name: string,
  isListed: (player: SeasonPlayer) => boolean = () => true,
): FormField {
  const options = season.teams.flatMap((team) =>
    team.players.flatMap((value, place) => {
      const player = at(season.players, value);
      const label = [team.name, player.name, roleName(season, place)].filter(Boolean).join(" · ");
      return isListed(player) ? { value, label } : [];
    }),
  );
  return { name, label: t(`SWV.season.field.${name}`), value: options[0]?.value ?? "", options, wide: true };
}

function signSelected(season: Season, leaving: number): void {
  const [token, ...others] = canvas.tokens?.controlled ?? [];
  if (!token || others.length > 0) throw new Refusal("seasonSelectOne");
  sign(season, leaving, playerFrom(token.document.uuid));
  checkPlayers(season);
}

function signReserve(season: Season, leaving: number): void {
  const { players } = required(season.teams[teamOf(season, leaving)], "seasonNoPlayer");
  const squad = players.map((index) => at(season.players, index));
  sign(season, leaving, sportOf(season).reserve(squad, players.indexOf(leaving), randomSeed()));
}

export function askForTransfer(id: string): Promise<boolean> {
  const { season } = readSeason(id);
  const action = (name: string, make: (latest: Season, player: number, other: number) => void): Button => ({
    label: t(`SWV.season.transfer.${name}`),
    primary: name === "swap",
    run: ({ player, other }) => changeSeason(id, "transfer", (latest) => make(latest, Number(player), Number(other))),
  });
  return ask(t("SWV.season.transfer.title"), {
    text: t("SWV.season.transfer.text"),
    fields: [
      playerField(season, "player"),
      { ...playerField(season, "other"), value: at(season.teams, 1).players[0] ?? "" },
    ],
    actions: [action("swap", transfer), action("selected", signSelected), action("reserve", signReserve)],
  });
}

export function askForBribe(id: string): Promise<boolean> {
  const run: Button["run"] = ({ player }) => changeSeason(id, "bribe", (latest) => buy(latest, Number(player)));
  return ask(t("SWV.season.bribe.title"), {
    text: t("SWV.season.bribe.text"),
    fields: [playerField(readSeason(id).season, "player", (player) => !isPerson(player))],
    actions: [{ label: t("SWV.season.bribe.buy"), primary: true, run }],
  });
}
