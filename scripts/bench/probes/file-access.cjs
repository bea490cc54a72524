// Preloaded into a process and its workers, to log the folders that they list and the rollouts that they read.
// It sees only the synchronous calls, which are those that src/ingest makes.

const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const report = fs.openSync(process.env.BENCH_REPORT, 'a');
const log = (event) => fs.writeSync(report, `${JSON.stringify(event)}\n`);
const openRollouts = new Set();

function watch(name, listener) {
  const original = fs[name];
  fs[name] = (...args) => {
    const result = original(...args);
    listener(args[0], result);
    return result;
  };
}

watch('readdirSync', (folder) => log({ listed: [String(folder)] }));
watch('openSync', (file, descriptor) => {
  if (!/rollout-[^\\/]*$/.test(file)) return;
  openRollouts.add(descriptor);
  log({ opened: [String(file)] });
});
watch('readSync', (descriptor, bytesRead) => openRollouts.has(descriptor) && log({ bytesRead }));
watch('closeSync', (descriptor) => openRollouts.delete(descriptor));
syncBuiltinESMExports();
