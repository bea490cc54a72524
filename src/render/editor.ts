// The frame of the editor's page. It holds nothing of the thread, which its script asks for.

import { FORMAT_ROWS, type Format } from '../model/formats.js';
import { asset } from './html/head.js';
import type { Html } from './html/html.js';
import { templatesIn } from './template.js';

export interface EditorViews {
  page: { style: Html; script: Html; formats: { format: string; name: string }[] };
}

const fill = templatesIn<EditorViews>('editor');

export function editorPage(offered: readonly Format[]): { pieces: string[]; policy: string } {
  const [style, script] = [asset('editor.css'), asset('editor.js')];
  const formats = offered.map((format) => ({ format, name: FORMAT_ROWS[format].name }));
  const policy = [
    "default-src 'none'",
    `style-src 'sha256-${style.hash}'`,
    `script-src 'sha256-${script.hash}'`,
    "connect-src 'self'",
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
  return { pieces: [fill('page', { style: style.code, script: script.code, formats }).markup], policy };
}
