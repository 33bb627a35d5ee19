import { isPhotosensitive } from "../foundry/canvas";
import type { Point } from "../foundry/geometry";
import type { ShownBeat } from "../foundry/hooks";
import { modulePath } from "../foundry/id";
import type { Cue, Script } from "./beats";
import { bringIntoView, PAN_MS } from "./camera";
import { wake, wind } from "./drawing/air";
import type { Painter, Surface } from "./drawing/painter";
import { blast, cone, particles, projectile } from "./drawing/particles";
import { ghost, line, ring, swipe } from "./drawing/strokes";
import { banner, finale, float } from "./drawing/words";
import { followers, type Frame } from "./followers";
import { shareOf } from "./poses";
import { showSounds } from "./settings";
import type { SoundName } from "./soundNames";
import { StandIns } from "./standIns";
import type { Timed, Timeline } from "./timeline";

type Painted = Exclude<Cue["cue"], "move" | "sound" | "ball">;

const PAINTERS: { [Name in Painted]: Painter<Name> } = {
  ...{ particles, projectile, cone, blast, swipe, line, ring, ghost, wake, wind },
  ...{ float, banner, finale },
};

const VOLUME = 0.7;
/** A sound is not repeated within this time, as it would be for twenty fliers who set off together. */
const SOUND_GAP_MS = 90;

export interface Show extends Pick<ShownBeat, "matchId" | "game" | "stepId" | "replay"> {
  places: Script["places"];
  margin?: Script["margin"];
  timeline: Timeline;
  still: boolean;
}

/** Draws one show on the canvas at whatever time it is given. Time only goes forward. */
export class Playback {
  readonly #root: PIXI.Container;
  readonly #standIns: StandIns;
  readonly #gentle = isPhotosensitive();
  readonly #beats: Timeline["beats"];
  readonly #cues: Timed[];
  readonly #painting = new Map<Timed, { frame(share: number): void; ended: AbortController }>();
  readonly #heard = new Map<SoundName, number>();
  readonly #marks: PIXI.Container;
  #ball: Frame["ball"];
  #lookAt: Point | undefined;
  #lookedAt: Point | undefined;
  #pannedAt = -Infinity;

  constructor(
    private readonly show: Show,
    parent: PIXI.Container,
  ) {
    const sorted = (): PIXI.Container => Object.assign(new PIXI.Container(), { sortableChildren: true });
    const { beats, cues } = show.timeline;
    this.#root = parent.addChild(sorted());
    const pictures = this.#root.addChild(Object.assign(sorted(), { zIndex: -1 }));
    this.#marks = this.#root.addChild(Object.assign(new PIXI.Container(), { zIndex: -0.5 }));
    this.#standIns = new StandIns(pictures, show.places, cues, this.#gentle);
    [this.#beats, this.#cues] = [[...beats], [...cues]];
  }

  draw(time: number): void {
    const due = <Item extends { start: number }>(items: Item[]): Item[] =>
      items.splice(0, items.findLastIndex(({ start }) => start <= time) + 1);
    this.#standIns.draw(time);
    for (const timed of due(this.#cues)) this.#begin(timed, time);
    for (const [timed, { frame, ended }] of this.#painting) {
      if (time < timed.end) frame(shareOf(time, timed.start, timed.end));
      else if (this.#painting.delete(timed)) ended.abort();
    }

    const { matchId, game, stepId, replay, margin } = this.show;
    const poseOf: Frame["poseOf"] = (uuid) => this.#standIns.poseOf(uuid, time);
    for (const follower of followers) follower.frame({ matchId, layer: this.#marks, poseOf, ball: this.#ball });
    for (const { beat } of due(this.#beats)) {
      const { type, who = null, target = null, at = null } = beat;
      if (at) [this.#lookAt, this.#lookedAt] = [at, this.#lookAt ?? this.#lookedAt];
      const where = at && { x: at.x, y: at.y };
      Hooks.callAll("sting-wing-vine.beat", { matchId, game, stepId, replay, type, who, target, at: where });
    }
    if (margin !== null) this.#look(time, margin);
  }

  /** Brings the latest beat into view, once any pan has ended. If there is room, the beat before it stays in view too. */
  #look(time: number, margin: number | undefined): void {
    if (!this.#lookAt || time - this.#pannedAt <= PAN_MS) return;
    const others = [...this.#beats.map(({ beat }) => beat.at), this.#lookedAt].filter((point) => point !== undefined);
    if (bringIntoView(this.#lookAt, others, margin)) this.#pannedAt = time;
    [this.#lookAt, this.#lookedAt] = [undefined, this.#lookAt];
  }

  #begin(timed: Timed, time: number): void {
    const { cue, start, end } = timed;
    if (cue.cue === "sound") return this.#play(cue.name, time);
    if (cue.cue === "ball") return void (this.#ball = cue.at);
    if (cue.cue === "move" || time >= end) return;
    const [layer, ended] = [this.#root.addChild(new PIXI.Container()), new AbortController()];
    ended.signal.addEventListener("abort", () => layer.destroy({ children: true }));
    const surface: Surface = {
      layer,
      signal: ended.signal,
      ms: end - start,
      pointAt: (place, ms) => this.#standIns.pointAt(place, start + ms),
      still: this.show.still,
      gentle: this.#gentle,
    };
    const paint = PAINTERS[cue.cue] as Painter<Painted>;
    this.#painting.set(timed, { frame: paint(cue, surface), ended });
  }

  #play(name: SoundName, time: number): void {
    // Until the user's first click Foundry saves sounds up, and would then play them all at once.
    if (!showSounds.get() || game.audio.locked || time - (this.#heard.get(name) ?? -Infinity) < SOUND_GAP_MS) return;
    this.#heard.set(name, time);
    const sound = { src: modulePath(`sounds/${name}.wav`), volume: VOLUME, channel: "environment" } as const;
    void foundry.audio.AudioHelper.play(sound, false);
  }

  destroy(): void {
    for (const follower of followers) follower.leave();
    this.#standIns.release();
    for (const { ended } of this.#painting.values()) ended.abort();
    this.#painting.clear();
    if (!this.#root.destroyed) this.#root.destroy({ children: true });
  }
}
