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

const OWN_FILES =
  String.raw`memories|(?:archived_)?sessions|history\.jsonl|session_index|` +
  String.raw`(?:state|logs|thread_history)_\d`;
/** A search of the whole home finds its memories too. */
const IN_HOME = String.raw`(?:\.codex|CODEX_HOME\}?%?)["']?(?:[\\/]+(?:${OWN_FILES})|[\\/]?(?=["']?(?:\s|$)))`;
const BY_NAME =
  String.raw`\brollout-\d{4}-\d\d|rollout_summaries|(?:memory_summary|raw_memories)\.md|` +
  String.raw`\b(?:read|list|search)_threads?\b`;
const MEMORY = new RegExp(`${IN_HOME}|${BY_NAME}`);

export type StoreName = keyof typeof STORES;

export const term = (word: StoreName | 'codex' | 'missing-rollout'): Term => word as Term;

export const CODEX: Agent = {
  id: term('codex'),
  name: 'Codex',
  stores: STORES,
  memory: MEMORY,
  patcher: { isCalled: isPatcher, changesIn: changesByCommand },
};
