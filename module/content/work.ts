// All that `content()` fetches.
export { askToRemoveDemos } from "./demoRemoval";
export { startDemo } from "./demos";
export { openGallery } from "./gallery";
export { giveGear } from "./importing";
export { dropOnMap } from "./placing";
