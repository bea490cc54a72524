// What each template in templates/quote is given.

import type { Html } from '../html/html.js';
import { templatesIn } from '../template.js';

export interface QuoteViews {
  quote: { style: Html; parts: Html[]; source: string; remarks: string; address?: string };
  said: { kind: 'prompt' | 'answer' | 'note'; name: string; body: (Html | undefined)[] };
  step: {
    kind: string;
    verb?: string;
    subject: Html | string;
    isCode?: boolean;
    status?: string;
    isOpen?: boolean;
    body: Html[];
  };
  block: { lines: { kind?: 'ins' | 'del'; text: Html }[] };
  typed: { tag: 'p' | 'pre'; text: Html; isLong: boolean };
  remark: { text: Html | string };
}

export const fillQuote = templatesIn<QuoteViews>('quote');
