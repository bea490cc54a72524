export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

export const words = (list: string): string[] => list.trim().split(/\s+/);

export const present = <Value>(values: (Value | '' | 0 | false | null | undefined)[]): Value[] =>
  values.filter((value): value is Value => Boolean(value));

/** The map's value for the key, which `make` supplies the first time. */
export function ensured<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** Returns the new count. */
export function tally<Key>(counts: Map<Key, number>, key: Key, more = 1): number {
  const count = (counts.get(key) ?? 0) + more;
  counts.set(key, count);
  return count;
}
