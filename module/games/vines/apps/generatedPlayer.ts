// A generated player has no actor, so these forms stand in for a sheet.
import { createData } from "../../../data/create";
import { readTyped, whole, type Field } from "../../../data/fields";
import { TRAIT_STATS } from "../../../data/stats";
import { t } from "../../../foundry/i18n";
import { art } from "../../../foundry/id";
import { findToken } from "../../../foundry/tokens";
import { VINES_POOLS, VINES_TRAITS } from "../../../rules/creature";
import { LIMITS } from "../../../rules/limits";
import { Refusal, required } from "../../../rules/refusal";
import { fromKeys, MOST_DOTS } from "../../../rules/vines/teams";
import type { Player } from "../../../rules/vines/state";
import { labelOf } from "../../../sheets/inputs";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Button, Inputs } from "../../../ui/draw";
import { wholeNumber } from "../../../ui/fields";
import type { Generated, Member } from "../referee/sides";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";

const editText = (key: string): string => t(`SWV.vines.edit.${key}`);

function askFor(name: string, hint: string, numbers: Record<string, number>, actions: Button[]): Promise<boolean> {
  const fields = Object.entries(numbers).map(([key, value]) => ({
    name: key,
    label: labelOf(key),
    value,
    short: true,
  }));
  return ask(editText("title"), {
    text: t(`SWV.vines.edit.${hint}`, { name }),
    blocks: [
      { template: "vines/form", data: { fields: [{ name: "name", label: labelOf("name"), value: name }] } },
      { template: "vines/numbers", data: { fields } },
    ],
    actions,
  });
}

function nameIn(inputs: Inputs): string {
  const name = required(inputs.name?.trim() || null, "leftBlank");
  if (name.length > LIMITS.nameLength) throw new Refusal("vinesLongName", { limit: LIMITS.nameLength });
  return name;
}

const numberIn = (inputs: Inputs, key: string, field: Field<number>): number =>
  readTyped(field, wholeNumber(inputs[key], labelOf(key)));

async function makeActor({ name, role, traits }: Generated): Promise<Member> {
  const source = createData("vinesPlayer", name, art(role), { ...traits, role });
  const data = { ...source, prototypeToken: { ...source.prototypeToken, actorLink: true } } as Actor.CreateData;
  const actor = required(await Actor.create(data, { renderSheet: true }), "notImported", { name });
  return { uuid: actor.uuid, role };
}

/** In the set-up window. */
export function editGenerated(member: Generated, replace: (member: Member) => void): Promise<boolean> {
  const typed = (inputs: Inputs): Generated => ({
    ...member,
    name: nameIn(inputs),
    traits: fromKeys(VINES_TRAITS, (trait) => numberIn(inputs, trait, TRAIT_STATS[trait])),
  });
  return askFor(member.name, "traitsHint", member.traits, [
    { label: editText("keep"), icon: "check", primary: true, run: (inputs) => replace(typed(inputs)) },
    { label: editText("makeActor"), run: async (inputs) => replace(await makeActor(typed(inputs))) },
  ]);
}

const POOL = whole(0, 0, 2 * MOST_DOTS);

/** In a match, which keeps a player's pools and not their traits. There is none for a player who has a sheet. */
export function editButtons(stored: StoredVinesMatch, { id, slot, name, pools, strength, stamina }: Player): Button[] {
  const token = findToken(id);
  if (!game.user.isGM || !token || token.actor || stored.question) return [];
  const numbers = { strength, stamina, ...Object.fromEntries(VINES_POOLS.map((pool) => [`${pool}Pool`, pools[pool]])) };
  const run = (inputs: Inputs): Promise<unknown> =>
    sendVines(latestOf(stored), "editPlayer", {
      player: slot,
      name: nameIn(inputs),
      pools: fromKeys(VINES_POOLS, (pool) => numberIn(inputs, `${pool}Pool`, POOL)),
      ...fromKeys(["strength", "stamina"] as const, (trait) => numberIn(inputs, trait, TRAIT_STATS[trait])),
    });
  return [
    {
      label: editText("label"),
      fullLabel: t("SWV.vines.edit.named", { name }),
      icon: "pen",
      run: () => askFor(name, "poolsHint", numbers, [{ label: editText("keep"), icon: "check", primary: true, run }]),
    },
  ];
}
