import { moduleTypeOf } from "../../../data/typeData";
import { attempt, explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { art } from "../../../foundry/id";
import { actorOf, findToken } from "../../../foundry/tokens";
import { conditionOf } from "../../../hosts/condition";
import { readCreature } from "../../../hosts/creature";
import { defaultInitiativeDie } from "../../../hosts/registry";
import { readStatSources } from "../../../hosts/statSources";
import { sum } from "../../../rules/lists";
import { required } from "../../../rules/refusal";
import { checkTeamSizes, MAX_A_SIDE } from "../../../rules/scorpion/circle";
import { NOMAD_STRENGTHS } from "../../../rules/scorpion/entrants";
import { TEAMS, type Pair, type Team } from "../../../rules/team";
import { readInputs, type Block, type Button, type Inputs } from "../../../ui/draw";
import { wholeNumber, type FormField } from "../../../ui/fields";
import { openMatch } from "../../../ui/send";
import { onSheetChanged } from "../../../ui/sheetChanges";
import { openAfresh } from "../../../ui/singleWindow";
import { LiveWindow } from "../../../ui/window";
import { scorpionGame } from "../referee/game";
import { speciesOf, type LineUp } from "../referee/seating";
import { friendlyMatch } from "../settings";
import { circleOf } from "../view";
import { byAllegiance, filled, splitParty, withParty, type Sides } from "./sides";

const BENCH = 2;
type Place = Team | typeof BENCH;
const PLACE_ICONS = ["arrow-left", "arrow-right", "chair"];

function usualNames(tokens: TokenDocument[]): Pair<string> {
  const first = tokens.some((token) => actorOf(token).hasPlayerOwner) ? "party" : "hunters";
  return [t(`SWV.scorpion.team.${first}`), t("SWV.scorpion.team.nomads")];
}

/** The usual match for these tokens: what the set-up window opens with, and what a macro starts. */
export function usualLineUp(tokens: TokenDocument[]): LineUp {
  const { teams, bench } = byAllegiance(tokens);
  const names = usualNames(tokens);
  return {
    teams: [
      { name: names[0], players: teams[0] },
      { name: names[1], players: teams[1] },
    ],
    bench,
    innings: 3,
    triples: true,
    initiativeDie: defaultInitiativeDie(),
    friendly: friendlyMatch.get(),
    scorpion: null,
    near: canvas.ready && canvas.stage ? { x: canvas.stage.pivot.x, y: canvas.stage.pivot.y } : undefined,
  };
}

class SetUpWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "swv-scorpion-set-up",
    classes: ["swv-scorpion"],
    window: { title: "SWV.game.scorpion" },
    position: { width: 580 },
  };

  readonly #usual: LineUp;
  #sides: Sides;
  /** What the teams are called until the GM types something else. */
  #names: Pair<string>;
  /** What the GM last typed, which the warnings and the buttons' labels depend on. */
  #inputs: Inputs | undefined;
  #stopListening?: () => void;

  constructor(
    private readonly scene: Scene,
    private readonly tokens: TokenDocument[],
  ) {
    super();
    this.#usual = usualLineUp(tokens);
    this.#sides = byAllegiance(tokens);
    this.#names = usualNames(tokens);
  }

  protected view(): Block {
    const { teams, bench } = this.#sides;
    const arrange = (key: string, sides: () => Sides): Button => ({
      label: t(`SWV.scorpion.setUp.${key}`),
      run: () => this.#arrange(sides()),
    });
    const tokens = withParty(this.tokens, this.scene, (uuid) => !circleOf(uuid));
    const preset = (key: string, sidesOf: typeof byAllegiance): Button => ({
      ...arrange(key, () => this.#named(sidesOf(tokens), tokens, sidesOf === splitParty)),
      disabled: tokens.length > 0 ? undefined : t("SWV.scorpion.setUp.noParty"),
    });
    const problem = this.#problem();
    const data = {
      teams: TEAMS.map((team) => ({
        name: this.#names[team],
        label: t("SWV.scorpion.setUp.teamName", { number: team + 1 }),
        rows: teams[team].map((uuid, index) => this.#row(uuid, team, index)),
        add: teams[team].length < MAX_A_SIDE && {
          ...arrange("addNomad", () => this.#withNomad(team)),
          icon: "plus",
          repeats: true,
        },
      })),
      bench: bench.map((uuid, index) => this.#row(uuid, BENCH, index)),
      presets: [
        preset("againstNomads", byAllegiance),
        preset("split", splitParty),
        arrange("fill", () => filled(this.#sides)),
      ],
      fields: this.#fields(),
      challenge: t("SWV.scorpion.setUp.challengeText", { team: this.#teamName(1) }),
      problem,
      warnings: this.#warnings(),
      start: [
        {
          label: t("SWV.scorpion.setUp.start"),
          icon: "fire",
          primary: true,
          run: (inputs) => this.#start(inputs),
        } satisfies Button,
      ],
    };
    return { template: "scorpion/set-up", data };
  }

  #fields(): FormField[] {
    const { innings, initiativeDie, triples, friendly } = this.#usual;
    const field = (name: string, value: FormField["value"]): FormField => ({
      name,
      value,
      label: t(`SWV.scorpion.setUp.${name}`),
    });
    const kinds = game.actors
      .filter((actor) => moduleTypeOf(actor) === "scorpion")
      .map(({ uuid, name }) => ({ value: uuid, label: name }));
    const strengths = NOMAD_STRENGTHS.map((value) => ({ value, label: t(`SWV.scorpion.strength.${value}`) }));
    return [
      { ...field("innings", innings), short: true },
      { ...field("initiativeDie", initiativeDie), short: true },
      { ...field("strength", 1), options: strengths },
      field("triples", triples),
      field("friendly", friendly),
      field("rollForPeople", false),
      field("taunts", false),
      ...(kinds.length > 0
        ? [{ ...field("species", ""), options: [{ value: "", label: t("SWV.scorpion.blue") }, ...kinds] }]
        : []),
    ];
  }

  #row(uuid: string | null, place: Place, index: number): object {
    const token = uuid ? findToken(uuid) : null;
    const moveTo = (to: Place): Button => {
      const where = to === BENCH ? t("SWV.scorpion.setUp.bench") : this.#teamName(to);
      const label = token
        ? t("SWV.scorpion.setUp.moveTo", { name: token.name, place: where })
        : t("SWV.scorpion.setUp.remove");
      return { label, icon: token ? PLACE_ICONS[to] : "xmark", run: () => this.#move(place, index, to) };
    };
    const seat = `${place} ${index}`;
    if (!token?.actor)
      return { seat, name: t("SWV.scorpion.setUp.nomad"), img: art("nomad-1"), moves: [moveTo(BENCH)] };
    const { hp, ac } = readCreature(token.actor);
    const moves = ([0, 1, BENCH] as const).filter((to) => to !== place).map(moveTo);
    return {
      seat,
      name: token.name,
      img: token.texture.src,
      numbers: t("SWV.scorpion.setUp.numbers", { hp, ac }),
      moves,
    };
  }

  #teamName(team: Team): string {
    return this.#inputs?.[`team${team}`]?.trim() || this.#names[team];
  }

  /** Renames the teams for a preset, since half of a split party are not "Nomads". A name that the GM typed stays. */
  #named(sides: Sides, tokens: TokenDocument[], byCaptain: boolean): Sides {
    const names = usualNames(tokens);
    for (const team of TEAMS) {
      const captain = byCaptain ? findToken(sides.teams[team][0] ?? "") : null;
      if (captain) names[team] = t("SWV.scorpion.team.of", { name: captain.name });
      if (this.#teamName(team) !== this.#names[team]) continue;
      this.#names[team] = names[team];
      if (this.#inputs) this.#inputs[`team${team}`] = names[team];
    }
    return sides;
  }

  #problem(): string | null {
    try {
      checkTeamSizes(this.#sides.teams[0].length, this.#sides.teams[1].length);
      speciesOf(this.#inputs?.species || null);
      return null;
    } catch (error) {
      return explain(error);
    }
  }

  #warnings(): string[] {
    if (this.#problem()) return [];
    const { dice, bonus } = speciesOf(this.#inputs?.species || null).scorpion.sting;
    const friendly = this.#inputs ? Boolean(this.#inputs.friendly) : this.#usual.friendly;
    const seated = this.#sides.teams.flat().flatMap((uuid) => findToken(uuid ?? "") ?? []);
    const warn = (key: string, applies: (actor: Actor, token: TokenDocument) => boolean): string[] => {
      const names = seated.filter((token) => token.actor && applies(token.actor, token)).map(({ name }) => name);
      return names.length > 0 ? [t(`SWV.scorpion.setUp.${key}`, { names: names.join(", ") })] : [];
    };
    const hpOf = (actor: Actor): number => readCreature(actor).hp;
    const guessed = (actor: Actor): boolean => {
      const { origins } = readStatSources(actor);
      return origins.hp === "default" || origins.ac === "default";
    };
    return [
      ...warn("down", (actor) => hpOf(actor) <= 0),
      ...warn("asleep", (actor, token) => hpOf(actor) > 0 && conditionOf(token) !== "able"),
      ...warn("couldDie", (actor) => !friendly && hpOf(actor) > 0 && hpOf(actor) <= sum(dice) + bonus),
      ...warn("defaults", guessed),
    ];
  }

  #withNomad(team: Team): Sides {
    const sides = structuredClone(this.#sides);
    sides.teams[team].push(null);
    return sides;
  }

  #move(from: number, index: number, to: number): void {
    const sides = structuredClone(this.#sides);
    const places = [...sides.teams, sides.bench];
    const [uuid = null] = places[from]?.splice(index, 1) ?? [];
    if (uuid || to !== BENCH) places[to]?.push(uuid);
    this.#arrange(sides);
  }

  #arrange(sides: Sides): void {
    this.#sides = sides;
    this.refresh();
  }

  protected override onClosed(): void {
    this.#stopListening?.();
  }

  protected override onOpened(body: HTMLElement): void {
    this.#stopListening = onSheetChanged(() => this.refreshSoon());
    let dragged: string | undefined;
    const around = (event: Event, key: string): string | undefined =>
      (event.target as Element).closest<HTMLElement>(`[data-${key}]`)?.dataset[key];
    body.addEventListener("change", () => {
      this.#inputs = readInputs(body);
      void attempt(() => this.refresh());
    });
    body.addEventListener("dragstart", (event) => {
      dragged = around(event, "seat");
      event.dataTransfer?.setData("text/plain", "{}");
    });
    body.addEventListener("dragend", () => (dragged = undefined));
    body.addEventListener("dragover", (event) => dragged && around(event, "place") && event.preventDefault());
    body.addEventListener("drop", (event) => {
      const [from, index] = dragged?.split(" ").map(Number) ?? [];
      const to = around(event, "place");
      if (from === undefined || index === undefined || !to) return;
      event.preventDefault();
      this.#move(from, index, Number(to));
    });
  }

  async #start(inputs: Inputs): Promise<void> {
    this.#inputs = inputs;
    const side = (team: Team): LineUp["teams"][Team] => ({
      name: this.#teamName(team),
      players: this.#sides.teams[team],
    });
    const lineUp: LineUp = {
      ...this.#usual,
      teams: [side(0), side(1)],
      bench: this.#sides.bench,
      innings: wholeNumber(inputs.innings, t("SWV.scorpion.setUp.innings")),
      initiativeDie: wholeNumber(inputs.initiativeDie, t("SWV.scorpion.setUp.initiativeDie"), undefined, "die"),
      triples: Boolean(inputs.triples),
      friendly: Boolean(inputs.friendly),
      ownRolls: !inputs.rollForPeople,
      taunts: Boolean(inputs.taunts),
      strength: Number(inputs.strength ?? 1),
      scorpion: inputs.species || null,
    };
    await openMatch(scorpionGame, this.scene.id, lineUp);
    canvas.tokens?.releaseAll();
    await this.close();
  }
}

export async function setUpCircle(selected: TokenDocument[]): Promise<void> {
  const tokens = selected.filter((token) => moduleTypeOf(actorOf(token)) !== "scorpion");
  const scene = required(tokens[0]?.parent ?? canvas.scene, "noScene");
  await openAfresh("scorpion set-up", new SetUpWindow(scene, tokens));
}
