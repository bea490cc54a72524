import { interpret } from '../interpret/index.js';
import type { Material, ReadOptions } from '../model/material.js';
import { AGENTS } from '../sources/index.js';
import type { StoredThread } from '../sources/source.js';

export async function interpreted(stored: StoredThread, options: ReadOptions): Promise<Material> {
  const material = await stored.read(options);
  material.thread.notes.push(...stored.home.notes);
  interpret(material.thread, stored.home.agent, AGENTS);
  return material;
}
