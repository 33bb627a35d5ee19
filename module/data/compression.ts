import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

/** Deflates a text, and gives it as base64 so that a flag can hold it. Our JSON shrinks to about a third. */
export const compress = (text: string): string => btoa(strFromU8(deflateSync(strToU8(text)), true));

/** The text that was compressed, or undefined if it is damaged. */
export function expand(compressed: unknown): string | undefined {
  try {
    return typeof compressed === "string" ? strFromU8(inflateSync(strToU8(atob(compressed), true))) : undefined;
  } catch {
    return undefined;
  }
}
