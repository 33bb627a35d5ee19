import { loadContent } from "../content/load";
import { GAMES } from "../content/names";
import { t } from "../foundry/i18n";
import { requireGM } from "../referee/command";
import { WEATHER_PRESETS } from "../rules/aerial/sky/weather";
import { Refusal, required } from "../rules/refusal";
import { ARENA_KINDS } from "../rules/vines/arena";
import { wholeNumber } from "../ui/fields";
import { PlainWindow, templatePart } from "../ui/form";
import { openRule } from "../ui/rules";
import type { VinesOptions } from "./types";

function oneOf<T extends string>(words: readonly T[], typed: string): T {
  const found = words.find((word) => word === typed.toLowerCase());
  return required(found, "notOneOf", { typed, words: words.join(", ") });
}

/**
 * Reads "Sky lance +2" as a weapon and a modifier. A weapon may be called "Sword +1", so the whole text is first tried
 * as its name.
 */
async function attackWith(typed: string): Promise<unknown> {
  const { startAttack } = await import("./aerial");
  const [, weapon, modifier] = /^(.*?)\s*([+−–-]\s*\d+)$/.exec(typed) ?? [];
  return startAttack({ weapon: typed || undefined }).catch((error: unknown) => {
    if (!modifier || !(error instanceof Refusal) || error.reason !== "noWeaponNamed") throw error;
    return startAttack({ weapon: weapon || undefined, modifier: wholeNumber(modifier, t("SWV.prompt.modifier")) });
  });
}

/** "Mudbank Monkeys vs Imperial Orchids". Teams that are not named are made up. */
function teamsIn(typed: string): (string | null)[] {
  const [first, second, ...more] = typed.split(/\s+vs?\.?\s+|^vs\.?\s+|\s+vs\.?$/i);
  if (more.length > 0) throw new Refusal("twoTeams");
  return [first || null, second || null];
}

async function vinesWith(typed: string, mode: VinesOptions["mode"]): Promise<unknown> {
  requireGM(game.user);
  const { isSavedTeam, startVines } = await import("./vines");
  const [first = "", ...rest] = typed.split(" ");
  const kind = ARENA_KINDS.find((candidate) => candidate === first.toLowerCase());
  // In "Forest Owls", the first word is not an arena if a saved team has that name.
  const arena = kind && rest.length > 0 && isSavedTeam(teamsIn(typed)[0] ?? "") ? undefined : kind;
  const teams = teamsIn(arena ? rest.join(" ") : typed);
  const [home] = teams;
  if (!arena && home && !isSavedTeam(home)) {
    throw new Refusal("noArenaOrTeam", { typed: home, arenas: ARENA_KINDS.join(", ") });
  }
  return startVines({ arena, teams, mode });
}

async function demoWith(typed: string): Promise<unknown> {
  if (!typed) throw new Refusal("whichDemo");
  const name = oneOf([...GAMES, "remove"], typed);
  const content = await loadContent();
  return name === "remove" ? content.askToRemoveDemos() : content.startDemo(name);
}

/** Each command gets the text after its name. The imports are dynamic so that it fetches its own game only. */
const COMMANDS = {
  async scorpion(typed) {
    const innings = typed ? wholeNumber(typed, t("SWV.scorpion.setUp.innings")) : undefined;
    return (await import("./scorpion")).startScorpion({ innings });
  },
  async aerial(typed) {
    const weather = typed ? oneOf(Object.keys(WEATHER_PRESETS), typed) : undefined;
    return (await import("./aerial")).startAerial({ weather });
  },
  attack: attackWith,
  highlights: (typed) => vinesWith(typed, "highlights"),
  vines: (typed) => vinesWith(typed, "full"),
  quick: async (typed) => (await import("./vines")).startQuickVines({ teams: teamsIn(typed) }),
  season: async () => (await import("../seasons/apps/seasonWindow")).showSeason(),
  gallery: async (typed) => (await loadContent()).openGallery(typed ? oneOf(GAMES, typed) : undefined),
  demo: demoWith,
  rules: (typed) => openRule(typed || "scorpion"),
} satisfies Record<string, (typed: string) => Promise<unknown>>;
const NAMES = Object.keys(COMMANDS) as (keyof typeof COMMANDS)[];

class HelpWindow extends PlainWindow {
  static override DEFAULT_OPTIONS = {
    id: "swv-commands",
    window: { title: "SWV.chat.title" },
    position: { width: 560 },
  };
  static override PARTS = { commands: templatePart("content/commands") };

  protected override async _prepareContext(): Promise<object> {
    const commands = NAMES.map((name) => ({
      name,
      takes: t(`SWV.chat.takes.${name}`),
      does: t(`SWV.chat.does.${name}`),
    }));
    return { commands };
  }
}

let help: HelpWindow | undefined;

export function runChatCommand(name: string, typed: string): Promise<unknown> {
  if (/^(help|\?|)$/i.test(name)) return (help ??= new HelpWindow()).open();
  return COMMANDS[oneOf(NAMES, name)](typed);
}
