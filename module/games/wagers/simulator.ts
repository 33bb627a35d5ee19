// Loaded when prices are first wanted. The worker starts from a Blob, since a host may serve modules from another origin.
import type { SimulationRequest, SimulationProgress } from "./simulator.worker";
import SimulatorWorker from "./simulator.worker?worker&inline";

/** Simulates off the main thread. Resolves when it is done, or has been cancelled by the signal. */
export function simulateInWorker(
  order: SimulationRequest,
  signal: AbortSignal,
  onProgress: (progress: SimulationProgress) => void,
): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  const worker = new SimulatorWorker();
  return new Promise<void>((resolve, reject) => {
    signal.addEventListener("abort", () => resolve());
    worker.addEventListener("error", ({ message }) => reject(new Error(message || "the simulator could not start")));
    worker.addEventListener("message", ({ data }: MessageEvent<SimulationProgress>) => {
      onProgress(data);
      if (data.done) resolve();
    });
    worker.postMessage(order);
  }).finally(() => worker.terminate());
}
