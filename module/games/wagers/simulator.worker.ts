import { fixtureOf, type Contest } from "../../rules/wagers/fixture";
import { lastForecast, type Forecast } from "../../rules/wagers/forecast";

export interface SimulationRequest {
  contest: Contest;
  seed: number;
}

export interface SimulationProgress {
  forecast: Forecast;
  done: boolean;
}

const REPORT_EVERY_MS = 300;

const report = (progress: SimulationProgress): void => postMessage(progress);

addEventListener("message", ({ data: { contest, seed } }: MessageEvent<SimulationRequest>) => {
  let due = 0;
  const last = lastForecast(fixtureOf(contest).forecasts(seed), (forecast) => {
    if (performance.now() < due) return;
    due = performance.now() + REPORT_EVERY_MS;
    report({ forecast, done: false });
  });
  report({ forecast: last, done: true });
});
