import { attempt } from "../../../foundry/errors";
import { currentHost } from "../../../hosts/registry";
import { combatEventsIn } from "./combatReport";

/** Adds to each fumble what the host's table says of it. Without that, the card still names the roll and the table. */
export async function lookUpFumbles(events: { type: string }[]): Promise<void> {
  for (const event of combatEventsIn(events)) {
    if (event.type !== "fumbled") continue;
    await attempt(async () => void (event.result = await currentHost().fumbles?.result(event.table, event.roll.total)));
  }
}
