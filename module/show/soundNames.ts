/** The files under sounds/ in the built module. tools/sounds/recipes.ts says how each is made. */
export const SOUND_NAMES = [
  ...["swing", "hit", "crush", "drop", "whistle", "escape", "cheer", "fanfare", "gong"],
  ...["oil", "ignite", "skitter", "sting", "sleep", "wake"],
  ...["wings", "arrow", "breath", "catapult", "bomb", "blast", "tumble", "dive", "crash", "spell", "wind"],
  ...["throw", "catch", "leap", "check", "save", "goal"],
] as const;

export type SoundName = (typeof SOUND_NAMES)[number];
