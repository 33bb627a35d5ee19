// The module Rideable keeps links of its own, and moves its riders itself. We read them, and move only the mount.

const flagOf = (token: TokenDocument, name: string): unknown =>
  foundry.utils.getProperty(token, `flags.Rideable.${name}`);

export const usesRideable = (): boolean => game.modules.get("Rideable")?.active ?? false;

/** Whether Rideable has this token riding. It flags a grappled token as a rider too, which we do not count. */
export const isHeldByRideable = (token: TokenDocument): boolean =>
  Boolean(usesRideable() && flagOf(token, "RidingFlag") && !flagOf(token, "GrappledFlag"));

/** Whether these are the options of a move that Rideable is making itself. */
export const isByRideable = (options: object): boolean => "RidingMovement" in options;

/** Whether a token's update is Rideable letting its rider go. */
export const endsRide = (changes: object): boolean =>
  foundry.utils.getProperty(changes, "flags.Rideable.RidingFlag") === false;

export function rideableMountOf(rider: TokenDocument): TokenDocument | undefined {
  if (!isHeldByRideable(rider)) return undefined;
  return rider.parent?.tokens.find((token) => [flagOf(token, "RidersFlag")].flat().includes(rider.id));
}

export function releaseFromRideable(rider: TokenDocument): void {
  const unmount: unknown = foundry.utils.getProperty(game, "Rideable.UnMount");
  if (typeof unmount === "function") unmount([rider]);
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the types declare hooks in a namespace
  namespace Hooks {
    interface HookConfig {
      "Rideable.UnMount"(rider: TokenDocument | null, mount: object | null, options?: { Grappled?: boolean }): void;
    }
  }
}
