/**
 * Names a turn or a step in a way that survives the thread's growth, so that saved edits can find it again.
 * It is a symbol, which JSON cannot hold, and the walk copies it only on request.
 */
export const KEY: unique symbol = Symbol('key');

export interface Keyed {
  [KEY]?: string;
}

/** A step's key begins with its turn's. */
export const stepKey = (turnKey: string, own: string): string => `${turnKey}/${own}`;
export const keyOf = (holder: Keyed): string => holder[KEY] ?? '';
export const turnKeyOf = (key: string): string => key.split('/', 1)[0] ?? key;
