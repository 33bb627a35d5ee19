/** The item at an index that the caller knows to be in range. */
export function at<T>(list: readonly T[], index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`No item ${index} in a list of ${list.length}`);
  return item;
}

/** Does what `list.sort(compare)` does, several times faster for a dozen items or fewer. */
export function sortFew<T>(list: T[], compare: (first: T, second: T) => number): T[] {
  for (let sorted = 1; sorted < list.length; sorted++) {
    const item = list[sorted] as T;
    let index = sorted;
    for (; index > 0 && compare(item, list[index - 1] as T) < 0; index--) list[index] = list[index - 1] as T;
    list[index] = item;
  }
  return list;
}

export function sum(numbers: readonly number[]): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}
