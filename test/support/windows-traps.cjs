// Preloaded into a program, gives it the faults that are reported for Windows. TRAP says which.

const fs = require('node:fs');
const path = require('node:path');

const failure = (code) => Object.assign(new Error(`${code}: the file is held`), { code });

/** A scanner holds each file for the first TRAP_TIMES attempts. */
function hold(name, code) {
  const real = fs[name];
  const attempts = new Map();
  fs[name] = (file, ...rest) => {
    attempts.set(file, (attempts.get(file) ?? 0) + 1);
    if (fs.existsSync(file) && attempts.get(file) <= Number(process.env.TRAP_TIMES ?? 3)) throw failure(code);
    return real(file, ...rest);
  };
}

const TRAPS = {
  idleRemove() {
    fs.rmSync = () => {};
  },
  heldRename: () => hold('renameSync', 'EPERM'),
  heldRemove() {
    hold('unlinkSync', 'EBUSY');
    hold('rmdirSync', 'EPERM');
  },
  /** Windows refuses to make the root of a drive, even with `recursive`. The working folder stands for one. */
  driveRoot() {
    const real = fs.mkdirSync;
    fs.mkdirSync = (folder, ...rest) => {
      if (path.resolve(folder) === process.cwd()) throw failure('EPERM');
      return real(folder, ...rest);
    };
  },
};

TRAPS[process.env.TRAP]();
require('node:module').syncBuiltinESMExports();
