/** The gallery and the demonstrations are fetched when they are first used, and not when Foundry starts. */
export const loadContent = (): Promise<typeof import("./lazy")> => import("./lazy");

export const showGallery = async (): Promise<void> => (await loadContent()).openGallery();
