import * as v from "valibot";
import { t } from "../foundry/i18n";
import { sceneInView } from "../foundry/scenes";
import { actorOf, canReadSheet, canSee, findActor, findToken } from "../foundry/tokens";
import { describeIssue } from "../rules/invalid";
import { Refusal, required } from "../rules/refusal";

export const WholeSchema = v.pipe(v.number(), v.integer());
export const ListSchema = v.array(v.unknown());
export const pairOf = <T extends v.GenericSchema>(item: T): v.StrictTupleSchema<[T, T], undefined> =>
  v.strictTuple([item, item]);

/** With `satisfies`, makes the compiler check that a call reads exactly the options that types.ts declares. */
export type SchemasFor<Options> = Record<keyof Options, v.GenericSchema>;

/** Checks what a script passed, and names the part that is wrong. */
export function read<T>(schema: v.GenericSchema<unknown, T>, value: unknown, name: string): T {
  if (value instanceof Promise) throw new Refusal("promiseGiven", { name });
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const issue = describeIssue(result.issues[0]);
  const reason = issue.invalid === "unknown" ? "unknownOption" : "badArgument";
  throw new Refusal(reason, { ...issue, name: issue.field || name, label: t("SWV.invalid.it") });
}

/** An options object, which may be left out. A misspelt key is refused, since it would otherwise do nothing. */
export const readOptions = <Entries extends v.ObjectEntries>(
  entries: Entries,
  options: unknown = {},
): v.InferOutput<v.SchemaWithPartial<v.StrictObjectSchema<Entries, undefined>, undefined>> =>
  read(v.partial(v.strictObject(entries)), options, "options") as never;

const describe = (value: unknown): string =>
  typeof value === "object" && value !== null ? String(Reflect.get(value, "name") ?? "{…}") : String(value);

export function onlyNamed<T extends { name: string }>(documents: T[], name: string): T | undefined {
  const found = documents.filter((document) => document.name === name.trim());
  if (found.length > 1) throw new Refusal("ambiguousName", { name, count: found.length });
  return found[0];
}

/** A scene, or its id, UUID or name; the one in view if none is given. */
export function sceneFrom(given: unknown): Scene {
  if (given === undefined) return required(sceneInView(), "noScene");
  if (given instanceof Scene) return given;
  const found =
    typeof given === "string" &&
    (game.scenes.get(given.replace(/^Scene\./, "")) ?? onlyNamed(game.scenes.contents, given));
  return required(found || null, "noSuchScene", { name: describe(given) });
}

function tokenIfAny(given: unknown, scene: Scene | undefined): TokenDocument | undefined {
  if (typeof given === "string") {
    return (
      findToken(given) ??
      scene?.tokens.get(given) ??
      onlyNamed(scene?.tokens.filter(({ uuid }) => canSee(uuid)) ?? [], given)
    );
  }
  const document = given instanceof foundry.canvas.placeables.Token ? given.document : given;
  return document instanceof TokenDocument ? document : undefined;
}

/** Takes a token, its document, or its id, UUID or name. A token that this user cannot see counts as missing. */
export function tokenFrom(given: unknown, scene = sceneInView()): TokenDocument {
  const token = tokenIfAny(given, scene);
  const name = token && typeof given !== "string" ? t("SWV.unseen") : describe(given);
  return required(token && canSee(token.uuid) ? token : null, "noSuchToken", { name });
}

/** A token, or else an actor or its id, UUID or name. */
export function tokenOrActorFrom(given: unknown, scene = sceneInView()): TokenDocument | Actor {
  if (given instanceof Actor) return given;
  const named = (): Actor | undefined =>
    typeof given === "string" ? (findActor(given) ?? onlyNamed(game.actors.filter(canReadSheet), given)) : undefined;
  return required(tokenIfAny(given, scene) ?? named(), "noSuchActor", { name: describe(given) });
}

export function actorFrom(given: unknown): Actor {
  const found = tokenOrActorFrom(given);
  return found instanceof TokenDocument ? actorOf(found) : found;
}

export function readableActorFrom(given: unknown): Actor {
  const found = tokenOrActorFrom(given);
  if (!canReadSheet(found instanceof TokenDocument ? found.actor : found)) throw new Refusal("sheetNotShared");
  return actorFrom(found);
}

export const selectedTokens = (): TokenDocument[] => canvas.tokens?.controlled.map(({ document }) => document) ?? [];
