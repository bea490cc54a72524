import { VERSION } from '../common/package.js';
import { grouped } from '../common/wording.js';
import type { LibraryOptions } from '../library/library.js';
import { withLibrary } from './choose.js';
import { print, printable, printJson, progress, styled } from './terminal/print.js';

export interface DoctorFlags extends LibraryOptions {
  json?: boolean;
}

export function doctorCommand(flags: DoctorFlags): Promise<void> {
  return withLibrary(flags, async (library) => {
    const diagnoses = await library.diagnose((done, of) =>
      progress(() => `Reading file ${grouped(done + 1)} of ${grouped(of)}…`),
    );
    const program = {
      threadreel: VERSION,
      node: process.versions.node,
      platform: `${process.platform} ${process.arch}`,
    };
    if (flags.json) return printJson(Object.assign(program, ...diagnoses.map(({ json }) => json)));
    print(`threadreel ${program.threadreel}, Node ${program.node}, ${program.platform}`);
    for (const { heading, lines } of diagnoses.flatMap(({ sections }) => sections)) {
      print(`\n${styled(process.stdout, 'bold', heading)}`);
      for (const line of lines) print(`  ${printable(line)}`);
    }
  });
}
