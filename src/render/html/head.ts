import { createHash } from 'node:crypto';
import { ensured } from '../../common/lists.js';
import { readPackageFile, VERSION } from '../../common/package.js';
import { Html } from './html.js';
import { fill, type Views } from './views.js';

type Asset = Views['head']['style'];

const assets = new Map<string, Asset>();

/** A built style or script, to be inlined, with the hash that lets it through the policy. */
export function asset(name: string): Asset {
  return ensured(assets, name, () => {
    // A browser hashes inlined code after it has turned CRLF into LF.
    const code = readPackageFile(`dist/assets/${name}`).replaceAll('\r\n', '\n').trim();
    return { code: new Html(code), hash: createHash('sha256').update(code).digest('base64') };
  });
}

const KINDS = {
  replay: { style: 'page.css', script: 'player.js', type: 'article' },
  'pull-request': { style: 'pull-request.css', script: 'player.js', type: 'article' },
  index: { style: 'page.css', script: 'index.js', type: 'website' },
} as const;

/** Up to the start of the body, with the one style and the one script that the policy allows. */
export function documentHead(
  page: Pick<Views['head'], 'title' | 'description' | 'address' | 'feed'>,
  kind: keyof typeof KINDS,
): Html {
  const { style, script, type } = KINDS[kind];
  return fill('head', { ...page, type, version: VERSION, style: asset(style), script: asset(script) });
}
