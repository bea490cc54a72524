// Codex's names for itself and its stores.

import type { Agent, Term } from '../../model/agent.js';
import { changesByCommand, isPatcher } from './ingest/tools/patch.js';

const STORES = {
  catalog: 'the catalog',
  index: 'the session index',
  rollout: 'the rollout',
  'thread-history': 'the thread history database',
  'prompt-history': 'the prompt history',
  'app-server': 'Codex’s API',
};

export type StoreName = keyof typeof STORES;

export const term = (word: StoreName | 'codex' | 'missing-rollout'): Term => word as Term;

export const CODEX: Agent = {
  id: term('codex'),
  name: 'Codex',
  stores: STORES,
  patcher: { isCalled: isPatcher, changesIn: changesByCommand },
};
