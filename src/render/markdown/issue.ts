// The text of a bug report. It holds what the files know, and leaves the rest for the user to fill in.

import { uncoloured } from '../../common/colour.js';
import { cutMiddle } from '../../common/cut.js';
import { present } from '../../common/lists.js';
import { NOT_RECORDED, plural, shortLine } from '../../common/wording.js';
import { versionOf } from '../../model/naming.js';
import { redactionPhrases } from '../../model/receipt.js';
import type { Clean, Replay } from '../../model/replay.js';
import type { Failure, Story } from '../../model/story.js';
import type { Turn } from '../../model/thread.js';
import { formFor } from './issue-forms.js';
import { code, fenced, literal } from './syntax.js';

interface Trouble {
  /** One for each turn. */
  sections: string[];
  /** On the failures that are not told. */
  remark: string;
  /** Where the steps to reproduce it end. */
  lastTurn: number;
}

/** GitHub takes 65,536 characters. The rest is room for what the user adds. */
const LONGEST_TEXT = 60_000;
/** It holds the most that one turn can bring. The rest is for the prompts. */
const SHARE_OF_PROBLEMS = 0.7;
const LONGEST_EXCERPT = 2000;
const MOST_IN_A_TURN = 8;
const MOST_NOTES = 10;
const FILL_IN = '_(fill in)_';

// In a fence, a name after @ notifies nobody and a number after # links to nothing.
const excerpt = (text: string): string =>
  fenced(cutMiddle({ text: uncoloured(text).trimEnd() }, LONGEST_EXCERPT).text, 'text');

const fact = (value: string | undefined): string =>
  value ? code(shortLine(value, 200)).replaceAll('|', '\\|') : `${NOT_RECORDED} ${FILL_IN}`;

const promptOf = ({ items }: Turn<Clean>): string =>
  items.flatMap((item) => (item.kind === 'prompt' ? item.text : [])).join('\n\n');

function failure({ call, error = '', subject, word, isResolved }: Failure): string {
  if (!call) return `Error:\n\n${excerpt(error)}`;
  const input =
    call.action === 'command' ? `$ ${call.input ?? ''}` : call.action === 'script' ? (call.input ?? '') : subject;
  const kind = call.action === 'mcp' || call.action === 'tool' ? 'tool call' : call.action;
  const heading = `Failed ${kind} (${word}${isResolved ? ', recovered later' : ''}):`;
  return present([heading, excerpt(input), call.output?.trim() && excerpt(call.output)]).join('\n\n');
}

function problemsOf({ number, status }: Turn<Clean>, failures: Failure[]): string[] {
  const all = failures.filter(({ turn }) => turn === number).map(failure);
  const earlier = all.length - MOST_IN_A_TURN;
  return present([
    earlier > 0 && `The replay has ${plural(earlier, 'earlier failure')} in this turn.`,
    ...all.slice(-MOST_IN_A_TURN),
    status === 'interrupted' && 'Interrupted.',
    status === 'open' && 'This turn never ended.',
  ]);
}

/** The latest that fit, after a sentence that counts the others. */
function latestWithin(blocks: string[], characters: number, others: (count: number) => string): string[] {
  let room = characters;
  const firstKept =
    1 +
    blocks.findLastIndex(({ length }) => {
      room -= length + 2;
      return room < 0;
    });
  const omitted = firstKept && `To fit GitHub’s limit, this text leaves out ${others(firstKept)}.`;
  return present([omitted, ...blocks.slice(firstKept)]);
}

/** Without a focus, every turn where something stayed wrong. With one, all that failed in that turn. */
function troubleIn({ turns, failures, agent }: Story, focus: number | undefined): Trouble {
  const told = failures.filter(({ isResolved, turn }) => (focus ? turn === focus : !isResolved));
  const troubled = turns.flatMap(({ turn, blocks }) => {
    const answer = blocks.findLast((block) => block.type === 'answer')?.markdown;
    const problems = turn.items.length && turn.number === (focus ?? turn.number) ? problemsOf(turn, told) : [];
    if (turn.number === focus && answer) problems.push(`${agent.name} answered:`, excerpt(answer));
    return problems.length
      ? {
          turn: turn.number,
          text: [`#### Turn ${turn.number}${turn.origin === 'undone' ? ' (undone)' : ''}`, ...problems].join('\n\n'),
        }
      : [];
  });
  const others = failures.length - told.length;
  const where = focus ? 'in other turns' : 'that recovered later';
  return {
    sections: troubled.map(({ text }) => text),
    remark: present([
      troubled.length === 0 && `${focus ? `Turn ${focus}` : 'The thread'} records no error and no unresolved failure.`,
      others && `The replay also has ${plural(others, 'failure')} ${where}.`,
    ]).join(' '),
    lastTurn: focus ?? troubled.at(-1)?.turn ?? Number.POSITIVE_INFINITY,
  };
}

const stepsUpTo = ({ turns }: Replay, lastTurn: number): string[] =>
  turns
    .filter((turn) => turn.number <= lastTurn && turn.origin !== 'undone' && promptOf(turn))
    .map((turn) => `Turn ${turn.number}, send:\n\n${excerpt(promptOf(turn))}`);

function additional({ replay, agent, warnings, notes }: Story, attachment: string): string[] {
  const { id, client, settings } = replay.thread;
  const rows = Object.entries({
    [`${agent.name} version`]: versionOf(replay.thread),
    Client: client,
    Model: settings.model,
    'Reasoning effort': settings.effort,
    'Approval policy': settings.approval,
    Sandbox: settings.sandbox,
    'Thread id': id,
  });
  const remarks = present([
    ...warnings,
    redactionPhrases(replay.redaction).join('; '),
    ...notes.slice(0, MOST_NOTES).map((note) => shortLine(note, 400)),
    notes.length > MOST_NOTES && `The replay has ${plural(notes.length - MOST_NOTES, 'more note')}.`,
  ]);
  return [
    ['| | |', '| --- | --- |', ...rows.map(([name, value]) => `| ${name} | ${fact(value)} |`)].join('\n'),
    `Attached: ${fact(attachment)}, made with threadreel.`,
    remarks.map((remark) => `- ${literal(remark)}`).join('\n'),
  ];
}

export function writeIssue(story: Story, attachment: string, focus: number | undefined): string {
  const { sections, remark, lastTurn } = troubleIn(story, focus);
  const write = (problems: string[], steps: string[]): string =>
    present([
      ...(formFor(story.replay.thread)?.fields ?? []).flatMap(({ label, value, advice }) => [
        `### ${label}`,
        value ? fact(value) : present([FILL_IN, advice]).join(' '),
      ]),
      '### What issue are you seeing?',
      FILL_IN,
      ...problems,
      remark,
      '### What steps can reproduce the bug?',
      ...(steps.length ? steps : [FILL_IN]),
      '### What is the expected behavior?',
      FILL_IN,
      '### Additional information',
      ...additional(story, attachment),
    ]).join('\n\n');
  const roomAfter = (problems: string[]): number => LONGEST_TEXT - write(problems, []).length;
  const problems = latestWithin(
    sections,
    roomAfter([]) * SHARE_OF_PROBLEMS,
    (count) => `${plural(count, 'earlier turn')} with failures`,
  );
  const steps = latestWithin(stepsUpTo(story.replay, lastTurn), roomAfter(problems), (count) =>
    plural(count, 'earlier prompt'),
  );
  return `${write(problems, steps)}\n`;
}
