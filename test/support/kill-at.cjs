// Preloaded into a program, kills it at its KILL_AT-th change of a file. A write is torn in the middle.

const fs = require('node:fs');

let changes = 0;
for (const name of ['mkdirSync', 'writeFileSync', 'appendFileSync', 'renameSync', 'unlinkSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (file, content, ...rest) => {
    if (++changes !== Number(process.env.KILL_AT)) return real(file, content, ...rest);
    if (name.endsWith('FileSync')) real(file, content.slice(0, content.length / 2), ...rest);
    return process.kill(process.pid, 'SIGKILL');
  };
}
require('node:module').syncBuiltinESMExports();
