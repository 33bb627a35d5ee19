import { type FSWatcher, readdirSync, watch } from "node:fs";
import { join } from "node:path";

/** An editor's save, or a checkout, is several events in a row. */
const QUIET_MS = 100;

const withSubfolders = (folder: string): string[] => [
  folder,
  ...readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => withSubfolders(join(folder, name))),
];

/**
 * Calls `onChange` after any file below a folder changes, and returns a function that stops watching. Each subfolder
 * has its own watcher, because on Linux Node's recursive one loses a file that an editor saves by replacing it.
 */
export function watchFolder(folder: string, onChange: () => void): () => void {
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;

  function stop(): void {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  }

  function schedule(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // The change may have added or removed a subfolder.
      stop();
      start();
      onChange();
    }, QUIET_MS);
  }

  function start(): void {
    // Windows reports the removal of a watched folder as an error.
    watchers = withSubfolders(folder).map((each) => watch(each, schedule).on("error", schedule));
  }

  start();
  return stop;
}
