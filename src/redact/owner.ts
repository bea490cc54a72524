// What the thread's header and the local machine say about whose thread it is.

import { isExampleHost, isSharedAccount, isWellKnownHost } from '../detect/identity/common.js';
import { homeOf, isSystemFolder, loginOf, normalPath, type PathMap } from '../detect/paths.js';
import type { Finding } from '../detect/span.js';
import type { Material } from '../model/material.js';
import { PRESET_ROWS } from '../model/presets.js';
import { familyOf } from '../model/traverse.js';
import type { Policy } from '../policy/policy.js';

const REMOTE = /^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+\/|[:/])(.+?)(?:\.git)?\/?$/;

const HOME_AT_END = /(?:[A-Za-z]:[\\/]Users|\/Users|\/home)[\\/][^\\/\n]+$/;

function homeOfOwner({ thread, ownFolders }: Material): string | undefined {
  return homeOf(thread.thread.cwd) ?? ownFolders.map((folder) => homeOf(HOME_AT_END.exec(folder)?.[0])).find(Boolean);
}

const OWN_FOLDER = /^\/(?!srv|opt|var|usr|workspace)\w+\/([\w.-]{5,40})\//;

/** A shared machine gives each person a folder outside the homes. The account of the remote shows whose it is. */
function loginOutsideHome(cwd: string | undefined, repository: string | undefined): string | undefined {
  const folder = OWN_FOLDER.exec(cwd ?? '')?.[1];
  return folder && repository?.toLowerCase().startsWith(folder.toLowerCase()) ? folder : undefined;
}

/** `/root` is nobody's name, so it is rewritten only for a thread that ran there. */
export function ownerHome(material: Material | undefined, { machine }: Policy): string | undefined {
  return (
    (material && homeOfOwner(material)) ??
    (machine.home && machine.home !== '/root' && !isSystemFolder(machine.home) ? normalPath(machine.home) : undefined)
  );
}

export function pathMaps(material: Material | undefined, policy: Policy): PathMap[] {
  const cwd = material?.thread.thread.cwd;
  const home = ownerHome(material, policy);
  const maps = [...policy.paths];
  if (PRESET_ROWS[policy.preset].detects) {
    if (cwd && !isSystemFolder(cwd) && normalPath(cwd) !== home)
      maps.push({ from: cwd, to: '/project', rule: 'project' });
    if (home) maps.push({ from: home, to: '~', rule: 'home' });
  }
  // A folder in the home is written both ways.
  return maps.flatMap((map) => {
    const from = normalPath(map.from);
    const other = from.startsWith('~/')
      ? home + from.slice(1)
      : from.startsWith(`${home}/`)
        ? `~${from.slice(home?.length)}`
        : undefined;
    return home && other ? [map, { ...map, from: other }] : map;
  });
}

export function ownerFacts(material: Material | undefined, policy: Policy): Finding[] {
  const { machine, preset } = policy;
  const { thread, remote } = material ?? {};
  const [, host, repository] = REMOTE.exec(remote ?? '') ?? [];
  const facts: [kind: string, value: string | undefined][] = [
    ['user', loginOf(material && homeOfOwner(material))],
    ['user', loginOutsideHome(thread?.thread.cwd, repository)],
    ['user', machine.login],
    ['host', machine.host],
    ['name', machine.fullName],
    ['email', machine.email],
    ['host', host && !isWellKnownHost(host) && !isExampleHost(host) ? host : undefined],
    ['repository', repository?.includes('/') ? repository : undefined],
  ];
  for (const { thread: info } of thread && PRESET_ROWS[preset].hidesTraces ? familyOf(thread) : []) {
    facts.push(
      ['thread-id', info.id],
      ['thread-id', info.parentId],
      ['thread-id', info.forkedFromId],
      ['branch', info.branch],
      ['commit', info.commit],
    );
  }
  for (const id of PRESET_ROWS[preset].hidesTraces ? (material?.lostIds ?? []) : []) facts.push(['thread-id', id]);
  return facts.flatMap(([kind, value]) =>
    value && !isSharedAccount(value) ? { kind, value, rule: 'owner', group: 'identity' } : [],
  );
}
