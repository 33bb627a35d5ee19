import * as v from "valibot";
import { describeIssue } from "../rules/invalid";
import { Refusal } from "../rules/refusal";
import { t, type Substitutions } from "./i18n";
import { MODULE_ID } from "./id";
import { notify } from "./notifications";
import { sceneInView } from "./scenes";
import { formatLength, scaleOf } from "./units";

/** A field by the name that forms give it. One that only a script can send goes by its path. */
function labelOf(path: string): string {
  const name = path.split(".").findLast((part) => !/^\d*$/.test(part));
  if (!name) return t("SWV.invalid.whole");
  const key = [`SWV.invalid.field.${name}`, `SWV.field.${name}`].find((candidate) => game.i18n.has(candidate));
  return key ? t(key) : t("SWV.invalid.path", { path });
}

/** The sentence for a value that failed its schema, from what `describeIssue` says of it. */
const problemIn = (issue: Substitutions): string =>
  t(`SWV.invalid.problem.${issue.invalid}`, { label: labelOf(String(issue.field)), ...issue });

/** Turns any error into a Refusal, which can be shown. An error of another kind is a bug, so it is logged too. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  console.warn(`${MODULE_ID} |`, error);
  if (v.isValiError(error)) return new Refusal("fault", { message: problemIn(describeIssue(error.issues[0])) });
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
  return t(`SWV.refusal.${reason}`, withLengths("invalid" in data ? { ...data, problem: problemIn(data) } : data));
}

/** Runs what a click or a hook asked for, and tells the user if it was refused. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify(error instanceof Refusal ? "warn" : "error", explain(error));
  }
}
