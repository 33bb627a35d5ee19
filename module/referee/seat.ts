import { defineSetting } from "../data/settings";
import { Refusal } from "../rules/refusal";

/** One user can be logged in twice, so the seat names a tab. */
let tab: string | undefined;
export const thisTab = (): string => `${game.user.id} ${(tab ??= foundry.utils.randomID())}`;

export const seatListeners = new Set<() => void>();

const seat = defineSetting<string>("referee", {
  scope: "world",
  default: "",
  onChange: () => seatListeners.forEach((listener) => listener()),
});

export const seatHolder = (): string => seat.get();

export const isReferee = (): boolean => game.user.isGM && seat.get() === thisTab();

export const refereeUser = (): User | undefined => game.users.get(seat.get().split(" ")[0] ?? "");

export const takeSeat = (): Promise<unknown> => seat.set(thisTab());

export const LOST_SEAT = "lostSeat";

export function checkSeat(): void {
  if (!isReferee()) throw new Refusal(LOST_SEAT);
}
