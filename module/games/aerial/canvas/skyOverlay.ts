import { centreOf } from "../../../foundry/geometry";
import { canSee, sideOf } from "../../../foundry/tokens";
import { stateBefore } from "../../../referee/match";
import { flightOf } from "../../../rules/aerial/flight/path";
import { boundsFor } from "../../../rules/aerial/sky/edge";
import { groundOf, type Sky } from "../../../rules/aerial/sky/sky";
import { enlarge } from "../../../show/enlarge";
import { followers, type Follower, type Frame } from "../../../show/followers";
import { distance, sizeAtLift, type DrawnPose } from "../../../show/poses";
import type { Overlay, OverlayLayers } from "../../../ui/overlay";
import { refreshViews } from "../../../ui/refresh";
import { isSky, skyMatchOf, skyOf, usesAerial } from "../client/displayedSky";
import { concealPlans } from "../referee/hiddenPlans";
import { altitudeStep, boundsOf, elevationOf, flipHeading, floorOf, poseOf, widthOf } from "../world/coordinates";
import { carrierToken, flownPath, isRaised, mountOf } from "../world/fliers";
import { sideColour, SkyBrush } from "./brush";
import { Focus } from "./focus";
import { heightAt, liftAt } from "./height";
import { chooseLabelOffsets } from "./labelPlacement";
import { Marker } from "./marker";

type Token = foundry.canvas.placeables.Token;

const STILL_MS = 80;
/** What a flier's marks take from its copy in the show. */
const FOLLOWED = ["x", "y", "lift", "heading"] as const;

/** Tokens move when a step ends, so a rider who is thrown in one that still waits is drawn in the saddle. */
function skyOnTheMap(scene: Scene): Sky {
  const match = skyMatchOf(scene);
  return match?.question ? concealPlans(stateBefore(match) as Sky, game.user) : skyOf(scene);
}

/** Marks every flier that this user can see. Nothing here runs unless a token or the sky changes. */
export class SkyOverlay implements Overlay {
  readonly #markers = new Map<Token, Marker>();
  /** The copies that the show is drawing in place of tokens, which their marks follow. */
  readonly #standIns = new Map<Token, { pose: DrawnPose; height: number }>();
  readonly #brush: SkyBrush;
  readonly #focus: Focus;
  readonly #unhook: (() => void)[];
  #sky: Sky;
  /** By mount, its rider's side. */
  #sides = new Map<string | null, number>();
  #magnification = 0;
  #spreading: number | undefined;
  #hovered: Token | undefined;
  /** The selected flier and those that it is compared with. */
  #watched: (Token | undefined)[] = [];

  constructor(private readonly layers: OverlayLayers) {
    layers.marks.sortableChildren = true;
    this.#sky = skyOnTheMap(layers.scene);
    this.#brush = new SkyBrush(layers.scene);
    this.#focus = new Focus(layers, this.#brush);
    const refocus = (): void => this.#refocus();
    const hover = Hooks.on("hoverToken", (token, isHovered) => {
      this.#hovered = isHovered ? token : undefined;
      refocus();
    });
    const [control, target] = [Hooks.on("controlToken", refocus), Hooks.on("targetToken", refocus)];
    const pan = Hooks.on("canvasPan", () => this.#magnify());
    const follower: Follower = { frame: (frame) => this.#follow(frame), leave: () => this.#stopFollowing(), idle() {} };
    followers.add(follower);
    this.#unhook = [
      () => followers.delete(follower),
      () => Hooks.off("canvasPan", pan),
      () => Hooks.off("hoverToken", hover),
      () => Hooks.off("controlToken", control),
      () => Hooks.off("targetToken", target),
    ];
  }

  show(...[, match, previous]: Parameters<Overlay["show"]>): void {
    const changed = match ?? previous;
    if (changed && !(isSky(changed) && changed.scene === this.layers.scene.id)) return;
    this.#sky = skyOnTheMap(this.layers.scene);
    this.#sides = new Map(this.layers.scene.tokens.map((token) => [mountOf(this.#sky, token), sideOf(token)]));
    for (const token of canvas.tokens?.placeables ?? []) this.#mark(token);
    this.#refocus();
  }

  refreshToken(token: Token): void {
    if (!usesAerial(this.layers.scene)) return;
    const wasMarked = this.#markers.has(token);
    this.#mark(token);
    const changed = wasMarked !== this.#markers.has(token);
    if (changed) refreshViews();
    if (changed || this.#watched.includes(token)) this.#refocus();
  }

  removeToken(token: Token): void {
    this.#standIns.delete(token);
    this.#unmark(token);
    if (this.#hovered === token) this.#hovered = undefined;
    if (this.#watched.includes(token)) this.#refocus(token);
  }

  destroy(): void {
    clearTimeout(this.#spreading);
    for (const unhook of this.#unhook) unhook();
  }

  #magnify(): void {
    if (this.#magnification === this.#brush.magnification) return;
    this.#magnification = this.#brush.magnification;
    for (const marker of this.#markers.values()) marker.magnify();
    this.#spreadSoon();
    this.#refocus();
  }

  /** Once everything is still, moves apart the labels of fliers that overlap. */
  #spreadSoon(): void {
    clearTimeout(this.#spreading);
    this.#spreading = window.setTimeout(() => {
      const markers = [...this.#markers.values()];
      chooseLabelOffsets(markers.map(({ label }) => label)).forEach((offset, index) =>
        markers[index]?.placeLabel(offset),
      );
    }, STILL_MS);
  }

  #unmark(token: Token): void {
    this.#markers.get(token)?.destroy();
    this.#markers.delete(token);
  }

  #follow({ matchId, poseOf: shownPose }: Frame): void {
    if (matchId !== skyMatchOf(this.layers.scene)?.id) return;
    const coin = altitudeStep(this.layers.scene);
    for (const token of canvas.tokens?.placeables ?? []) {
      const [pose, last] = [shownPose(token.document.uuid), this.#standIns.get(token)];
      if (!pose || (last && FOLLOWED.every((key) => pose[key] === last.pose[key]))) continue;
      // While it climbs or falls its height is counted in whole coins, so that they are seldom painted again.
      const exact = heightAt(pose.lift);
      const height = !last ? exact : last.pose.lift === pose.lift ? last.height : Math.round(exact / coin) * coin;
      this.#standIns.set(token, { pose, height });
      this.#mark(token);
    }
  }

  #stopFollowing(): void {
    const tokens = [...this.#standIns.keys()];
    this.#standIns.clear();
    for (const token of tokens) if (!token.destroyed) this.#mark(token);
  }

  #mark(token: Token): void {
    const { document } = token;
    const sky = this.#sky;
    const ground = groundOf(sky, floorOf(document));
    // This is the stored elevation and not the animated one, or the coins would be repainted on every frame of a climb.
    const standIn = this.#standIns.get(token);
    const height = Math.max(0, Math.round((standIn?.height ?? elevationOf(document) - ground) * 10) / 10);
    const isAloft = height > 0 && (standIn !== undefined || isRaised(sky, document)) && usesAerial(this.layers.scene);
    const size = isAloft ? sizeAtLift(liftAt(height)) : 1;
    enlarge(token, size);
    const plan = sky.plans[document.uuid]?.plan;
    const isShown = (isAloft || plan) && token.visible && canSee(document.uuid) && mountOf(sky, document) === null;
    if (!isShown || !usesAerial(this.layers.scene)) return this.#unmark(token);

    const marker = this.#markers.get(token) ?? new Marker(this.layers, this.#brush);
    this.#markers.set(token, marker);
    const colour = sideColour(this.#sides.get(document.uuid) ?? sideOf(document));
    const radius = (Math.max(token.w, token.h) / 2) * size;
    const facing = standIn?.pose.heading;
    const heading = facing === undefined ? flipHeading(document.rotation) : (facing * 180) / Math.PI + 90;
    const hasMoved = marker.place(standIn?.pose ?? token.center, heading);
    if (marker.paint({ height, colour, coin: altitudeStep(this.layers.scene), radius }) || hasMoved) this.#spreadSoon();
    // A trail would run ahead of a flier that the show is still bringing in.
    if (standIn && distance(standIn.pose, centreOf(document)) > radius * 2)
      return marker.paintTrails({ flown: [], planned: [], colour }, 0);
    const planned = plan
      ? flightOf(poseOf(document), plan.legs, ground, {
          bounds: boundsFor(boundsOf(this.layers.scene), widthOf(document)),
          obstacles: sky.obstacles,
        }).path
      : [];
    marker.paintTrails({ flown: flownPath(sky, document), planned, colour }, widthOf(document));
  }

  #refocus(leaving?: Token): void {
    const carriers = (tokens: (Token | undefined)[]): Token[] => {
      const found = tokens.flatMap((token) => (token && carrierToken(this.#sky, token.document).object) ?? []);
      return [...new Set(found)].filter((token) => token !== leaving && token.visible && canSee(token.document.uuid));
    };
    const selected = carriers(canvas.tokens?.controlled ?? []);
    const flier = selected.length === 1 ? selected[0] : undefined;
    const isAloft = flier !== undefined && this.#markers.has(flier);
    const others = carriers([...game.user.targets, this.#hovered]).filter(
      (token) => token !== flier && (isAloft || this.#markers.has(token)),
    );
    this.#watched = [flier, ...others];
    this.#focus.showArcs(isAloft ? flier : undefined);
    this.#focus.showHeights(flier, others);
  }
}
