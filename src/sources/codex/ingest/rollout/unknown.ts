import type { Entry } from '../../entry.js';

const TYPE_NAME = /^[A-Za-z][\w.]{0,59}$/;

/** Only the type's name goes on: nobody has judged the content safe. */
export function unknown(family: string, type: unknown): Entry[] {
  return [
    {
      type: 'unknown',
      name: `${family} ${typeof type === 'string' && TYPE_NAME.test(type) ? type : 'without a type'}`,
    },
  ];
}
