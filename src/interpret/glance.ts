// Release 0.1.0 gave each run of these commands a number among the steps, and links into pages count on that.
// So this test must stay as it is, whatever `purpose.ts` learns.

import type { Call } from '../model/thread.js';

const LOOKERS = [
  /^(?:rg --files|ls|tree|find|fd|dir|pwd|git ls-files|Get-ChildItem)(?: |$)/,
  /^(?:rg|grep|egrep|ag|git grep|Select-String) /,
  /^(?:cat|head|tail|nl|bat|wc|sed -n|Get-Content|sort|uniq|cut)(?: |$)/,
];

const WRITES = /[<>`]|\$\(| -(?:delete|exec\w*|i|o|x)\b/;

export function isGlance({ action, status, input, byUser }: Call<string>): boolean {
  if (action !== 'command' || status !== 'ok' || byUser || !input || input.length > 1000) return false;
  const bare = input.replace(/'[^']*'|"[^"$`]*"/g, 'x').replace(/2>\S+|^cd \S+ && /g, '');
  return !WRITES.test(bare) && bare.split(/&&|[|;\n]/).every((part) => LOOKERS.some((form) => form.test(part.trim())));
}
