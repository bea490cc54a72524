// Random values in the shapes that the real API uses.

import { randomBytes } from 'node:crypto';

export const newId = (prefix: string): string => `${prefix}_${randomBytes(24).toString('hex')}`;
export const newCallId = (): string => `call_${randomBytes(40).toString('base64').replace(/\W/g, '').slice(0, 24)}`;
export const ciphertext = (): string => `gAAAAAB${randomBytes(150).toString('base64url')}`;
