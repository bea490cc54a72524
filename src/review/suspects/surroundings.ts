// Evidence from around the thread's text: its folder, its remote, and the values that were masked in it.

import { homeOf, loginOf } from '../../detect/paths.js';
import type { Span } from '../../detect/span.js';
import { isOrdinary, isOrdinaryWord, isWellKnown, partsOf } from '../../detect/text/vocabulary.js';
import { type Clue, isUncommonHost } from './clues.js';

export type Finding = [word: string, clue: Clue];

const OUTER_FOLDER: Clue = { kind: 'company', why: 'also a folder above the project', weight: 7 };
const OWN_FOLDER: Clue = { kind: 'project', why: 'also the project’s folder', weight: 5 };
const REMOTE_OWNER: Clue = { kind: 'company', why: 'also the owner of the git remote', weight: 10 };
const REPOSITORY: Clue = { kind: 'project', why: 'also the name of the git remote', weight: 5 };
const MAIL_DOMAIN: Clue = { kind: 'company', why: 'also the domain of an email address', weight: 7 };
const PRIVATE_HOST: Clue = { kind: 'company', why: 'also in a private host’s name', weight: 7 };
const PART_OF_NAME: Clue = { kind: 'name', why: 'part of a masked name or address', weight: 6 };

const SHORTEST_PART = 4;
/** A registry's own level, as in `.co.uk`. */
const REGISTRY = /^(?:com?|org|net|ac|edu|gov|ne|or)$/;

/** What a program calls a folder until somebody names it. */
const UNNAMED = /^(?:new|untitled|my)[ _-]/i;

const unusualParts = (name: string): string[] =>
  partsOf(name).filter((part) => (part.length >= SHORTEST_PART || /\p{Lo}/u.test(part)) && !isOrdinaryWord(part));

/** A name made only of ordinary words can still be a product's, but a single one says nothing. */
function named(name: string, clue: Clue): Finding[] {
  const [unusual, parts] = [unusualParts(name), partsOf(name)];
  if (isWellKnown(name) || UNNAMED.test(name) || (unusual.length === 0 && parts.length < 2)) return [];
  if (unusual.length === 0) return [[name, { ...clue, weight: isOrdinary(name) ? 3 : clue.weight }]];
  return unusual.map((part) => [part, clue]);
}

/** What its owner registered. A mask of it covers every host below. */
export function domainOf(host: string): string {
  const labels = host.toLowerCase().split('.');
  return labels.slice(REGISTRY.test(labels.at(-2) ?? '') ? -3 : -2).join('.');
}

export const organisationOf = (host: string): string => domainOf(host).split('.')[0] ?? '';

const ofPerson = (name: string): Finding[] => unusualParts(name).map((part) => [part, PART_OF_NAME]);

const ofHost = (host: string, clue: Clue): Finding[] =>
  host.includes('.') && isUncommonHost(host) ? named(organisationOf(host), clue) : [];

function ofRepository(path: string): Finding[] {
  const [repository = '', ...owners] = path
    .replace(/\.git\/?$/, '')
    .split('/')
    .reverse();
  const whole = owners.flatMap((owner): Finding[] => (unusualParts(owner).length ? [[owner, REMOTE_OWNER]] : []));
  return [...whole, ...owners.flatMap((owner) => named(owner, REMOTE_OWNER)), ...named(repository, REPOSITORY)];
}

export function ofFolder(cwd: string): Finding[] {
  const [own = '', ...outer] = cwd.split(/[\\/]/).filter(Boolean).reverse();
  const login = loginOf(homeOf(cwd)) ?? '';
  const telling = outer.filter((folder) => folder !== login && unusualParts(folder).length > 0);
  return [...ofPerson(login), ...telling.flatMap((folder) => named(folder, OUTER_FOLDER)), ...named(own, OWN_FOLDER)];
}

export function ofRemote(remote: string): Finding[] {
  const [, host = '', path = ''] = /^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+)?[:/](.+)$/.exec(remote) ?? [];
  return [...ofHost(host, PRIVATE_HOST), ...ofRepository(path)];
}

export function ofMasked({ kind, value }: Pick<Span, 'kind' | 'value'>): Finding[] {
  if (kind === 'repository') return ofRepository(value);
  if (kind === 'host') return ofHost(value, PRIVATE_HOST);
  if (kind === 'name' || kind === 'user') return ofPerson(value);
  const [local = '', domain = ''] = kind === 'email' ? value.split('@') : [];
  return [...ofPerson(local), ...ofHost(domain, MAIL_DOMAIN)];
}
