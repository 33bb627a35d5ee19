import { askToRemoveDemos } from "../content/demoRemoval";
import { startDemo } from "../content/demos";
import { openGallery } from "../content/gallery";
import { GAMES } from "../content/names";
import { t } from "../foundry/i18n";
import { savedTeam } from "../games/vines/setup/savedTeams";
import { WEATHER_PRESETS } from "../rules/aerial/sky/weather";
import { Refusal, required } from "../rules/refusal";
import { ARENA_KINDS } from "../rules/vines/arena";
import type { Block } from "../ui/draw";
import { wholeNumber } from "../ui/fields";
import { openRule } from "../ui/rules";
import { LiveWindow } from "../ui/window";
import { attack, startAerial, startQuickVines, startScorpion, startVines } from "./starts";

function oneOf<T extends string>(words: readonly T[], typed: string): T {
  const found = words.find((word) => word === typed.toLowerCase());
  return required(found, "notOneOf", { typed, words: words.join(", ") });
}

/** "Sky lance +2": a modifier has a sign, and comes last. A weapon may be called "Sword +1", so its whole name is tried first. */
function attackWith(typed: string): Promise<unknown> {
  const [, weapon, modifier] = /^(.*?)\s*([+−–-]\s*\d+)$/.exec(typed) ?? [];
  const whole = attack({ weapon: typed || undefined });
  return whole.catch((error: unknown) => {
    if (!modifier || !(error instanceof Refusal) || error.reason !== "noWeaponNamed") throw error;
    return attack({ weapon: weapon || undefined, modifier: wholeNumber(modifier, t("SWV.prompt.modifier")) });
  });
}

/** "Mudbank Monkeys vs Imperial Orchids". Teams that are not named are made up. */
function teamsIn(typed: string): (string | null)[] {
  const [first, second, ...more] = typed.split(/\s+vs?\.?\s+|^vs\.?\s+|\s+vs\.?$/i);
  if (more.length > 0) throw new Refusal("twoTeams");
  return [first || null, second || null];
}

function vinesWith(typed: string): Promise<unknown> {
  const [first = "", ...rest] = typed.split(" ");
  const kind = ARENA_KINDS.find((candidate) => candidate === first.toLowerCase());
  // "Forest Owls" may be a team, and no arena.
  const arena = kind && rest.length > 0 && savedTeam(teamsIn(typed)[0] ?? "") ? undefined : kind;
  return startVines({ arena, teams: teamsIn(arena ? rest.join(" ") : typed) });
}

function demoWith(typed: string): Promise<unknown> {
  const name = oneOf([...GAMES, "remove"], typed);
  return name === "remove" ? askToRemoveDemos() : startDemo(name);
}

/** Each is given what was typed after its name. */
const COMMANDS = {
  scorpion: (typed) =>
    startScorpion({ innings: typed ? wholeNumber(typed, t("SWV.scorpion.setUp.innings")) : undefined }),
  aerial: (typed) => startAerial({ weather: typed ? oneOf(Object.keys(WEATHER_PRESETS), typed) : undefined }),
  attack: attackWith,
  vines: vinesWith,
  quick: (typed) => startQuickVines({ teams: teamsIn(typed) }),
  gallery: (typed) => openGallery(typed ? oneOf(GAMES, typed) : undefined),
  demo: demoWith,
  rules: (typed) => openRule(typed || "scorpion"),
} satisfies Record<string, (typed: string) => Promise<unknown>>;
const NAMES = Object.keys(COMMANDS) as (keyof typeof COMMANDS)[];

class HelpWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "swv-commands",
    classes: [],
    window: { title: "SWV.chat.title" },
    position: { width: 560 },
  };

  protected view(): Block {
    const commands = NAMES.map((name) => ({
      name,
      takes: t(`SWV.chat.takes.${name}`),
      does: t(`SWV.chat.does.${name}`),
    }));
    return { template: "content/commands", data: { commands } };
  }
}

let help: HelpWindow | undefined;

export function runCommand(name: string, typed: string): Promise<unknown> {
  if (/^(help|\?|)$/i.test(name)) return (help ??= new HelpWindow()).open();
  return COMMANDS[oneOf(NAMES, name)](typed);
}
