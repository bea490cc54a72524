// What to tell someone whose file is not as Codex wrote it.

import { ThreadreelError } from '../../../../common/errors.js';
import type { RolloutFile } from '../../stores.js';

export const notARollout = ({ path }: RolloutFile): ThreadreelError =>
  new ThreadreelError(
    `${path} is not a Codex rollout: it is empty, or is not UTF-8 with one JSON record to a line. ` +
      'If it is a copy in UTF-16, as PowerShell’s ">" writes, save it as UTF-8. ' +
      'Or pass a rollout-*.jsonl file as Codex wrote it.',
  );

export const prettyPrinted = ({ path }: RolloutFile): ThreadreelError =>
  new ThreadreelError(
    `${path} is not a Codex rollout: its JSON is pretty-printed, and a rollout has one record to a line. ` +
      'Pass the file as Codex wrote it, or undo the layout with "jq -c ." (for an array, "jq -c .[]").',
  );
