// The package's export "sting-wing-vine/rules". Scripts depend on these names.
export { checkFlight, type Envelope, type FlightProblem as Problem, type Verdict } from "./aerial/flight/check";
export type { Leg } from "./aerial/sky/sky";
export { MatchFileError } from "./matches/fields";
export { priceMatch, type MatchOdds, type OddsOptions } from "./matches/odds";
export { playMatch, type PlayedMatch } from "./matches/play";
export { readMatch, type MatchFile } from "./matches/read";
export { Refusal } from "./refusal";
