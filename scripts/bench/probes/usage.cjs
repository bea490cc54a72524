// Preloaded into a measured process, to report its CPU time and peak RSS at exit.
// CommonJS, because --import would start the module loader, at a cost to the measured time.

const { existsSync, readFileSync, writeFileSync } = require('node:fs');

const STATUS = '/proc/self/status';

/** On Linux, maxRSS starts at the size of the parent that forked this process. VmHWM does not. */
function peakKibibytes() {
  const own = existsSync(STATUS) && /^VmHWM:\s*(\d+)/m.exec(readFileSync(STATUS, 'utf8'));
  return own ? Number(own[1]) : process.resourceUsage().maxRSS;
}

// Workers preload this too. The figures of the process include them.
process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  const usage = { cpu: (user + system) / 1e6, rss: peakKibibytes() * 1024 };
  if (require('node:worker_threads').isMainThread) writeFileSync(process.env.BENCH_REPORT, JSON.stringify(usage));
});
