import { withControlsEscaped } from '../../common/wording.js';
import type { DrawOptions } from '../../model/formats.js';
import type { PullRequest } from '../../model/pull-request.js';
import type { PullRequestStory } from '../../model/pull-request-story.js';
import { Budget, type Cutter, type Drawn, fitText } from '../budget.js';
import { writeJson } from '../json.js';

/** A file to a line, and each thread as its own export has it. */
function write({ files, threads, ...rest }: PullRequest, cutter: Cutter): string[] {
  const fileLines = files.map((file, index) => {
    const { text, cutBytes } = cutter.diff(file);
    return `${index ? ',' : ''}\n    ${JSON.stringify({ ...file, diff: text, cutBytes })}`;
  });
  return [
    ...[`${JSON.stringify(rest, null, 2).slice(0, -2)},\n  "files": [`, ...fileLines].map(withControlsEscaped),
    '\n  ],\n  "threads": [\n',
    ...threads.flatMap((replay, index) => [index ? ',' : '', ...writeJson(replay, cutter)]),
    '  ]\n}\n',
  ];
}

export function draw({ pullRequest }: PullRequestStory, { maxBytes }: DrawOptions): Drawn {
  const diffs = pullRequest.files.map(({ diff }) => diff);
  return fitText(new Budget(pullRequest.threads, diffs), maxBytes, (cutter) => write(pullRequest, cutter));
}
