// 0.1.0 kept secrets in client settings. Each browser brings what it holds into the world.
import * as v from "valibot";
import type { Setting } from "../data/settings";
import { decode, encode, type Kind } from "../data/stored";
import { attempt } from "../foundry/errors";
import { refereeSetting } from "../referee";
import { TaskQueue } from "../referee/queue";

interface BrowserList<Entry> {
  setting: Setting<string>;
  kind: Kind;
  /** The key of the list in the setting's data. */
  list: string;
  entry: v.GenericSchema<unknown, Entry>;
  /** What a message calls it, if it cannot be read. */
  where: string;
}

/**
 * Calls `move` with a client setting's entries, now and whenever a referee arrives. It resolves to those that the world
 * now has, and only they are removed: a browser has one set of client settings for all the worlds on a server.
 * After a failure it is called with the same entries again, so it must not add anything twice.
 */
export function moveIntoWorld<Entry>(
  { setting, kind, list, entry, where }: BrowserList<Entry>,
  move: (entries: Entry[]) => Promise<Entry[]>,
): void {
  const queue = new TaskQueue();
  const task = async (): Promise<void> => {
    if (!setting.get() || !game.users.activeGM) return;
    const entries = decode(kind, v.object({ [list]: v.array(entry) }), setting.get(), where)[list] ?? [];
    const moved = await move(entries);
    const left = entries.filter((held) => !moved.includes(held));
    if (moved.length > 0) await setting.set(left.length > 0 ? encode(kind, { [list]: left }) : "");
  };
  const run = (): void => void attempt(() => queue.add(task));
  refereeSetting.onChange(run);
  run();
}
