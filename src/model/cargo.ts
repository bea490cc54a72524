// Questions about what a call's output holds.

import type { Cargo } from './thread.js';

export const holdsReads = (cargo: Cargo[] = []): boolean => cargo.includes('contents') || cargo.includes('hits');

export const onlyLooks = (cargo: Cargo[] | undefined): boolean =>
  cargo?.every((each) => each === 'contents' || each === 'hits' || each === 'listing') ?? false;
