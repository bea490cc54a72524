import { present } from '../../common/lists.js';
import type { DrawOptions } from '../../model/formats.js';
import { cutPhrase, redactionPhrases } from '../../model/receipt.js';
import type { Story } from '../../model/story.js';
import { Budget, type Cutter, type Drawn, fitText } from '../budget.js';
import { turnMarkdown } from './blocks.js';
import { literal } from './syntax.js';

function write({ replay, turns, facts, warnings, notes, gapAtEnd }: Story, cutter: Cutter): string[] {
  const gap = (text: string | undefined): string => (text ? `\n*${text}.*\n` : '');
  const body = turns.map((turn) => `${gap(turn.gap)}\n${turnMarkdown(turn, cutter).join('\n\n')}\n`);
  const phrases = present([...redactionPhrases(replay.redaction), cutter.total.count && cutPhrase(cutter.total)]);
  const head = present([
    `# ${literal(replay.thread.title).replace(/#$/, '\\#')}`,
    literal(facts.join(' · ')),
    ...warnings.map((warning) => `> [!WARNING]\n> ${warning}`),
    phrases.length && `*In this export: ${phrases.join('; ')}.*`,
    notes.map((note) => `- ${literal(note)}`).join('\n'),
  ]);
  return [`${head.join('\n\n')}\n`, ...body, gap(gapAtEnd)];
}

export const draw = (story: Story, { maxBytes }: DrawOptions): Drawn =>
  fitText(new Budget([story.replay]), maxBytes, (cutter) => write(story, cutter));
