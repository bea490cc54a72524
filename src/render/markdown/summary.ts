// A thread in a few lines of Markdown, for a pull request's description or a chat.

import { present } from '../../common/lists.js';
import { grouped, plural, shortLine } from '../../common/wording.js';
import { redactionPhrases } from '../../model/receipt.js';
import type { Check, Excerpt, Passage, Story, StoryTurn } from '../../model/story.js';
import { type Draft, uncut } from '../budget.js';
import { countsText, totalText } from '../counts.js';
import { code, folded, literal } from './syntax.js';

export const LONGEST_SUMMARY = 3999;
/** Escapes can make a text five times as long, so excerpts shrink until the overview leaves room for some turns. */
const LONGEST_OVERVIEW = 3000;
const LONGEST_EXCERPT = 260;
const MOST_LINES = 8;
const TURN_LINE = 90;
export const CHECK_MARKS: Record<Check['result'], string> = { passed: '✓', failed: '✗', unknown: '?' };

export const section = (name: string, lines: string[]): string =>
  lines.length ? `**${name}**\n\n${lines.map((line) => `- ${line}`).join('\n')}` : '';

/** Code that the cut runs through is closed. */
export function shortened(text: string, limit: number): string {
  const line = shortLine(text, limit);
  const isOpen = line.endsWith('…') && line.split('`').length % 2 === 0;
  return literal(isOpen ? `${line}\`` : line);
}

/** It takes about twice the room of an excerpt. */
function passage(name: string, { turn, lines }: Passage, limit: number): string {
  const shown = lines.slice(0, Math.ceil((MOST_LINES * limit) / LONGEST_EXCERPT));
  const rest = lines.length > shown.length ? [{ text: '…', isItem: false }] : [];
  const parts = [...shown, ...rest].map(({ text, isItem }, index) => {
    if (isItem) return `${shown[index - 1]?.isItem ? '\n' : '\n\n'}- ${shortened(text, limit)}`;
    return (index ? '\n\n' : ' ') + shortened(text, limit);
  });
  return `**${name}** (turn ${turn}):${parts.join('')}`;
}

function overviewOf({ replay, overview, mainFacts, warnings, figures }: Story, limit: number): string[] {
  const { asked, ending, answers, total, changed, otherFiles, checks, otherChecks } = overview;
  const words = (text: string): string => shortened(text, limit);
  const excerpt = (name: string, each: Excerpt | undefined): string =>
    each ? `**${name}** (turn ${each.turn}): ${words(each.text)}` : '';
  return present([
    `### ${words(replay.thread.title).replace(/#$/, '\\#')}`,
    words(mainFacts.join(' · ')),
    ...warnings.map((warning) => `> [!WARNING]\n> ${warning}`),
    excerpt('Asked', asked),
    excerpt('Ended', ending),
    total.count &&
      `**Outcome:** ${present([`${plural(total.count, 'file')} of the project changed`, totalText(total)]).join(', ')}`,
    ...answers.map((answer, index) =>
      passage(index < answers.length - 1 ? 'Main answer' : 'Last answer', answer, limit),
    ),
    section(
      'Changed',
      present([
        ...changed.map((file) =>
          present([code(shortLine(file.path, limit)), countsText(file.lines), `(${file.words})`]).join(' '),
        ),
        otherFiles && present([plural(otherFiles.count, 'more file'), totalText(otherFiles)]).join(' '),
      ]),
    ),
    section(
      'Last checks',
      present([
        ...checks.map(
          (check) => `${CHECK_MARKS[check.result]} ${code(shortLine(check.command, limit))} ${check.words}`,
        ),
        otherChecks && plural(otherChecks, 'earlier check'),
      ]),
    ),
    figures.unresolved && `**Failures:** ${grouped(figures.unresolved)} unresolved (inferred)`,
  ]);
}

function turnLine({ turn, headline, filesChanged, unresolved, doubts }: StoryTurn): string {
  const facts = present([
    turn.origin !== 'own' && turn.origin,
    filesChanged && `${plural(filesChanged, 'file')} changed`,
    unresolved && `${unresolved} failed`,
    doubts,
  ]);
  return `- **${turn.number}.** ${shortened(headline, TURN_LINE)}${facts.length ? ` *(${facts.join(', ')})*` : ''}`;
}

function footOf({ replay, agent, notes }: Story): string {
  const phrases = present([
    `Summary of a ${agent.name} thread, made with threadreel`,
    ...redactionPhrases(replay.redaction),
    notes.length && `${plural(notes.length, 'note')} on missing or unreadable data`,
  ]);
  return `<sub>${phrases.join('; ')}.</sub>`;
}

export function draw(story: Story): Draft {
  let overview = '';
  for (let limit = LONGEST_EXCERPT; !overview || overview.length > LONGEST_OVERVIEW; limit = Math.ceil(limit * 0.7))
    overview = overviewOf(story, limit).join('\n\n');

  function withTurns(lines: string[]): string {
    const rest = story.turns.length - lines.length;
    const list = [lines.join('\n'), rest ? `… and ${plural(rest, 'more turn')}.` : ''];
    return `${present([overview, story.turns.length && folded('Turn by turn', list), footOf(story)]).join('\n\n')}\n`;
  }

  const lines: string[] = [];
  for (const turn of story.turns) {
    if (withTurns([...lines, turnLine(turn)]).length > LONGEST_SUMMARY) break;
    lines.push(turnLine(turn));
  }
  return uncut(withTurns(lines));
}
