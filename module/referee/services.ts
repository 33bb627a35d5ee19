import type { Socket } from "../foundry/socket";
import type { Clock } from "./clock";
import type { MatchStore } from "./matchStore";
import type { RefereeLock } from "./refereeLock";

/** What a referee is given from outside, so that a test can run several in one process and make any of these fail. */
export interface RefereeServices {
  store: Pick<MatchStore, "has" | "get" | "all" | "ownedByPlayers" | "save" | "pendingWrites" | "markDelivered">;
  lock: RefereeLock;
  socket: Socket;
  clock: Clock;
}
