import { faultIn } from "../data/typeData";
import { attempt, explain } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { isV14 } from "../foundry/version";
import type { HudGroupMaker } from "../ui/gameDefinition";
import { followChanges } from "./follow";
import { GearSheet } from "./itemSheet";
import { isProfile, openProfile } from "./profile";
import { registerSheet } from "./register";
import { ScorpionSheet } from "./scorpionSheet";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the types declare hooks in a namespace
  namespace Hooks {
    interface HookConfig {
      getActorContextOptions(directory: unknown, entries: object[]): void;
    }
  }
}

const ENTRY = { label: "SWV.profile.open", icon: "fa-solid fa-feather-pointed" };

const open = (actor: Actor | undefined): void => void (actor && attempt(() => openProfile(actor)));

export const profileHudGroup: HudGroupMaker = ({ actor }) => {
  const action = { label: t(ENTRY.label), icon: "address-card", run: () => open(actor ?? undefined) };
  return actor && { title: actor.name, actions: [action] };
};

/** Offers the games profile in the header of every actor's sheet and in the context menu of the Actors directory. */
function offerProfile(): void {
  Hooks.on("getHeaderControlsActorSheetV2", (sheet, controls: unknown) => {
    const actor = sheet.document;
    if (!Array.isArray(controls) || !actor.isOwner || isProfile(sheet)) return;
    controls.push({ ...ENTRY, action: "swvProfile", onClick: () => open(actor) });
  });

  // pf2e and OSE still have ApplicationV1 sheets.
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    if (actor.isOwner) buttons.unshift({ ...ENTRY, class: "swv-open-profile", onclick: () => open(actor) });
  });

  Hooks.on("getActorContextOptions", (_directory, entries) => {
    const actorAt = (row: HTMLElement): Actor | undefined => game.actors.get(row.dataset.entryId ?? "");
    const visible = (row: HTMLElement): boolean => actorAt(row)?.isOwner ?? false;
    const choose = (row: HTMLElement): void => open(actorAt(row));
    const icon = `<i class="${ENTRY.icon}"></i>`;
    entries.push(
      isV14()
        ? { icon, label: ENTRY.label, visible, onClick: (_event: Event, row: HTMLElement) => choose(row) }
        : { icon, name: ENTRY.label, condition: visible, callback: choose },
    );
  });
}

/** An actor that cannot be read plays with default numbers, which the GM would otherwise learn only from its sheet. */
function reportFaults(): void {
  const documents = game.user.isGM
    ? [...game.actors.contents.flatMap((actor) => [actor, ...actor.items]), ...game.items]
    : [];
  const [first, ...others] = documents.flatMap((document) => faultIn(document) ?? []);
  if (first)
    notify("error", `${explain(first)} ${others.length > 0 ? t("SWV.stored.more", { count: others.length }) : ""}`);
}

/** Call in `init`. The mount's and the Vines player's sheets are registered by their games. */
export function registerSheets(): void {
  registerSheet(ScorpionSheet, "scorpion");
  registerSheet(GearSheet, "club", "aerialWeapon", "bomb", "vinesGear", "vinesCharm");
  offerProfile();
  followChanges();
  Hooks.once("ready", reportFaults);
}
