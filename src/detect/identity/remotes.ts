// The hosts and repositories of git remotes.

import type { CodeRow, Detector, Scan } from '../detector.js';
import { anyOf, lazy, matchAt, re } from '../pattern.js';
import { after } from '../text/lines.js';
import { isExampleHost, isWellKnownCompany, isWellKnownHost } from './common.js';

const REPOSITORY = re`([\w.~-]{1,80}(?:/[\w.-]{1,80}?){1,5}?)(?:\.git)?/?(?=[\s"'\x60]|$)`;
const ADDRESS = re`://(?:[^\s/]{1,300}@)?([\w.-]{1,100})(?::\d{1,5})?/`;
const SETS_REMOTE = anyOf(
  re`remote (?:add (?!upstream)|set-url )\S{1,40} `,
  re`remote\.\w{1,40}\.url[= ]`,
  re`\[remote "[^\]]{1,40}\]\s{1,9}url = `,
);
/** What these print is about the user's own repository. */
const PRINTS_REMOTE = /\bgit (?:remote|push|config|ls-remote)\b|\bgh (?:pr|issue|repo|release) create\b/;

/** The pattern's groups are a host and a repository. */
function remoteAt(source: string): CodeRow['at'] {
  const pattern = lazy(source, 'yd');
  return ({ text, add }, index) => {
    const match = matchAt(pattern, text, index);
    const [, host, path] = match?.indices ?? [];
    if (!host || !path || isExampleHost(match?.[1] ?? '')) return undefined;
    if (!isWellKnownHost(match?.[1] ?? '')) add(...host, 'host', 'git-remote');
    add(...path, 'repository', 'git-remote');
    return undefined;
  };
}

const printedRemoteAt = remoteAt(
  re`${ADDRESS}([\w.~-]{1,80}/[\w.-]{1,80}?)(?:\.git\b|/(?:pull|issues|releases|-)/|\r?\n|$)`,
);

const sshRemoteAt = remoteAt(re`git@([\w.-]{1,100})(?::\d{1,5}/|[:/])${REPOSITORY}`);

/** A dependency or a manual names such a repository. Git names it only to those who work on it. */
function isWellKnownProject({ text, hints }: Scan, index: number): boolean {
  const owner = /^git@github\.com[:/]([\w-]+)\/(?!\S+ \((?:fetch|push))/.exec(after(text, index, 200))?.[1];
  return owner !== undefined && isWellKnownCompany(owner) && !/\bgit\b/.test(hints.command?.slice(0, 500) ?? '');
}

export const REMOTES: Detector[] = [
  {
    name: 'ssh-remote',
    triggers: ['git@'],
    at: (scan, index) => (isWellKnownProject(scan, index) ? undefined : sshRemoteAt(scan, index)),
    example: 'git@«forge.{word}.fr»:«{word}/till».git',
    counterExample: 'git@example.com:team/till.git git@github.com:nodejs/node.git',
  },
  {
    name: 'listed-remote',
    triggers: ['://'],
    at: remoteAt(re`${ADDRESS}${REPOSITORY} \((?:fetch|push)\)`),
    example: 'origin\thttps://github.com/«{word}/till».git (fetch)',
    counterExample: 'see https://github.com/nodejs/node (docs)',
  },
  {
    name: 'pushed-remote',
    triggers: ['\nto ', '\nfrom '],
    at: remoteAt(re`\n(?:To|From) (?:https://)?([\w-]{1,60}(?:\.[\w-]{1,60}){1,5})[:/]${REPOSITORY}\r?\n [ *+!-]`),
    example: 'done.\nTo github.com:«{word}/till».git\n * [new branch]',
    counterExample: 'Copied.\nFrom github.com/nodejs/node\nwith thanks',
  },
  {
    name: 'configured-remote',
    triggers: ['remote add ', 'remote set-url ', 'remote.', '[remote "'],
    at: remoteAt(`${SETS_REMOTE}https?${ADDRESS}${REPOSITORY}`),
    example: 'git remote add origin https://github.com/«{word}/till».git',
    counterExample: 'git remote add upstream https://github.com/nodejs/node.git',
  },
  {
    name: 'own-package',
    triggers: ['module ', 'docker push '],
    at: remoteAt(
      re`(?:(?<=^|[\n+])module|docker push) ([\w-]{1,60}(?:\.[\w-]{1,60}){1,5})/([\w.-]{1,80}/[\w.-]{1,80})`,
    ),
    example: 'module github.com/«{word}/till»',
    counterExample: 'module example.com/team/till',
  },
  {
    name: 'printed-remote',
    triggers: ['://'],
    at: (scan, index) =>
      PRINTS_REMOTE.test(scan.hints.command?.slice(0, 500) ?? '') ? printedRemoteAt(scan, index) : undefined,
    example: ['https://github.com/«{word}/till»/pull/41', { command: 'gh pr create --fill' }],
    counterExample: ['https://github.com/nodejs/node/pull/41', { command: 'cat CHANGELOG.md' }],
  },
];
