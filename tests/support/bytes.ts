import type { Tab } from "./table";

/** What these tabs write during an action, to every document and setting: `total` bytes, and `each` write for a profile. */
export async function bytesWritten(tabs: Tab[], action: () => Promise<unknown>) {
  const take = async () => {
    await tabs[0].table.idle();
    return (await Promise.all(tabs.map((tab) => tab.evaluate(() => practiceTable.sizes.splice(0))))).flat();
  };
  await take();
  await action();
  const each: { write: string; bytes: number }[] = await take();
  return { total: each.reduce((total, { bytes }) => total + bytes, 0), each };
}
