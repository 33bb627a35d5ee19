import type { Season } from "../../rules/seasons/season";
import { circleSport } from "./scorpion";
import type { Sport } from "./sport";
import { vinesSport } from "./vines";

export const sportOf = ({ game }: Pick<Season, "game">): Sport => (game === "vines" ? vinesSport : circleSport);
