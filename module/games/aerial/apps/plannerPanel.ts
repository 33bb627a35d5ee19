import { isCanvasOff } from "../../../foundry/canvas";
import { t } from "../../../foundry/i18n";
import { formatLength } from "../../../foundry/units";
import { MANOEUVRES, type Manoeuvre } from "../../../rules/aerial/flight/autopilot";
import { draftOf, type DraftPlan } from "../../../rules/aerial/flight/draft";
import { EPSILON } from "../../../rules/aerial/sky/space";
import type { Block, Button } from "../../../ui/draw";
import { LiveWindow } from "../../../ui/window";
import { SkyBrush } from "../canvas/brush";
import { breaksRule, type Sketch } from "../canvas/sketch";
import { problemText, riseText } from "../chat/flightText";
import { autoPlanFor, fliesAtOnce, visibleAirspace } from "../client/flightPlans";

const WIDTH = 470;

const MANOEUVRE_ICONS: Record<Manoeuvre, string> = {
  intercept: "crosshairs",
  pursue: "angles-right",
  flee: "person-running",
  circle: "rotate-right",
  hold: "arrow-up-long",
};

export const manoeuvreButtons = (run: (manoeuvre: Manoeuvre) => unknown): Button[] =>
  MANOEUVRES.map((manoeuvre) => ({
    label: t(`SWV.aerial.manoeuvre.${manoeuvre}`),
    icon: MANOEUVRE_ICONS[manoeuvre],
    run: () => run(manoeuvre),
  }));

function hintFor({ ending, draft, envelope }: Sketch): string {
  if (ending === "landing") return "SWV.aerial.plan.landing";
  if (isCanvasOff()) return "SWV.aerial.plan.hintKeys";
  if (envelope.standing && draft.legs.length === 0) return "SWV.aerial.plan.hintTakeOff";
  return draft.legs.length > 0 ? "SWV.aerial.plan.hintEnd" : "SWV.aerial.plan.hint";
}

/** What the panel needs of the planner that opens it. */
interface PlannerControls {
  token: TokenDocument;
  brush: SkyBrush;
  sketch: Sketch;
  replaces: string | null;
  change(changes: Partial<DraftPlan>): void;
  climb(notches: number): void;
  canUndo: boolean;
  undo(): void;
  backToLegal(): void;
  submit(): Promise<void>;
  close(): void;
}

/** The planner's gauges and buttons. It sits along the top, and leaves the map to the path. */
export class PlannerPanel extends LiveWindow {
  constructor(private readonly planner: PlannerControls) {
    super({
      classes: ["swv-aerial", "swv-planner"],
      window: { title: t("SWV.aerial.plan.title", { name: planner.token.name }) },
      position: { width: WIDTH, top: 8, left: Math.max(0, (innerWidth - WIDTH) / 2 + 10) },
    });
  }

  protected override onOpened(body: HTMLElement): void {
    // Enter is to finish the plan, not to press again the button that was last clicked. A click by the keyboard has no `detail`.
    body.addEventListener("click", ({ detail, target }) => {
      if (detail > 0) (target as Element).closest("button")?.blur();
    });
  }

  protected view(): Block {
    const { planner } = this;
    const { flier, draft, envelope, left, problems, ending, height, lowest } = planner.sketch;
    const { scale, scene } = planner.brush;
    const length = (feet: number): string => formatLength(feet, scale);
    const mustWait = left.turns > 0 && left.untilTurn > EPSILON;
    const action = (name: string, icon: string, run: () => unknown): Button => ({
      label: t(name),
      icon,
      repeats: true,
      run,
    });
    const data = {
      forward: {
        left: length(left.forward),
        of: t("SWV.aerial.plan.speed", { speed: length(envelope.speed) }),
      },
      turns: {
        left: left.turns,
        of: mustWait
          ? t("SWV.aerial.plan.nextTurn", { feet: length(left.untilTurn) })
          : t("SWV.aerial.plan.turnAngle", { degrees: envelope.maxTurn }),
      },
      altitude: { end: length(height), rise: riseText(draft.rise, scale) },
      room: t("SWV.aerial.plan.room", { climb: length(left.climb), descent: length(left.descent) }),
      lower: {
        ...action("SWV.aerial.hud.dive", "minus", () => planner.climb(-1)),
        disabled: draft.rise < lowest + EPSILON ? t("SWV.aerial.plan.lowest") : undefined,
      },
      raise: action("SWV.aerial.hud.climb", "plus", () => planner.climb(1)),
      problems: problems.map((problem) => ({ rule: problem.rule, text: problemText(problem, scale) })),
      crash: ending === "crash",
      hint: t(hintFor(planner.sketch)),
      lastRound: flier.granted?.rounds === 1 && t("SWV.aerial.grant.warning", { name: flier.name }),
      replaces: planner.replaces,
      // A flier can break a rule with nothing drawn, and then there is nothing to take back.
      wayOut: breaksRule(planner.sketch) &&
        (draft.legs.length > 0 || draft.rise !== 0 || draft.bombingRun) && {
          ...action("SWV.aerial.plan.backToLegal", "rotate-left", () => planner.backToLegal()),
          primary: true,
        },
      shortcuts: manoeuvreButtons((manoeuvre) => {
        const { legs, rise } = draftOf(autoPlanFor(visibleAirspace(scene), flier, manoeuvre));
        planner.change({ legs, rise });
      }),
      bombing: {
        ...action("SWV.aerial.plan.bombingRun", "bomb", () => planner.change({ bombingRun: !draft.bombingRun })),
        pressed: draft.bombingRun,
      },
      undo: {
        ...action("SWV.aerial.plan.undo", "delete-left", () => planner.undo()),
        disabled: planner.canUndo ? undefined : t("SWV.refusal.nothingToUndo"),
      },
      submit: this.#submit(),
    };
    return { template: "aerial/planner", data };
  }

  #submit(): Button {
    const { air, problems } = this.planner.sketch;
    const run = (): Promise<void> => this.planner.submit();
    if (problems.length === 0) {
      return {
        label: t(fliesAtOnce(air) ? "SWV.aerial.plan.fly" : "SWV.aerial.plan.ready"),
        icon: "check",
        primary: true,
        run,
      };
    }
    if (game.user.isGM) return { label: t("SWV.aerial.plan.allow"), icon: "gavel", run };
    if (!fliesAtOnce(air)) return { label: t("SWV.aerial.plan.ask"), icon: "hand", run };
    return { label: t("SWV.aerial.plan.fly"), icon: "check", disabled: t("SWV.aerial.plan.illegal"), run };
  }

  protected override onClosed(): void {
    this.planner.close();
  }
}
