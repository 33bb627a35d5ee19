import type * as Work from "./work";

/** The gallery and the demonstrations are fetched when they are first used, and not when Foundry starts. */
export const loadContent = (): Promise<typeof Work> => import("./work");

export const showGallery = async (): Promise<void> => (await loadContent()).openGallery();
