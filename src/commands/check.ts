import { expected, UsageError } from '../common/errors.js';
import { plural } from '../common/wording.js';
import { checkFile } from '../pipeline/check.js';

import { loadPolicy, type RedactOptions } from '../policy/rules/load.js';
import { cell } from './terminal/columns.js';
import { fail, print, printJson, progress, tell, warn } from './terminal/print.js';

export interface CheckFlags extends RedactOptions {
  json?: boolean;
  reveal?: boolean;
}

export async function checkCommand(files: string[], flags: CheckFlags): Promise<void> {
  const policy = await loadPolicy(flags);
  if (policy.preset === 'none')
    throw new UsageError('With the preset "none" there is nothing to check. Pass --preset share or publish.');
  for (const warning of policy.warnings) warn(warning);
  let checked = 0;
  const findings = files.flatMap((file) => {
    progress(() => `Checking ${file}…`);
    try {
      const leaks = checkFile(file, policy);
      checked++;
      return leaks.map(({ value, ...leak }) => ({ file, ...leak, value: flags.reveal ? value : undefined }));
    } catch (error) {
      fail(expected(error).message);
      return [];
    }
  });
  if (flags.json) printJson(findings);
  else
    for (const { file, kind, rule, context, value } of findings)
      print(cell(`${file}: ${kind} (rule ${rule}): ${context}${value ? ` (was: ${value})` : ''}`));
  if (findings.length)
    fail(
      `${plural(findings.length, 'finding')}. Export again with redaction on, or allow what is public in a rule file.`,
    );
  else if (checked) tell(`No secret or private path found in ${plural(checked, 'file')}. Pictures are not checked.`);
}
