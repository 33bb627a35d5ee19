// What the module uses and foundry-vtt-types lacks.

/** The paths under templates/, without ".hbs". The build fills it in. */
declare const __TEMPLATES__: string[];

/** Our code runs from `init` on, and reads the world only once it is ready. */
interface AssumeHookRan {
  ready: never;
}

interface SettingConfig {
  "core.photosensitiveMode": boolean;
}
