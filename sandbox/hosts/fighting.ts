// Each system's own damage and initiative. They take a module's actors for the system's own, as the real ones do.
import type { Data, HostDocument } from "../standInHost";
import { reach, signed } from "./common";

interface Fighting {
  /** Methods for the Actor class. */
  methods: Data & ThisType<HostDocument>;
  /** A combatant's formula, which may name roll data. */
  initiative(actor: HostDocument | null): string;
  /** What an actor's token bar shows, where that is derived. By dotted path below `system`. */
  bar?(actor: HostDocument): Data;
  /** Changes to a new actor, made before any hook runs. */
  created?(actor: HostDocument): Data;
}

const numberAt = (actor: HostDocument | null, path: string, key: string): number =>
  Number(reach(actor, `system.${path}`)[key]);

const clamp = (value: number, most: number): number => Math.max(0, Math.min(most, value));

/** Damage that stops at 0 and healing that stops at the maximum. */
const clampedAt = (path: string): Fighting["methods"] => ({
  applyDamage(amount: number, multiplier = 1) {
    const left = numberAt(this, path, "value") - Math.floor(amount * multiplier);
    return this.update({ [`system.${path}.value`]: clamp(left, numberAt(this, path, "max")) });
  },
});

function throughTemporaryHp(actor: HostDocument, amount: number): Promise<unknown> {
  const hp = (key: string): number => numberAt(actor, "attributes.hp", key) || 0;
  const absorbed = clamp(amount, hp("temp"));
  return actor.update({
    "system.attributes.hp.temp": hp("temp") - absorbed,
    "system.attributes.hp.value": clamp(hp("value") - amount + absorbed, hp("max")),
  });
}

/** The Exalted systems have no such method. Their attacks mark boxes on a copy of the actor, and write all of it back. */
const markingBoxes: Fighting["methods"] = {
  applyDamage(amount: number, kind = "lethal") {
    const copy = structuredClone(this._source);
    const health = reach(copy, "system.health");
    health[kind] = Math.max(0, Number(health[kind] ?? 0) + amount);
    return this.update(copy);
  },
};

function boxesLeft({ system }: HostDocument): Data {
  const { levels, max, bashing = 0, lethal = 0, aggravated = 0 } = Object(system.health);
  const rows = typeof levels === "object" ? Object.values<{ value: number }>(levels) : [{ value: max }];
  const boxes = rows.reduce((total, { value }) => total + value, 0);
  return boxes ? { "health.max": boxes, "health.value": boxes - bashing - lethal - aggravated } : {};
}

export const FIGHTING: Record<string, Fighting | undefined> = {
  dcc: {
    methods: {
      applyDamage(amount: number, multiplier: number) {
        const [value, max] = [numberAt(this, "attributes.hp", "value"), numberAt(this, "attributes.hp", "max")];
        return this.update({
          "system.attributes.hp.value": Math.min(Math.max(value, max), value - amount * multiplier),
        });
      },
    },
    initiative: (actor) => `1d20${signed(numberAt(actor, "attributes.init", "value") || 0)}`,
  },

  dnd5e: {
    methods: {
      applyDamage(amount: number) {
        reach(this._source, "system.attributes.hp");
        return throughTemporaryHp(this, amount);
      },
    },
    initiative(actor) {
      if (!actor) return "1d20";
      for (const key of ["prof", "roll"]) reach(actor.system, `attributes.init.${key}`);
      return "1d20 + @attributes.init.mod";
    },
  },

  ose: { methods: clampedAt("hp"), initiative: () => "1d6 + @init" },

  shadowdark: {
    methods: clampedAt("attributes.hp"),
    // This system's data models give the whole initiative formula, and a module's must do the same.
    initiative: (actor) => (actor?.type.includes(".") ? "@initiative" : "1d20 + @abilities.dex.mod"),
    created: ({ type }) => ({ "prototypeToken.actorLink": type === "Player" }),
  },

  pf2e: {
    methods: {
      applyDamage({ damage }: { damage: number }) {
        return throughTemporaryHp(this, damage);
      },
    },
    initiative: () => "1d20 + @perception.mod",
  },

  exaltedthird: {
    bar: boxesLeft,
    methods: markingBoxes,
    initiative: (actor) =>
      `${actor?.type === "character" ? 4 : numberAt(actor, "pools.joinbattle", "value")}d10cs>=7 + 3`,
  },

  exaltedessence: {
    bar: boxesLeft,
    methods: markingBoxes,
    initiative: (actor) => `${actor?.type === "character" ? 6 : numberAt(actor, "pools.primary", "value")}d10cs>=7`,
  },
};
