// From a pull request to its story. Like a replay's, it is a pure function of redacted text.

import { present, sum, tally } from '../common/lists.js';
import { grouped, plural } from '../common/wording.js';
import { isStripped } from '../model/markers.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { CheckPlace, PullRequest, PullRequestFile, Request } from '../model/pull-request.js';
import type { Asked, PullRequestStory, ToldFile } from '../model/pull-request-story.js';
import { summedRedaction } from '../model/receipt.js';
import { saysLittle } from '../model/request.js';
import type { Check, Story, StoryTurn } from '../model/story.js';
import { lineCounts } from './changes.js';
import { partsOf } from './diff-parts.js';
import { UNREDACTED_NOTICE } from './wording.js';

/** Only through turns that ship, since one that is left out may be the real request. */
function requestBefore(turns: StoryTurn[], index: number): string | undefined {
  for (let at = index - 1; turns[at]?.turn.number === (turns[at + 1]?.turn.number ?? 0) - 1; at--) {
    const { asked } = turns[at] as StoryTurn;
    if (asked && !saysLittle(asked)) return asked;
  }
  return undefined;
}

function askedOf({ thread, turn, added, removed }: Request, { turns }: Story): Asked {
  const index = turns.findIndex((told) => told.turn.number === turn);
  const { id = '', headline, asked: text = headline } = turns[index] as StoryTurn;
  const after = saysLittle(text) ? requestBefore(turns, index) : undefined;
  return {
    thread,
    turn,
    id,
    text,
    after,
    lines: added + removed,
    size: added ? plural(added, 'line') : `${grouped(removed)} removed`,
  };
}

function checkWords({ result, words }: Check, { changedSince }: CheckPlace): string {
  if (changedSince) return `${words}; ${plural(changedSince, 'file')} changed since`;
  return result === 'passed' ? `${words}, and no thread changed these files after it` : words;
}

/** Where two threads ran the same check, the later run counts. */
function lastChecks(places: CheckPlace[], stories: Story[]): PullRequestStory['checks'] {
  const told = new Map(
    stories
      .flatMap(({ overview }) => [...overview.checks, ...overview.earlierChecks])
      .map((check) => [check.id, check]),
  );
  const last = new Map<string, PullRequestStory['checks'][number]>();
  for (const place of places) {
    const check = told.get(`${stories[place.thread]?.prefix}${place.step}`);
    if (!check) continue;
    // Two commands that were shortened may differ further on.
    const key = check.command.includes('…') ? check.id : check.command;
    last.delete(key);
    last.set(key, { ...check, thread: place.thread, words: checkWords(check, place) });
  }
  return [...last.values()].reverse().sort((a, b) => Number(b.result === 'failed') - Number(a.result === 'failed'));
}

function fileWords({ change, renamedFrom, folded, diff }: PullRequestFile): string {
  const isBare = change === 'update' && !renamedFrom && !folded && !diff;
  return present([
    change === 'add' && 'new',
    change === 'delete' && 'deleted',
    renamedFrom && `was ${renamedFrom}`,
    folded,
    isBare && 'mode changed',
  ]).join(', ');
}

function toldFile(file: PullRequestFile, requests: Map<string, Asked>, stories: Story[]): ToldFile {
  const parts = (isStripped(file, 'diff') ? [] : partsOf(file)).map((part) => {
    const { thread = -1, turn, step } = part.run ?? {};
    const story = stories[thread];
    const asked = requests.get(`${thread} ${turn}`);
    if (!story) return part;
    const showsSteps = !PRESET_ROWS[story.replay.redaction.preset].summarisesWork;
    return { ...part, asked, id: showsSteps ? story.prefix + step : asked?.id };
  });
  return { file, words: fileWords(file), parts };
}

export function tellPullRequest(pullRequest: PullRequest, stories: Story[]): PullRequestStory {
  const { files } = pullRequest;
  const requests = pullRequest.requests.map((request) => askedOf(request, stories[request.thread] as Story));
  const byTurn = new Map(requests.map((asked) => [`${asked.thread} ${asked.turn}`, asked]));
  const written = stories.map((_, index) =>
    sum(pullRequest.requests.map(({ thread, added }) => (thread === index ? added : 0))),
  );
  const byAgent = new Map<string, number>();
  for (const [index, { agent }] of stories.entries()) tally(byAgent, agent.name, written[index]);
  const total = lineCounts(files);
  const credited = sum(files.map((file) => file.credited));
  const generated = lineCounts(files.filter(({ folded }) => folded)).added;
  const redaction = summedRedaction([pullRequest.redaction, ...pullRequest.threads.map((each) => each.redaction)]);
  return {
    pullRequest,
    stories,
    total,
    requests,
    written,
    writers: [...byAgent].flatMap(([name, lines]) => (lines ? `${name} ${grouped(lines)}` : [])),
    unshown: { leftOut: credited - sum(written), notFound: total.added - credited - generated, generated },
    checks: lastChecks(pullRequest.checks, stories),
    files: files.map((file) => toldFile(file, byTurn, stories)),
    redaction,
    warnings: PRESET_ROWS[redaction.preset].detects ? [] : [UNREDACTED_NOTICE],
    notes: [
      ...pullRequest.notes,
      ...stories.flatMap(({ replay, notes }) => notes.map((note) => `${replay.thread.title}: ${note}`)),
    ],
  };
}
