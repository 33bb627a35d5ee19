/** A name for a new document that none of the others has: the one wanted, or else that with a number after it. */
export function unusedName(wanted: string, others: { name: string }[]): string {
  const taken = new Set(others.map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
  return name;
}
