import { attempt, explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { findActor } from "../../../foundry/tokens";
import { requireGM } from "../../../referee/command";
import { LIMITS } from "../../../rules/limits";
import { Refusal, required } from "../../../rules/refusal";
import { TEAMS, type Pair, type Team } from "../../../rules/team";
import { ARENA_KINDS, ARENA_LIMITS, type Arena } from "../../../rules/vines/arena";
import type { Options } from "../../../rules/vines/state";
import type { Block, Button, Inputs } from "../../../ui/draw";
import { wholeNumber, type FormField } from "../../../ui/fields";
import { applyColours } from "../../../ui/gameView";
import { onSheetChanged } from "../../../ui/sheetChanges";
import { openAfresh } from "../../../ui/singleWindow";
import { LiveWindow } from "../../../ui/window";
import { createArenaScene } from "../setup/arenaScene";
import { ratingsBlock } from "../chat/ratings";
import { coloursOf } from "../setup/colours";
import { matchUp, PLACES, sideProblems, sidesFor, withPlace, withPlayer, withSubstitute } from "../setup/lineUp";
import { membersOf, type Side } from "../referee/sides";
import { savedTeam, savedTeams } from "../setup/savedTeams";
import { teamsSetting } from "../settings";
import { freeArena, openFullMatch, openQuickPlay, type QuickPace } from "../setup/starting";
import { columnOf } from "./teamColumn";

const SIZES = ["length", "width", "height"] as const;
const HERE = "here";
/** The limit on selected tokens. It is more than can play, since spare ones can be removed in the window. */
const MOST_SELECTED = 40;

const labelOf = (name: string): string => t(`SWV.vines.setUp.${name}`);

/** The function's result, or else the text of the error that it threw. */
function valueOrProblem<T>(work: () => T): { value?: T; problem?: string } {
  try {
    return { value: work() };
  } catch (error) {
    return { problem: explain(error) };
  }
}

function numberIn(inputs: Inputs, name: string, [least, most]: readonly [number, number]): number {
  const [label, typed = ""] = [labelOf(name), inputs[name]];
  const value = wholeNumber(typed, label, undefined, "yards");
  if (value < least || value > most) throw new Refusal("badFigure", { label, typed, least, most });
  return value;
}

const FIRST_CHOICE = "spheroid";

const typedSizes = (inputs: Inputs): [string, number][] =>
  SIZES.filter((size) => inputs[size]?.trim()).map((size) => [size, numberIn(inputs, size, ARENA_LIMITS[size])]);

function arenaFrom(inputs: Inputs): Partial<Arena> {
  return {
    kind: ARENA_KINDS.find((kind) => kind === inputs.arena) ?? FIRST_CHOICE,
    ...Object.fromEntries(typedSizes(inputs)),
  };
}

class SetUpWindow extends LiveWindow {
  #stopListening: (() => void)[] = [];
  static override DEFAULT_OPTIONS = {
    id: "swv-vines-set-up",
    classes: ["swv-vines"],
    window: { title: "SWV.game.vines" },
    position: { width: 680, top: 40 },
  };

  readonly #redraw = (): void => this.refresh();

  constructor(readonly sides: Pair<Side>) {
    super();
  }

  #change(team: Team, side: Side): void {
    this.sides[team] = side;
    this.refresh();
  }

  protected view(): Block {
    const { sides } = this;
    const saved = valueOrProblem(savedTeams);
    const fixture = sides.every((side) => sideProblems(side).length === 0) ? valueOrProblem(() => matchUp(sides)) : {};
    const start = (key: string, icon: string | undefined, begin: (inputs: Inputs) => Promise<unknown>): Button => ({
      label: labelOf(key),
      icon,
      primary: icon !== undefined,
      run: async (inputs) => {
        await begin(inputs);
        await this.close();
      },
    });
    const quick = (pace: QuickPace): Button => start(pace, undefined, () => openQuickPlay(sides, pace));
    const justArena: Button = {
      label: labelOf("justArena"),
      run: async (inputs) => (await createArenaScene(arenaFrom(inputs))).view(),
    };
    const arenas = [...new Set([FIRST_CHOICE, ...ARENA_KINDS])].map((value) => ({
      value,
      label: t(`SWV.vines.arena.${value}`),
    }));
    const here = freeArena() ? [{ value: HERE, label: labelOf("here") }] : [];
    const field = (name: string, value: FormField["value"], more?: Partial<FormField>): FormField => ({
      name,
      value,
      label: labelOf(name),
      ...more,
    });

    applyColours(this.body, { colours: coloursOf(sides) });
    const data = {
      teams: TEAMS.map((team) => columnOf(team, sides, saved.value ?? [], (side) => this.#change(team, side))),
      problems: [saved.problem, fixture.problem].filter(Boolean),
      ratings: fixture.value && ratingsBlock(fixture.value, true),
      quick: [quick("atOnce"), quick("byRoll"), quick("betsFirst")],
      arena: field("arena", here[0]?.value ?? FIRST_CHOICE, { options: [...here, ...arenas] }),
      full: [
        start("highlights", "star", (inputs) => this.#startMatch(inputs, "highlights")),
        start("full", undefined, (inputs) => this.#startMatch(inputs, "full")),
        justArena,
      ],
      options: [
        field("halfRounds", 45, { short: true }),
        ...SIZES.map((size) => field(size, "", { short: true, placeholder: "–" })),
        field("defendersOnVines", false),
        field("askReferee", false),
      ],
    };
    return { template: "vines/set-up", data };
  }

  #startMatch(inputs: Inputs, mode: Options["mode"]): Promise<string> {
    const options = {
      mode,
      halfRounds: numberIn(inputs, "halfRounds", [1, LIMITS.halfRounds]),
      defendersOnVines: Boolean(inputs.defendersOnVines),
      askReferee: Boolean(inputs.askReferee),
    };
    if (inputs.arena === HERE && typedSizes(inputs).length > 0) throw new Refusal("vinesArenaHasSize");
    const where = inputs.arena === HERE ? required(freeArena(), "vinesNoArena") : arenaFrom(inputs);
    return openFullMatch(this.sides, where, options);
  }

  /** An input's name is what it sets, its team and, for a role, the player's row. */
  #typed({ name, value }: HTMLInputElement): void {
    const [what, number, row] = name.split(" ");
    const team = TEAMS[Number(number)];
    if (team === undefined) return;
    const side = this.sides[team];
    const [member, place] = [membersOf(side)[Number(row)], PLACES.find((place) => place === value)];
    if (what === "name") this.#change(team, { ...side, name: value.trim() || side.name });
    else if (what === "saved") this.#change(team, savedTeam(value) ?? side);
    else if (what === "role" && member && place) this.#change(team, withPlace(side, member, place));
  }

  #dropped(event: DragEvent): void {
    const team = TEAMS[Number((event.target as Element).closest<HTMLElement>("[data-team]")?.dataset.team)];
    if (team === undefined) return;
    event.preventDefault();
    const { uuid } = foundry.applications.ux.TextEditor.getDragEventData(event) as { uuid?: unknown };
    if (typeof uuid !== "string" || !findActor(uuid)) throw new Refusal("vinesNotAnActor");
    const [side, onBench] = [this.sides[team], (event.target as Element).closest("[data-bench]")];
    this.#change(team, onBench ? withSubstitute(side, { uuid, role: null }) : withPlayer(side, uuid));
  }

  protected override onOpened(body: HTMLElement): void {
    this.#stopListening = [teamsSetting.onChange(this.#redraw), onSheetChanged(() => this.refreshSoon())];
    body.addEventListener("change", ({ target }) => void attempt(() => this.#typed(target as HTMLInputElement)));
    body.addEventListener("dragover", (event) => event.preventDefault());
    body.addEventListener("drop", (event) => void attempt(() => this.#dropped(event)));
  }

  protected override onClosed(): void {
    for (const stop of this.#stopListening) stop();
  }
}

let last: SetUpWindow | undefined;

/** Opens the set-up window with the selected tokens or, if there are none, with the teams that it last had. */
export async function setUpVines(selected: TokenDocument[] = []): Promise<void> {
  requireGM(game.user);
  const tokens = selected.filter(({ actor }) => actor);
  if (tokens.length > MOST_SELECTED) throw new Refusal("vinesTooManyTokens", { count: tokens.length });
  const taken = valueOrProblem(savedTeams).value?.map(({ name }) => name) ?? [];
  const sides = tokens.length === 0 && last ? last.sides : sidesFor(tokens, taken);
  last = new SetUpWindow(sides);
  await openAfresh("vines set-up", last);
}
