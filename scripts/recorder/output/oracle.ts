// Saves what Codex's own app-server says about a copy of the recorded home.

import { cpSync, existsSync, renameSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../command.js';
import { write } from '../files.js';
import type { ThreadTruth } from '../truth.js';
import type { Codex } from '../world/codex.js';
import { STORE_FOLDERS } from '../world/places.js';
import { Rpc } from '../writers/rpc.js';

const EVERYTHING = {
  limit: 100,
  modelProviders: [],
  sourceKinds: ['cli', 'vscode', 'exec', 'appServer', 'subAgent', 'unknown'],
};

/** The catalog holds absolute paths, so the copy has to sit where the original did. */
function putCopyInPlace(outDir: string): void {
  for (const [name, place] of Object.entries(STORE_FOLDERS)) {
    const saved = path.join(outDir, name);
    if (!existsSync(saved)) continue;
    renameSync(place, `${place}.recorded`);
    cpSync(saved, place, { recursive: true });
  }
}

export async function askOracle(codex: Codex, outDir: string, threads: ThreadTruth[]): Promise<void> {
  putCopyInPlace(outDir);
  const rpc = await new Rpc(codex).initialize();
  const ask = async (name: string, method: string, params: object): Promise<void> => {
    const reply = await rpc.request(method, params).then(
      (result) => ({ result }),
      (error) => ({ error: messageOf(error) }),
    );
    write(path.join(outDir, 'oracle', `${name}.json`), `${JSON.stringify({ method, params, ...reply }, null, 1)}\n`);
  };
  await ask('list-default', 'thread/list', { limit: 100 });
  await ask('list', 'thread/list', EVERYTHING);
  if (codex.minor >= 100) {
    await ask('list-archived', 'thread/list', { ...EVERYTHING, archived: true });
    for (const { id } of threads) await ask(`read/${id}`, 'thread/read', { threadId: id, includeTurns: true });
  }
  await rpc.close();
}
