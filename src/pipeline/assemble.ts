// Joins the credit, which was worked out on raw text, to the redacted threads. Only numbers cross over.

import { ensured, present, sum } from '../common/lists.js';
import { plural } from '../common/wording.js';
import type { Term } from '../model/agent.js';
import { keyOf } from '../model/keys.js';
import { isStripped, strippedMarker } from '../model/markers.js';
import type { CheckPlace, CreditRun, PullRequest, PullRequestFile, Request, StepPlace } from '../model/pull-request.js';
import type { Clean } from '../model/replay.js';
import type { Call } from '../model/thread.js';
import { isGone } from '../model/traverse.js';
import { withoutKeys } from '../model/walk.js';
import type { Author } from '../provenance/deeds.js';
import { allCallsIn } from '../provenance/deeds.js';
import type { CreditedFile } from '../provenance/diff-credit.js';
import { clean } from '../redact/clean.js';
import { Anchors } from '../story/anchors.js';
import type { Change } from './change.js';
import type { Proof, Redacted } from './proof.js';

interface Landing extends StepPlace {
  /** The author took the step or its patch out, so git's copy of those lines goes too. */
  hidesCode: boolean;
}

/** Finds a step of the raw threads in the replays that ship. */
class Landings {
  readonly threads: Redacted[];
  private readonly steps = new Map<string, Landing>();
  private readonly turns = new Set<string>();

  constructor(all: Redacted[]) {
    this.threads = all.filter(({ replay }) => replay.turns.some((turn) => !isGone(turn)));
    for (const [thread, { thread: raw, replay }] of this.threads.entries()) {
      const { ids } = new Anchors(replay.turns);
      for (const turn of replay.turns.filter((each) => !isGone(each))) {
        this.turns.add(`${raw.thread.id} ${keyOf(turn)}`);
        for (const call of allCallsIn(turn.items)) {
          const hidesCode = isStripped(call, 'step') || (call.files ?? []).some((file) => isStripped(file, 'diff'));
          const step = (ids.get(call) ?? `turn-${turn.number}`) as Term;
          this.steps.set(`${raw.thread.id} ${keyOf(call)}`, { thread, turn: turn.number, step, hidesCode });
        }
      }
    }
  }

  of({ threadId, stepKey }: Pick<Author, 'threadId' | 'stepKey'>): Landing | undefined {
    return this.steps.get(`${threadId} ${stepKey}`);
  }

  /** In a turn that ships, a step is missing only when the author left out one around it. */
  hides(author: Author): boolean {
    return this.of(author)?.hidesCode ?? this.turns.has(`${author.threadId} ${author.turnKey}`);
  }
}

const isChanged = (row: string | undefined): boolean => row?.[0] === '+' || row?.[0] === '-';

function runsOf({ rows, credits }: CreditedFile, landings: Landings): CreditRun[] {
  const runs: CreditRun[] = [];
  let author: Author | undefined;
  let replacedFrom: number | undefined;
  for (const [index, row] of rows.entries()) {
    const credit = credits[index];
    const last = runs.at(-1);
    if (!isChanged(row)) continue;
    // Lines that were replaced stand with those that replace them.
    replacedFrom ??= index + 1;
    if (row[0] === '-' && !credit && isChanged(rows[index + 1]) && !credits[index - 1]) continue;
    const added = Number(row[0] === '+');
    if (last?.to === replacedFrom - 1 && author === credit?.author && last.match === credit?.match) {
      last.to = index + 1;
      last.added += added;
    } else {
      const { thread, turn, step } = (credit && landings.of(credit.author)) ?? {};
      const leftOut = (credit && !step) || undefined;
      runs.push({ from: replacedFrom, to: index + 1, added, thread, turn, step, match: credit?.match, leftOut });
    }
    author = credit?.author;
    replacedFrom = undefined;
  }
  return runs;
}

function withoutHiddenCode(diff: Clean, { credits }: CreditedFile, landings: Landings): Clean {
  const rows = diff.split('\n').map((row, index) => {
    const author = credits[index]?.author;
    return author && isChanged(row) && landings.hides(author) ? row.charAt(0) + strippedMarker('line') : row;
  });
  return clean(rows.join('\n'));
}

/** Undefined for a file that the author left out. */
function fileOf(raw: CreditedFile, call: Call<Clean> | undefined, landings: Landings): PullRequestFile | undefined {
  const [file] = call?.files ?? [];
  if (!file) return undefined;
  const { added, removed, folded, rows, credits } = raw;
  return {
    path: file.movedTo ?? file.path,
    renamedFrom: file.movedTo && file.path,
    change: file.change,
    added,
    removed,
    credited: rows.filter((row, index) => row[0] === '+' && credits[index]).length,
    folded,
    diff: isStripped(file, 'diff') ? file.diff : withoutHiddenCode(file.diff, raw, landings),
    stripped: file.stripped,
    runs: runsOf(raw, landings),
  };
}

const byTime = <Value>(timed: [number | undefined, Value][]): Value[] =>
  timed.sort(([a = 0], [b = 0]) => a - b).map(([, value]) => value);

function requestsOf(files: CreditedFile[], landings: Landings): Request[] {
  const requests = new Map<string, [number | undefined, Request]>();
  for (const { rows, credits } of files) {
    for (const [index, credit] of credits.entries()) {
      const landing = credit && isChanged(rows[index]) && landings.of(credit.author);
      if (!landing) continue;
      const { thread, turn } = landing;
      const [, request] = ensured(requests, `${thread} ${turn}`, () => [
        credit.author.at,
        { thread, turn, added: 0, removed: 0 },
      ]);
      request[rows[index]?.[0] === '+' ? 'added' : 'removed']++;
    }
  }
  return byTime([...requests.values()]);
}

function checksOf(files: CreditedFile[], landings: Landings): CheckPlace[] {
  const lastWrites = files.map(({ credits }) =>
    credits.reduce((last, each) => Math.max(last, each?.author.at ?? 0), 0),
  );
  const checks = landings.threads.flatMap(({ thread: { thread, turns } }) =>
    turns.flatMap((turn) =>
      allCallsIn(turn.items).flatMap((call): [number, CheckPlace][] => {
        const landing = call.check && landings.of({ threadId: thread.id, stepKey: keyOf(call) });
        if (!landing) return [];
        const at = call.at ?? turn.startedAt ?? thread.createdAt ?? 0;
        const changedSince = sum(lastWrites.map((writtenAt) => Number(writtenAt > at)));
        return [[at, { thread: landing.thread, turn: landing.turn, step: landing.step, changedSince }]];
      }),
    ),
  );
  return byTime(checks);
}

export function assemble({ range, files, warnings }: Change, proof: Proof): PullRequest {
  const { thread, turns, redaction } = proof.replay;
  const [subjects, ...patches] = turns[0]?.items ?? [];
  const landings = new Landings(proof.threads.slice(1));
  const shown = present(files.map((file, index) => fileOf(file, patches[index] as Call<Clean> | undefined, landings)));
  const lostThreads = proof.threads.length - 1 - landings.threads.length;
  const notes = present([
    shown.length < files.length && `The author left out ${plural(files.length - shown.length, 'changed file')}.`,
    lostThreads && `All the turns that matter of ${plural(lostThreads, 'thread')} are left out.`,
    warnings.length && `${plural(warnings.length, 'thread')} of this repository could not be read.`,
  ]);
  return {
    format: 1,
    title: thread.title,
    range: thread.branch ?? clean(''),
    commits: { count: range.commits.length, subjects: subjects?.kind === 'prompt' ? subjects.text : clean('') },
    files: shown,
    requests: requestsOf(files, landings),
    checks: checksOf(files, landings),
    redaction,
    notes: notes.map(clean),
    threads: landings.threads.map(({ replay }) => withoutKeys(replay)),
  };
}
