// The three calls for a pull request: its threads and git's diff are one reading, with one set of labels.

import { ThreadreelError } from '../common/errors.js';
import { present, sum } from '../common/lists.js';
import { grouped, plural } from '../common/wording.js';
import { hashedId } from '../model/naming.js';
import type { PullRequest, PullRequestFormat } from '../model/pull-request.js';
import type { PullRequestStory } from '../model/pull-request-story.js';
import type { Figures } from '../model/story.js';
import type { Policy } from '../policy/policy.js';
import type { Draft } from '../render/budget.js';
import { PULL_REQUEST_DRAWERS } from '../render/formats.js';
import { slugOf } from '../render/name.js';
import { tellPullRequest } from '../story/pull-request.js';
import { assemble } from './assemble.js';
import type { Change } from './change.js';
import type { Exported, Job } from './job.js';
import { open } from './open.js';
import type { Proof } from './proof.js';
import { DEFAULT_MAX_BYTES, finalCheck, oversizeMessage, storyOf } from './publish.js';
import type { Receipt } from './receipt.js';
import { receiptOf } from './receipt.js';
import { redact } from './redact.js';

export type PullRequestJob = Omit<Job, 'format'>;

export interface PullRequestProof {
  pullRequest: PullRequest;
  proof: Proof;
}

/** A pull request shows its own branch and commits to anyone who can see it. */
export function keepingRange(policy: Policy, { range }: Change): Policy {
  const own = present([range.name, range.branch, range.base, ...range.commits.map(({ id }) => id)]);
  return { ...policy, keep: [...policy.keep, ...own] };
}

export async function redactChange(change: Change, job: PullRequestJob): Promise<PullRequestProof> {
  const reading = open(change.threads, { maxBytes: job.maxSize ?? DEFAULT_MAX_BYTES });
  const proof = await redact(reading, {
    ...job,
    policy: keepingRange(job.policy, change),
    scopes: change.scopes,
    keepsKeys: true,
  });
  return { pullRequest: assemble(change, proof), proof };
}

/** A size that was asked for must be met. */
export async function publishPullRequest(
  { pullRequest, proof }: PullRequestProof,
  format: PullRequestFormat,
  maxSize: number | undefined,
): Promise<Draft & { story: PullRequestStory; oversize?: string }> {
  const maxBytes = maxSize ?? DEFAULT_MAX_BYTES;
  const stories = pullRequest.threads.map((replay, index) => storyOf(replay, `t${index + 1}-`));
  const story = tellPullRequest(pullRequest, stories);
  const draft = await (await PULL_REQUEST_DRAWERS[format]()).draw(story, { maxBytes });
  for (const { replay } of proof.threads) finalCheck({ replay, check: proof.check }, draft, format);
  const oversize = draft.bytes > maxBytes ? oversizeMessage(draft.bytes, maxBytes, 'a smaller range') : undefined;
  if (oversize && maxSize !== undefined) throw new ThreadreelError(`${oversize} Nothing was written.`);
  return { ...draft, story, oversize };
}

function figuresOf({ stories }: PullRequestStory): Figures {
  const total = (name: Exclude<keyof Figures, 'turns'>): number => sum(stories.map(({ figures }) => figures[name]));
  const turns = sum(stories.map((story) => story.turns.length));
  return {
    turns: `${plural(turns, 'turn')} of ${plural(stories.length, 'thread')}`,
    calls: total('calls'),
    failures: total('failures'),
    unresolved: total('unresolved'),
    textBytes: total('textBytes'),
    readBytes: total('readBytes'),
  };
}

function changeWords({ pullRequest: { files }, total, unshown }: PullRequestStory, { range }: Change): string {
  const credited = sum(files.map((file) => file.credited));
  const size = `${plural(range.commits.length, 'commit')}, ${plural(files.length, 'file')}`;
  return (
    `${range.name}: ${size}; a thread was found for ${grouped(credited)} of ` +
    `${plural(total.added - unshown.generated, 'added line')}${unshown.generated ? ' that are not generated' : ''}`
  );
}

export async function exportChange(change: Change, job: PullRequestJob, format: PullRequestFormat): Promise<Exported> {
  const redacted = await redactChange(change, job);
  const { proof, pullRequest } = redacted;
  const { story, ...draft } = await publishPullRequest(redacted, format, job.maxSize);
  const { redaction, notes } = story;
  const receipt: Receipt = {
    ...(await receiptOf(proof, draft, { figures: figuresOf(story), redaction, notes }, job.countsSuspects)),
    change: changeWords(story, change),
  };
  const slug = slugOf(pullRequest.title);
  const name = (!proof.check.kindIn(slug) && slug) || 'change';
  return { stem: `pr-${name}-${hashedId(change.range.base)}`, pieces: draft.pieces, receipt };
}
