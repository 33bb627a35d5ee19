import { attempt, explain } from "../../foundry/errors";
import { t } from "../../foundry/i18n";
import { readFlag } from "../../foundry/id";
import { at } from "../../rules/lists";
import { orRefusal } from "../../rules/orRefusal";
import { Refusal, required } from "../../rules/refusal";
import { isBought, namesOf } from "../../rules/seasons/changes";
import { currentRound, isDrawn, roundsOf, type DrawnFixture, type Fixture } from "../../rules/seasons/fixtures";
import type { Season } from "../../rules/seasons/season";
import { readInputs, type Block, type Button, type Inputs } from "../../ui/draw";
import type { FormField } from "../../ui/fields";
import { showMatch } from "../../ui/matchWindow";
import { onRefreshViews } from "../../ui/refresh";
import { openAfresh } from "../../ui/singleWindow";
import { LiveWindow } from "../../ui/window";
import { seasonEntries, seasonEntry, summaryIn } from "../entries";
import { goneWarning, isUnplayed, playAtTable, playFixtures } from "../playing";
import { fixtureView, roundName, seasonRecord } from "../record";
import { sportOf } from "../sports";
import { isPerson } from "../sports/sport";
import { startNextSeason } from "../starting";
import { followMatches, readSeason, undoChange, updateSeason } from "../store";
import { askForBribe, askForResult, askForTransfer } from "./forms";
import { readyTeams, setUpView, type ReadyTeams } from "./setUp";

const HOOKS = ["createJournalEntry", "updateJournalEntry", "deleteJournalEntry"] as const;
/** Careers shows what is on the players' sheets. */
const SHEET_HOOKS = ["updateActor", "deleteActor", "deleteToken", "createActiveEffect", "deleteActiveEffect"] as const;

const button = (key: string, icon: string, run: Button["run"]): Button => ({
  label: t(`SWV.season.${key}`),
  icon,
  run,
});

const playersIn = ({ teams }: Season, { sides }: DrawnFixture): number[] =>
  sides.flatMap((side) => at(teams, side).players);

const hasPeople = (season: Season, fixture: DrawnFixture): boolean =>
  playersIn(season, fixture).some((index) => isPerson(at(season.players, index)));

/** Null if there is no other season to go to. */
function seasonChooser(shown: string | undefined): FormField | null {
  const options = seasonEntries().map(({ id, name }) => ({ value: id ?? "", label: name }));
  if (!options.some(({ value }) => value === shown)) options.unshift({ value: "", label: "…" });
  return options.length > 1
    ? { name: "season", label: t("SWV.season.field.season"), value: shown ?? "", options }
    : null;
}

class SeasonWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "swv-season",
    classes: ["swv-seasons"],
    window: { title: "SWV.season.title" },
    position: { width: 620, top: 50 },
  };

  #typed: Inputs = {};
  #stopListening: (() => void)[] = [];

  /** With no `seasonId`, it sets a new season up. */
  constructor(
    private seasonId: string | undefined,
    private readonly ready: ReadyTeams,
  ) {
    super();
  }

  #show(id: string | undefined): void {
    [this.seasonId, this.#typed] = [id, {}];
    this.refresh();
  }

  protected view(): Block {
    const id = this.seasonId;
    const chooser = seasonChooser(id);
    if (!id) return setUpView(this.#typed, this.ready, (made) => this.#show(made), chooser);

    const gm = (...buttons: Button[]): Button[] => (game.user.isGM ? buttons : []);
    const startAnother = gm(button("new", "plus", () => this.#show(undefined)));
    const stored = orRefusal(() => readSeason(id));
    if (stored instanceof Refusal)
      return { template: "seasons/window", data: { fault: explain(stored), tools: startAnother, chooser } };
    const { season, history } = stored;
    const fixtures = currentRound(season);
    const round = fixtures[0]?.round;
    const correct = (fixture: Fixture): Button | null =>
      game.user.isGM && isDrawn(fixture)
        ? { label: t("SWV.season.correct.text", namesOf(season, fixture)), run: () => askForResult(id, fixture.key) }
        : null;
    const undo = history.slice(-1).map(({ change }): Button => {
      return {
        label: t("SWV.match.undo"),
        fullLabel: t(`SWV.season.undo.${change}`),
        icon: "rotate-left",
        run: () => undoChange(id),
      };
    });
    const modes = sportOf(season).modes.map((value) => ({ value, label: t(`SWV.season.mode.${value}`) }));
    const data = {
      ...seasonRecord(season, foundry.utils.escapeHTML, correct),
      theme: season.game,
      name: seasonEntry(id).name,
      stage: round !== undefined && roundName(season, round),
      ofRounds:
        season.kind === "league" &&
        round !== undefined &&
        t("SWV.season.round.of", { rounds: roundsOf(season).length }),
      fixtures: fixtures.map((fixture) => ({ ...this.#fixture(id, season, fixture), correct: correct(fixture) })),
      mode: game.user.isGM &&
        fixtures.some(isUnplayed) && {
          name: "mode",
          label: t("SWV.season.field.mode"),
          value: season.mode ?? at(modes, 0).value,
          options: modes,
        },
      actions: gm(...this.#nextSteps(id, season, fixtures)),
      warnings: game.user.isGM ? season.teams.flatMap((team) => goneWarning(season, team)) : [],
      tools: [
        ...gm(
          ...undo,
          button("transfer.title", "right-left", () => askForTransfer(id)),
        ),
        ...(season.game === "vines" && round !== undefined
          ? gm(button("bribe.title", "user-secret", () => askForBribe(id)))
          : []),
        ...startAnother,
      ],
      chooser,
    };
    return { template: "seasons/window", data };
  }

  #fixture(id: string, season: Season, fixture: DrawnFixture): object {
    const { key, link, result, round } = fixture;
    const names = namesOf(season, fixture);
    const play: Button = {
      ...button("play", "play", async ({ mode = "" }) => {
        await playAtTable(id, key, mode);
        // It would cover the match. The last card leads back here.
        await this.close();
      }),
      fullLabel: t("SWV.season.playInFull", names),
      primary: hasPeople(season, fixture),
    };
    const watch = link && button("watch", "table-list", () => showMatch(link.match));
    const bought = playersIn(season, fixture).filter((player) => game.user.isGM && isBought(season, round, player));
    return {
      ...fixtureView(season, fixture, foundry.utils.escapeHTML),
      action: watch ?? (game.user.isGM && !result && play),
      secret:
        bought.length > 0 &&
        t("SWV.season.bribe.secret", { names: bought.map((index) => at(season.players, index).name).join(", ") }),
    };
  }

  #nextSteps(id: string, season: Season, fixtures: DrawnFixture[]): Button[] {
    if (fixtures.length === 0)
      return [{ ...button("next", "forward", async () => this.#show(await startNextSeason(id))), primary: true }];
    const unplayed = fixtures.filter(isUnplayed);
    const others = unplayed.filter((fixture) => !hasPeople(season, fixture));
    const chosen = others.length > 0 ? others : unplayed;
    const key = others.length === 0 ? "playForPeople" : others.length < fixtures.length ? "playOthers" : "playRound";
    const play = button(key, "forward-fast", () =>
      playFixtures(
        id,
        chosen.map((fixture) => fixture.key),
      ),
    );
    return chosen.length > 0 ? [{ ...play, primary: others.length > 0 }] : [];
  }

  protected override onOpened(body: HTMLElement): void {
    const refresh = (): void => this.refreshSoon();
    const onEntry = (entry: JournalEntry): void => void (readFlag(entry, "season") !== undefined && refresh());
    const hooks = [
      ...HOOKS.map((name) => [name, Hooks.on(name, onEntry)] as const),
      ...SHEET_HOOKS.map((name) => [name, Hooks.on(name, refresh)] as const),
    ];
    this.#stopListening = [
      onRefreshViews(refresh),
      ...hooks.map(
        ([name, hook]) =>
          () =>
            Hooks.off(name, hook),
      ),
    ];
    body.addEventListener("change", ({ target }) => {
      this.#typed = readInputs(body);
      void attempt(() => this.#onChange((target as HTMLInputElement).name));
    });
  }

  async #onChange(field: string): Promise<void> {
    const [id, { season: chosen, mode }] = [this.seasonId, this.#typed];
    if (field === "season" && chosen) this.#show(chosen);
    else if (field === "mode" && id) await updateSeason(id, ({ season }) => (season.mode = mode));
    else this.refresh();
  }

  protected override onClosed(): void {
    for (const stop of this.#stopListening) stop();
  }
}

/** Shows a season, by default one that is still being played. In a world with none, a GM gets the set-up. */
export async function showSeason(id?: string): Promise<void> {
  const isUnfinished = (entry: JournalEntry): boolean => orRefusal(() => summaryIn(entry).champion) === null;
  const shown = id ?? (seasonEntries().findLast(isUnfinished) ?? seasonEntries().at(-1))?.id ?? undefined;
  if (!game.user.isGM) required(shown, "seasonNone");
  followMatches();
  await openAfresh("season", new SeasonWindow(shown, await readyTeams()));
}
