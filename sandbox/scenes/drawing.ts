/** The same scatter every time, from 0 to 1. */
export const scatter = (n: number): number => Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;

export const times = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => draw(index)).join("");
