// How height is drawn. The show and the marks on a flier at rest share it, so that neither jumps when the other takes over.

/** The lift that a flier nears as it climbs, and the height in feet at which it has half of that. */
const MOST_LIFT = 1.6;
const HALFWAY = 100;

/** From 0 on the ground toward 1, so that the first hundred feet make the most difference. */
export const heightShare = (feet: number): number => feet / (feet + HALFWAY);

export const liftAt = (feet: number): number => MOST_LIFT * heightShare(feet);

export const heightAt = (lift: number): number => (HALFWAY * lift) / (MOST_LIFT - lift);
