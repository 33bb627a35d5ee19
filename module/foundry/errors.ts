import { Refusal } from "../rules/refusal";
import { t, type Substitutions } from "./i18n";
import { MODULE_ID } from "./id";
import { notify } from "./notifications";
import { sceneInView } from "./scenes";
import { formatLength, scaleOf } from "./units";

/** Turns any error into a Refusal, which can be shown. An error of another kind is a bug, so it is logged too. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  console.warn(`${MODULE_ID} |`, error);
  return new Refusal("fault", { message: error instanceof Error ? error.message : String(error) });
}

/** Converts the figures that a refusal lists in `lengths` from feet, which the rules use, to the unit of the scene in view. */
function withLengths(data: Substitutions): Substitutions {
  const scene = sceneInView();
  const scale = scene ? scaleOf(scene) : { label: "ft", feetPerUnit: 1 };
  const names = typeof data.lengths === "string" ? data.lengths.split(" ") : [];
  return { ...data, ...Object.fromEntries(names.map((name) => [name, formatLength(Number(data[name]), scale)])) };
}

export function explain(error: unknown): string {
  const { reason, data } = asRefusal(error);
  return t(`SWV.refusal.${reason}`, withLengths(data));
}

/** Runs what a click or a hook asked for, and tells the user if it was refused. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify(error instanceof Refusal ? "warn" : "error", explain(error));
  }
}
