// Prints a home's newest thread as Markdown, without its outputs: node examples/library.mjs [CODEX_HOME]

import { listThreads, loadThread, renderThread } from 'threadreel';

const codexHome = process.argv[2];
const [newest] = await listThreads({ codexHome, limit: 1 });
const replay = await loadThread(newest.id, { codexHome, preset: 'publish', strip: ['outputs'] });

console.error(`${replay.turns.length} turns, ${replay.usage?.total ?? 'no recorded'} tokens`);
console.log(await renderThread(replay, { format: 'markdown' }));
