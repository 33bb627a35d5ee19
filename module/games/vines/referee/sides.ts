import * as v from "valibot";
import { actorOf, findActor, findToken } from "../../../foundry/tokens";
import { conditionOf } from "../../../hosts/condition";
import { readCreature } from "../../../hosts/creature";
import { VINES_ROLES, VINES_TRAITS, type Athlete } from "../../../rules/creature";
import { LIMITS } from "../../../rules/limits";
import { Refusal, required } from "../../../rules/refusal";
import { GiftsSchema } from "../../../rules/seasons/gifts";
import type { Pair } from "../../../rules/team";
import { fromKeys, mortalAthlete, type Entrant, type Roster } from "../../../rules/vines/teams";

const Name = v.pipe(v.string(), v.maxLength(LIMITS.nameLength));
const Levels = v.pipe(v.number(), v.integer(), v.minValue(0));
const Role = v.picklist(VINES_ROLES);

/** A team member: an actor or token, in the sheet's role unless one is given, or a generated player with no actor. */
const MemberSchema = v.union([
  v.object({ uuid: v.string(), role: v.optional(v.nullable(Role), null) }),
  v.object({
    name: Name,
    role: Role,
    traits: v.object(fromKeys(VINES_TRAITS, () => v.number())),
    /** A season's rival has these from the player whom they are to match. */
    gifts: v.optional(GiftsSchema),
    /** Left from a season's earlier fixtures (V34). */
    wounds: v.optional(Levels),
    euphoria: v.optional(Levels),
  }),
]);
export type Member = v.InferOutput<typeof MemberSchema>;

export type Generated = Exclude<Member, { uuid: string }>;

export const SideSchema = v.object({
  name: Name,
  color: v.optional(v.pipe(v.string(), v.hexColor())),
  players: v.pipe(v.array(MemberSchema), v.maxLength(100)),
  /** Substitutes. They take the role of whomever they replace. */
  bench: v.optional(v.pipe(v.array(MemberSchema), v.maxLength(100))),
});
export type Side = v.InferOutput<typeof SideSchema>;

export const SidesSchema = v.tuple([SideSchema, SideSchema]);

export const membersOf = ({ players, bench = [] }: Side): Member[] => [...players, ...bench];

export function actorFor(uuid: string): Actor {
  const token = findToken(uuid);
  return token ? actorOf(token) : required(findActor(uuid), "vinesPlayerGone");
}

export function entrantOf(member: Member, id: string): Entrant {
  if (!("uuid" in member)) {
    const { name, role, traits, gifts, wounds = 0, euphoria = 0 } = member;
    return { id, name, athlete: { ...mortalAthlete(role, traits), ...gifts, wounds, euphoria } };
  }
  const actor = actorFor(member.uuid);
  const sheet = readCreature(actor).vines;
  const athlete: Athlete = { ...sheet, role: member.role ?? sheet.role };
  // Players know an actor by its token's name, which may be a disguise.
  const name = findToken(member.uuid)?.name ?? (actor.prototypeToken.name || actor.name);
  const down = conditionOf(findToken(member.uuid), actor) !== "able";
  return { id, name, athlete, person: actor.hasPlayerOwner, down };
}

/** A team as its sheets are now. Its players' ids are `<prefix>.0` and so on. */
export const rosterOf = ({ name, color, players, bench }: Side, prefix = "player"): Roster => ({
  name,
  color,
  players: players.map((member, index) => entrantOf(member, `${prefix}.${index}`)),
  bench: bench?.map((member, index) => entrantOf(member, `${prefix}.bench.${index}`)),
});

/** Null for an actor with unlinked tokens, which is only a template and may fill several places. */
export function individualAt(uuid: string): Actor | null {
  const actor = actorFor(uuid);
  return findToken(uuid) || actor.prototypeToken.actorLink ? actor : null;
}

/** Refuses an actor who is listed twice. */
export function checkNobodyTwice(sides: Pair<Side>): void {
  const seen = new Set<Actor>();
  for (const member of sides.flatMap(membersOf)) {
    const actor = "uuid" in member && individualAt(member.uuid);
    if (!actor) continue;
    if (seen.has(actor)) throw new Refusal("vinesPlaysTwice", { name: actor.name });
    seen.add(actor);
  }
}
