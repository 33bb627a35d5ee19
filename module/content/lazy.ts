// The part of the gallery and the demonstrations that `loadContent` fetches on first use.
export { askToRemoveDemos } from "./demoRemoval";
export { startDemo } from "./demos";
export { openGallery } from "./gallery";
export { giveGear } from "./importing";
export { dropOnMap } from "./placing";
