import { t } from "../../foundry/i18n";
import { withParty } from "../../games/scorpion/apps/sides";
import { savedTeams } from "../../games/vines/setup/savedTeams";
import { isFriendly } from "../../foundry/tokens";
import { Refusal } from "../../rules/refusal";
import { MAX_A_SIDE } from "../../rules/scorpion/circle";
import { checkTeamCount, FORMATS, SPORTS, type Season } from "../../rules/seasons/season";
import { LINE_UP, MOST_SUBSTITUTES } from "../../rules/vines/teams";
import type { Block, Button, Inputs } from "../../ui/draw";
import { wholeNumber, type FormField } from "../../ui/fields";
import type { TeamEntry } from "../sports/sport";
import { galleryTeams, startSeason, USUAL_PRIZE } from "../starting";

/** By game, the names of the gallery's teams. */
export type ReadyTeams = Record<Season["game"], string[]>;

export async function readyTeams(): Promise<ReadyTeams> {
  const names = async (sport: Season["game"]): Promise<string[]> => (await galleryTeams(sport)).map(({ name }) => name);
  return { vines: await names("vines"), scorpion: await names("scorpion") };
}

/** The selected friendly tokens, or else the scene's party. */
function partyTokens(sport: Season["game"]): TokenDocument[] {
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  const tokens = canvas.scene ? withParty(selected, canvas.scene, () => true) : [];
  return tokens.filter(isFriendly).slice(0, sport === "vines" ? LINE_UP.length + MOST_SUBSTITUTES : MAX_A_SIDE);
}

/** `typed` is the form as it stood at its last change. */
export function setUpView(
  typed: Inputs,
  ready: ReadyTeams,
  onStarted: (id: string) => void,
  chooser: FormField | null,
): Block {
  const sport = SPORTS.find((one) => one === typed.game) ?? "vines";
  const party = partyTokens(sport);
  const names = new Set([...(sport === "vines" ? savedTeams().map(({ name }) => name) : []), ...ready[sport]]);
  const field = (name: string, value: string): FormField => ({ name, value, label: t(`SWV.season.field.${name}`) });

  async function start(inputs: Inputs): Promise<void> {
    const teams: Partial<TeamEntry>[] = [...names].filter((name) => inputs[`team ${name}`]).map((name) => ({ name }));
    if (inputs.party) teams.unshift({ name: inputs.partyName, players: party.map(({ uuid }) => uuid) });
    const count = wholeNumber(inputs.count, t("SWV.season.field.count"));
    checkTeamCount(count);
    if (teams.length > count) throw new Refusal("seasonTooManyTicked", { ticked: teams.length, given: count });
    while (teams.length < count) teams.push({});
    const kind = FORMATS.find((one) => one === inputs.kind) ?? "league";
    onStarted(await startSeason({ game: sport, kind, name: inputs.name, prize: inputs.prize, teams }));
  }

  const data = {
    theme: sport,
    fields: [
      { ...field("game", "vines"), options: SPORTS.map((value) => ({ value, label: t(`SWV.game.${value}`) })) },
      {
        ...field("kind", "league"),
        options: FORMATS.map((value) => ({ value, label: t(`SWV.season.kind.${value}`) })),
      },
      { ...field("count", "4"), short: true },
    ],
    more: [
      { ...field("name", ""), placeholder: t(`SWV.season.name.${sport}.${typed.kind ?? "league"}`) },
      field("prize", USUAL_PRIZE),
    ],
    party: party.length > 0 && {
      tick: { name: "party", value: true, label: party.map(({ name }) => name).join(", ") },
      name: field("partyName", t("SWV.scorpion.team.party")),
    },
    ready: [...names].map((name) => ({ name: `team ${name}`, label: name, value: false })),
    start: [{ label: t("SWV.season.start"), icon: "trophy", primary: true, run: start } satisfies Button],
    chooser,
  };
  return { template: "seasons/set-up", data };
}
