import { t } from "../../../foundry/i18n";
import { art } from "../../../foundry/id";
import { findActor, findToken } from "../../../foundry/tokens";
import { readStatSources } from "../../../hosts/statSources";
import { planHarm } from "../../../hosts/writes";
import { otherTeam, type Pair, type Team } from "../../../rules/team";
import { MOST_SUBSTITUTES, poolsOf, STRENGTHS } from "../../../rules/vines/teams";
import { confirm } from "../../../ui/dialogs";
import type { Button } from "../../../ui/draw";
import { COLOURS } from "../setup/colours";
import { roleName } from "../labels";
import {
  BENCH,
  generated,
  PLACES,
  sideProblems,
  USUAL_STRENGTH,
  withGeneratedSubstitute,
  withMember,
} from "../setup/lineUp";
import { entrantOf, membersOf, type Member, type Side } from "../referee/sides";
import { asSaved, deleteTeam, saveTeam } from "../setup/savedTeams";
import { editGenerated } from "./generatedPlayer";

function describe(member: Member): { name: string; img: string; numbers: string; motes?: string } {
  const actor = "uuid" in member ? findActor(member.uuid) : null;
  const img = actor?.img ?? art(member.role ?? "attacker");
  if ("uuid" in member && !actor)
    return { name: findToken(member.uuid)?.name ?? "?", img, numbers: t("SWV.vines.setUp.gone") };
  const { name, athlete, down } = entrantOf(member, "");
  if (down) return { name, img, numbers: t("SWV.vines.absence.down") };
  const { athletics, thrown } = poolsOf(athlete);
  const origins = actor && readStatSources(actor).origins;
  const unknown = origins?.athletics === "default" && origins.athleticsPool === "default";
  const numbers = t(unknown ? "SWV.vines.setUp.defaults" : "SWV.vines.setUp.numbers", { athletics, thrown });
  const motes = athlete.charms.length > 0 ? t("SWV.vines.cost.motes", { count: athlete.motes }) : undefined;
  // The last match's wounds are still on the sheet, and nothing else says so before the tip-off.
  const isOut = athlete.wounds > athlete.healthLevels.length;
  const hurt = t(isOut ? "SWV.vines.absence.incapacitated" : "SWV.vines.ailment.hurt", { count: athlete.wounds });
  return { name, img, motes, numbers: isOut ? hurt : athlete.wounds > 0 ? `${hurt} · ${numbers}` : numbers };
}

function openSheet(uuid: string): unknown {
  const sheet = findActor(uuid)?.sheet;
  return sheet instanceof foundry.applications.api.ApplicationV2 ? sheet.render({ force: true }) : sheet?.render(true);
}

/** V29. Offered while anyone on the team is short of motes or Willpower, since no match gives them back. */
function refillButtons(side: Side): Button[] {
  const actors = new Set(membersOf(side).flatMap((member) => ("uuid" in member && findActor(member.uuid)) || []));
  const short = [...actors].flatMap((actor) => {
    const { motes, maxMotes, willpower, maxWillpower } = readStatSources(actor).stats;
    const harm = { motes: Math.min(0, motes - maxMotes), willpower: Math.min(0, willpower - maxWillpower) };
    return harm.motes + harm.willpower < 0 ? { actor, harm } : [];
  });
  const refill: Button = {
    label: t("SWV.vines.setUp.refill"),
    fullLabel: t("SWV.vines.setUp.refillHint"),
    icon: "sun",
    run: () => Promise.all(short.map(({ actor, harm }) => actor.update(planHarm(actor, harm).actor))),
  };
  return short.length > 0 ? [refill] : [];
}

async function save(side: Side, replaces: boolean): Promise<void> {
  const sure =
    !replaces || (await confirm(t("SWV.vines.setUp.replace"), t("SWV.vines.setUp.replaceHint", { name: side.name })));
  if (sure) await saveTeam(side);
}

/** One team's half of the set-up window. */
export function columnOf(team: Team, sides: Pair<Side>, saved: Side[], change: (side: Side) => void): object {
  const side = sides[team];
  const stored = saved.find(({ name }) => name.toLowerCase() === side.name.toLowerCase());
  const isSaved = JSON.stringify(stored) === JSON.stringify(asSaved(side));
  const row = (member: Member, index: number): object => {
    const about = describe(member);
    const remove: Button = {
      label: t("SWV.sheet.remove", { name: about.name }),
      repeats: true,
      run: () => change(withMember(side, member, null)),
    };
    const edit: Button = {
      label: t("SWV.vines.edit.named", { name: about.name }),
      // The team may have changed by the time that the form is filled in.
      run: () =>
        "uuid" in member
          ? openSheet(member.uuid)
          : editGenerated(member, (edited) => change(withMember(sides[team], member, edited))),
    };
    const place = index < side.players.length ? member.role : BENCH;
    const roles = PLACES.map((value) => ({
      value,
      label: value === BENCH ? t("SWV.vines.bench.name") : roleName(value),
      selected: value === place,
    }));
    return {
      ...about,
      remove,
      edit: ("traits" in member || findActor(member.uuid)) && edit,
      roles,
      field: `role ${team} ${index}`,
      label: t("SWV.vines.setUp.role", { name: about.name }),
    };
  };
  const swatch = ([colour, color]: [string, string]): Button & { color: string } => ({
    label: t(`SWV.vines.colour.${colour}`),
    color,
    pressed: color === side.color,
    repeats: true,
    run: () => change({ ...side, color }),
  });
  const rows = membersOf(side).map(row);
  const addSubstitute: Button = {
    label: t("SWV.vines.bench.add"),
    icon: "plus",
    repeats: "byHand",
    disabled: (side.bench?.length ?? 0) < MOST_SUBSTITUTES ? undefined : t("SWV.vines.bench.full"),
    run: (inputs) => change(withGeneratedSubstitute(side, Number(inputs[`strength ${team}`]), sides[otherTeam(team)])),
  };
  const deleteLabel = t("SWV.vines.setUp.delete");
  const actions: (Button | undefined)[] = [
    {
      label: t("SWV.vines.setUp.generate"),
      icon: "dice",
      repeats: true,
      run: (inputs) => change(generated(side, Number(inputs[`strength ${team}`]), sides[otherTeam(team)])),
    },
    {
      label: t(isSaved ? "SWV.vines.setUp.isSaved" : "SWV.vines.setUp.save"),
      icon: isSaved ? "check" : "floppy-disk",
      disabled: isSaved ? t("SWV.vines.setUp.isSaved") : undefined,
      run: () => save(side, stored !== undefined),
    },
    stored && {
      label: deleteLabel,
      run: async () =>
        (await confirm(deleteLabel, t("SWV.vines.setUp.deleteHint", { name: stored.name }))) && deleteTeam(stored.name),
    },
  ];
  return {
    name: side.name,
    nameLabel: t("SWV.vines.setUp.name", { number: team + 1 }),
    saved: saved.map(({ name }) => ({ name, selected: isSaved && name === stored?.name })),
    swatches: Object.entries(COLOURS).map(swatch),
    rows: rows.slice(0, side.players.length),
    bench: rows.slice(side.players.length),
    benchActions: [addSubstitute, ...refillButtons(side)],
    strengths: Object.entries(STRENGTHS).map(([key, value]) => ({
      value,
      label: t(`SWV.vines.strength.${key}`, { dots: value }),
      selected: value === USUAL_STRENGTH,
    })),
    actions: actions.filter(Boolean),
    problems: sideProblems(side),
  };
}
