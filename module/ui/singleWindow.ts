interface Openable extends EventTarget {
  open(): Promise<void>;
  close(): Promise<unknown>;
}

/** The open windows, each by a key that says what it is about. */
const windows = new Map<string, Openable>();

/** Opens a window in place of any that is open on the same thing, for one that starts afresh each time. */
export async function openAfresh(key: string, window: Openable): Promise<void> {
  const older = windows.get(key);
  windows.set(key, window);
  window.addEventListener("close", () => void (windows.get(key) === window && windows.delete(key)));
  if (older) await older.close();
  if (windows.get(key) === window) await window.open();
}

/** Brings the window that is open on something to the front, with what has been typed into it, or else makes one. */
export function openOnce(key: string, make: () => Openable): Promise<void> {
  return windows.get(key)?.open() ?? openAfresh(key, make());
}
