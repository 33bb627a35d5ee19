import { CHALK, INK, label } from "../../../ui/paint";

export const CORDON = 0xeaff5a;
export const DANGER = 0xff7a66;
const LONGEST_NAME = 18;

export const tint = (hex: string): number => Number.parseInt(hex.slice(1), 16);

/** Shortens a name. It cuts between the characters that a reader sees, so that an emoji stays whole. */
export function shortened(name: string, longest = LONGEST_NAME): string {
  const characters = [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment);
  return characters.length > longest ? `${characters.slice(0, longest - 1).join("")}…` : name;
}

/** A few words on a dark plate, centred on its position, in screen pixels. */
export function tag(text: string, edge: number, ink: number = CHALK): PIXI.Container {
  const plate = new PIXI.Container();
  const caption = label(text, 12, ink);
  const [width, height] = [caption.width + 10, caption.height + 2];
  const back = new PIXI.Graphics().lineStyle(1.5, edge).beginFill(INK, 0.86);
  back.drawRoundedRect(-width / 2, -height / 2, width, height, 7).endFill();
  plate.addChild(back, caption);
  return plate;
}
