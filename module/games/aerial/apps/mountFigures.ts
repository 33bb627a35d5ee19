import { t } from "../../../foundry/i18n";
import { canSee, findActor } from "../../../foundry/tokens";
import { readCreature } from "../../../hosts/creature";
import { performanceOf } from "../../../rules/aerial/flight/envelope";
import { formatShare } from "../../../rules/aerial/tables/notation";
import { draw } from "../../../ui/draw";
import { causeText } from "../chat/bodyDiagram";
import { skyOf } from "../client/displayedSky";
import { sceneOf } from "../world/coordinates";
import { riderTokens } from "../world/fliers";
import { aerialTables, readInjuries } from "../world/storedData";
import { ownInjuriesBlock } from "./injuriesWindow";
import { MountSheet } from "./mountSheet";

/** One of the four figures at the top of the sheet, with the reasons for it. */
interface Figure {
  label: string;
  value: string;
  why: string[];
  limited?: boolean;
}

const feet = (key: string, amount: number): string =>
  t(`SWV.combat.mount.${key}`, { feet: Math.round(amount * 10) / 10 });

function ridersOn(actor: Actor): TokenDocument[] {
  const linked = (token: TokenDocument): boolean => token.actorLink && token.actorId === actor.id;
  const tokens = actor.token ? [actor.token] : ((canvas.scene ?? game.scenes.active)?.tokens.filter(linked) ?? []);
  return tokens.flatMap((token) => riderTokens(skyOf(sceneOf(token)), token)).filter(({ uuid }) => canSee(uuid));
}

function figuresOf(actor: Actor): Figure[] {
  const mount = { ...readCreature(actor), injuries: readInjuries(actor).injuries };
  const tokens = ridersOn(actor);
  const riders = tokens.flatMap(({ uuid }) => findActor(uuid) ?? []).map((rider) => readCreature(rider));
  const { base, loaded, speed, turnSpacing, limits } = performanceOf(mount, riders, aerialTables());
  const bombs = [mount, ...riders].flatMap((bearer) => bearer.bombs).filter(({ quantity }) => quantity > 0);
  const slowed = limits.crashes ?? limits.speed.cause;
  const share = formatShare(limits.crashes ? 0 : limits.speed.value);
  const none = t("SWV.combat.mount.none");
  const speedWhy = [
    speed < base && feet("base", base),
    loaded < base && feet("loadWhy", base - loaded),
    slowed && t("SWV.combat.mount.limit", { share, cause: causeText(slowed, mount.bodyPlan) }),
    mount.hp <= 0 && t("SWV.combat.mount.down"),
  ];
  const turnClass = t("SWV.combat.mount.turnClass", {
    name: t(`SWV.choice.${mount.flight.turnClass}`),
    feet: turnSpacing,
  });
  return [
    {
      label: t("SWV.combat.mount.speed"),
      value: feet("feet", speed),
      limited: speed < base,
      why: speedWhy.flatMap((why) => why || []),
    },
    {
      label: t("SWV.combat.mount.turns"),
      value: String(limits.turns.value),
      limited: limits.turns.cause !== null,
      why: [turnClass, ...(limits.turns.cause ? [causeText(limits.turns.cause, mount.bodyPlan)] : [])],
    },
    {
      label: t("SWV.combat.mount.load"),
      value: bombs.length > 0 ? feet("loadCost", base - loaded) : none,
      why: bombs.map(({ name, quantity }) => t("SWV.combat.mount.bombs", { bomb: name, quantity })),
    },
    {
      label: t("SWV.combat.mount.rider"),
      value: tokens[0]?.name ?? none,
      why: tokens.slice(1).map(({ name }) => name),
    },
  ];
}

/** The top of a mount's sheet is drawn apart from its form, since a rider or a table can change while the actor does not. */
export function drawMountFigures({ element, document: actor }: MountSheet): void {
  const root = element.querySelector<HTMLElement>(".swv-mount-state");
  if (root) draw(root, "aerial/mount", { figures: figuresOf(actor), injuries: ownInjuriesBlock(actor) });
}

export function refreshMountSheets(): void {
  const applications: Iterable<unknown> = foundry.applications.instances.values();
  for (const sheet of applications) if (sheet instanceof MountSheet && sheet.rendered) drawMountFigures(sheet);
}
