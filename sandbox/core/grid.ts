import { CONST } from "./constants";
import { strict } from "./strict";
import { toRadians } from "./utils";

export interface Point {
  x: number;
  y: number;
  elevation?: number;
}

interface Offset {
  i: number;
  j: number;
}

export interface GridData {
  type: number;
  size: number;
  distance: number;
  units: string;
  color: string;
  alpha: number;
}

export interface Measurement {
  distance: number;
  cost: number;
  spaces: number;
  diagonals: number;
  euclidean: number;
}

const { GRIDLESS, SQUARE, HEXEVENR, HEXODDQ, HEXEVENQ } = CONST.GRID_TYPES;
const HEX_LENGTH = 2 / Math.sqrt(3);
const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const around = ({ i, j }: Offset): Offset[] =>
  [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => ({ i: i + down, j: j + across })));

/** Square, hexagonal or gridless. A diagonal counts as one square, which is Foundry's default. */
export class Grid implements GridData {
  declare readonly type: number;
  declare readonly size: number;
  declare readonly distance: number;
  declare readonly units: string;
  declare readonly color: string;
  declare readonly alpha: number;
  readonly diagonals = CONST.GRID_DIAGONALS.EQUIDISTANT;

  constructor(data: GridData) {
    Object.assign(this, data);
  }

  get isGridless(): boolean {
    return this.type === GRIDLESS;
  }

  get isSquare(): boolean {
    return this.type === SQUARE;
  }

  get isHexagonal(): boolean {
    return this.type > SQUARE;
  }

  /** Flat-topped hexes, which stand in columns. */
  get columns(): boolean {
    return this.type >= HEXODDQ;
  }

  get even(): boolean {
    return this.type === HEXEVENR || this.type === HEXEVENQ;
  }

  get sizeX(): number {
    return this.columns ? this.size * HEX_LENGTH : this.size;
  }

  get sizeY(): number {
    return this.isHexagonal && !this.columns ? this.size * HEX_LENGTH : this.size;
  }

  getOffset(at: Point | Offset): Offset {
    if ("i" in at) return { i: at.i, j: at.j };
    if (this.isGridless) return { i: Math.floor(at.y), j: Math.floor(at.x) };
    if (this.isSquare) return { i: Math.floor(at.y / this.size), j: Math.floor(at.x / this.size) };
    const pitch = 0.75 * HEX_LENGTH * this.size;
    const [across, down] = this.columns ? [pitch, this.size] : [this.size, pitch];
    const gap = (offset: Offset): number => apart(this.getCenterPoint(offset), at);
    const near = around({ i: Math.floor(at.y / down), j: Math.floor(at.x / across) });
    return near.reduce((best, offset) => (gap(offset) < gap(best) ? offset : best));
  }

  getCenterPoint(at: Point | Offset): Point {
    if (this.isGridless) return "i" in at ? { x: at.j, y: at.i } : { x: at.x, y: at.y };
    const { i, j } = this.getOffset(at);
    if (this.isSquare) return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
    const [line, cell] = this.columns ? [j, i] : [i, j];
    const across = (0.75 * line + 0.5) * HEX_LENGTH * this.size;
    const along = (cell + (this.even === (line % 2 !== 0) ? 0 : 0.5)) * this.size;
    return this.columns ? { x: across, y: along } : { x: along, y: across };
  }

  getTopLeftPoint(at: Point | Offset): Point {
    const { x, y } = this.getCenterPoint(at);
    return this.isGridless ? { x, y } : { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
  }

  getAdjacentOffsets(at: Point | Offset): Offset[] {
    const offset = this.getOffset(at);
    return around(offset).filter((other) => this.#steps(offset, other).spaces === 1);
  }

  /** The corners of a space. */
  getVertices(at: Point | Offset): Point[] {
    if (this.isGridless) return [];
    const { x, y } = this.getCenterPoint(at);
    const [corners, first] = this.isSquare ? [4, 45] : [6, this.columns ? 0 : 30];
    const radius = (this.size / 2) * (this.isSquare ? Math.SQRT2 : HEX_LENGTH);
    return Array.from({ length: corners }, (_, corner) => {
      const angle = toRadians(first + (corner * 360) / corners);
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  }

  measurePath(waypoints: (Point | Offset)[]): Measurement & { segments: Measurement[] } {
    const segments = waypoints.flatMap((to, index) => {
      const from = waypoints[index - 1];
      return from ? [this.#measure(from, to)] : [];
    });
    const total = (key: keyof Measurement): number => segments.reduce((sum, segment) => sum + segment[key], 0);
    const [distance, spaces, diagonals] = [total("distance"), total("spaces"), total("diagonals")];
    return { distance, cost: total("cost"), spaces, diagonals, euclidean: total("euclidean"), segments };
  }

  /** The length of a vector in this grid's own metric. */
  #length(dx: number, dy: number): number {
    if (this.isGridless) return Math.hypot(dx, dy);
    if (this.isSquare) return Math.max(Math.abs(dx), Math.abs(dy));
    const [along, across] = this.columns ? [Math.abs(dy), Math.abs(dx)] : [Math.abs(dx), Math.abs(dy)];
    return Math.max(across * HEX_LENGTH, along + (across * HEX_LENGTH) / 2);
  }

  #steps(from: Point | Offset, to: Point | Offset): { spaces: number; diagonals: number } {
    if (this.isGridless) return { spaces: 0, diagonals: 0 };
    const [a, b] = [this.getCenterPoint(from), this.getCenterPoint(to)];
    const [dx, dy] = [Math.abs(b.x - a.x) / this.size, Math.abs(b.y - a.y) / this.size];
    return { spaces: Math.round(this.#length(dx, dy)), diagonals: this.isSquare ? Math.round(Math.min(dx, dy)) : 0 };
  }

  #measure(from: Point | Offset, to: Point | Offset): Measurement {
    const pointOf = (at: Point | Offset): Point => ("i" in at ? this.getCenterPoint(at) : at);
    const [a, b] = [pointOf(from), pointOf(to)];
    const scale = this.distance / this.size;
    const rise = Math.abs((b.elevation ?? 0) - (a.elevation ?? 0));
    const flat = Number((this.#length(b.x - a.x, b.y - a.y) * scale).toFixed(6));
    const distance = this.isGridless ? Math.hypot(flat, rise) : Math.max(flat, rise);
    return { distance, cost: distance, euclidean: Math.hypot(apart(a, b) * scale, rise), ...this.#steps(from, to) };
  }
}
strict("grid", Grid.prototype);
