// One seeded sequence. The order of the draws decides every byte, so reordering calls changes the inputs.

let state = 0;

/** Restarts the sequence, so that a thread does not depend on the size of the ones before it. */
export function reseed(stream: number): void {
  state = Math.imul(stream + 1, 0x297a2d39);
}

/** Uniform in [0, 1): a Weyl sequence through an integer hash. */
function random(): number {
  state = (state + 0x9e3779b9) | 0;
  let x = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return ((x ^ (x >>> 15)) >>> 0) / 2 ** 32;
}

export const int = (low: number, high: number): number => low + Math.floor(random() * (high - low + 1));
export const chance = (probability: number): boolean => random() < probability;
export const pick = <Item>(list: ArrayLike<Item>): Item => list[Math.floor(random() * list.length)] as Item;
/** Favours the start of the list, as word frequencies do. */
export const common = <Item>(list: ArrayLike<Item>): Item => list[Math.floor(random() ** 2 * list.length)] as Item;
export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Log-normal: many small values and a long tail. */
export function skewed(median: number, sigma: number, max: number): number {
  const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return Math.max(1, Math.min(max, Math.round(median * Math.exp(sigma * normal))));
}

function bytes(count: number): Buffer {
  const buffer = Buffer.allocUnsafe(count);
  for (let i = 0; i < count; i++) buffer[i] = random() * 256;
  return buffer;
}

export const hex = (length: number): string => bytes(length).toString('hex').slice(0, length);
export const alphanumeric = (length: number): string => base64(length).slice(0, length).replace(/[-_]/g, 'x');
export const base64 = (byteCount: number): string => bytes(byteCount).toString('base64url');

export function uuid7(ms: number): string {
  const time = ms.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${hex(3)}-${pick('89ab')}${hex(3)}-${hex(12)}`;
}
