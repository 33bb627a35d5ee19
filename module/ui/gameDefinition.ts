import type { MatchExtension } from "../referee/game";
import type { Match } from "../referee/match";
import { required } from "../rules/refusal";
import type { Button, Block } from "./draw";
import type { GameView, Theme } from "./gameView";
import type { Overlay, OverlayLayers } from "./overlay";
import type { Place } from "./questionPlace";
import type { Consequence } from "./story";

/** A titled group of buttons in the module's palette on the token HUD. */
export interface HudGroup {
  title: string;
  theme?: Theme;
  /** The token is taking part in this game, so the palette opens without a click, and other games fold away. */
  playing?: boolean;
  actions: Button[];
}

/** Gives a token's group of buttons, for a user who owns the token. */
export type HudGroupMaker = (token: TokenDocument) => HudGroup | null;

/** A part that is added to the controls of a match, on its latest card and in its window. */
export interface ControlsBlock extends Block {
  /** It is this user's move, so the block comes before the other buttons, for the eye and the keyboard alike. */
  leads?: boolean;
  /** It asks everyone to join in, as open betting does, so it is shown even when the latest card is private. */
  invites?: boolean;
  /** The block in one line, if the match is over and it needs no answer. A card then shows that line, and has the block in its fold. */
  outcome?: Consequence;
}

/** All that a game brings once its code has been loaded. Each game's `definition.ts` exports one. */
export interface GameDefinition {
  /** One for each kind of match. Each names the Game that the referee runs. */
  views?: GameView[];
  extension?: MatchExtension;
  hud?: HudGroupMaker[];
  /** Each is called for every scene that is viewed. */
  overlays?: ((layers: OverlayLayers) => Overlay)[];
  /** Adds blocks to the controls of a match. It is called for every match, whatever its game. */
  controls?(match: Match, here?: Place): ControlsBlock | ControlsBlock[] | null;
  /** What the game's button among the token tools does. */
  open?(): unknown;
  /** By the names in the manifest. Each returns whether it has used the key. */
  keybindings?: Record<string, () => boolean>;
  /** Registers the game's hooks. Foundry is ready by then, and may have drawn the canvas. */
  start?(): void;
}

const definitions: (GameDefinition | undefined)[] = [];

/** `position` keeps the HUD and the overlays in one order, whichever game happens to load first. */
export function addDefinition(position: number, definition: GameDefinition): void {
  definitions[position] = definition;
}

export const loadedDefinitions = (): GameDefinition[] => definitions.filter((definition) => definition !== undefined);

export function gameViewOf({ game }: { game: string }): GameView {
  const views = loadedDefinitions().flatMap((definition) => definition.views ?? []);
  return required(
    views.find((view) => view.game.id === game),
    "unknownGame",
    { game },
  );
}
