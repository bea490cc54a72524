// Names and sentences that read like a developer’s, and compress about as well.

import { chance, common, int, pick, times } from './random.js';

const words = (text: string): string[] => text.trim().split(/\s+/);
const NOUNS = words(`request user config value result order cache file queue event record client item index
  response worker error path schema batch invoice route stream buffer account message payload column job entry
  handler timeout cursor payment report snapshot tenant shard lease policy header filter window metric socket
  bucket channel ledger manifest migration partition profile quota receipt region replica segment shipment
  signal subscriber template threshold ticket upload vendor version warehouse webhook budget carrier catalog
  checksum coupon deadline digest discount draft fixture gateway heartbeat journal locale mailbox offset parcel`);
const VERBS = words(`get load parse build update create read write check find resolve format merge send fetch
  validate render apply remove retry flush encode decode normalize schedule collect compare dispatch publish
  restore split sort track verify archive cancel drain expire import lock migrate prune refresh reserve rotate`);
const ADJECTIVES = words(`new empty current missing stale pending invalid default next remote cached duplicate
  partial active expired nested optional shared slow unknown local oldest raw signed temporary unused`);
const LINKS = words('because when before after unless while so although once whenever');
export const FOLDERS = words('core api billing storage jobs http utils auth search reports sync admin');
const FOREIGN = ['naïve café — résumé', '注文の合計が一致しません', 'заказ не найден', '배송 지연 🚚'];

export const noun = (): string => common(NOUNS);
export const verb = (): string => common(VERBS);
export const adjective = (): string => common(ADJECTIVES);
export const foreign = (): string => pick(FOREIGN);
const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
export const variable = (): string => (chance(0.5) ? noun() : pick([adjective, noun])() + capital(noun()));
export const functionName = (): string => verb() + capital(variable());
export const typeName = (): string => capital(noun()) + pick(['', 'Options', 'State', 'Store', 'Error']);
export const filePath = (): string => `src/${common(FOLDERS)}/${noun()}${chance(0.5) ? `-${noun()}` : ''}.ts`;

const CLAUSES = [
  () => `the ${noun()} is ${adjective()}`,
  () => `we ${verb()} the ${adjective()} ${noun()} for each ${noun()}`,
  () => `\`${functionName()}\` does not ${verb()} the ${noun()}`,
  () => `the ${noun()} ${noun()} still has to ${verb()} every ${adjective()} ${noun()}`,
  () => `callers in \`${filePath()}\` ${verb()} it ${int(2, 9)} times`,
  () => `there is no way to ${verb()} the ${noun()} without its ${noun()}`,
  () => `about ${int(2, 95)}% of the ${noun()} rows are ${adjective()}`,
];
const clause = (): string => pick(CLAUSES)();
export const sentence = (): string => `${capital(clause())}${chance(0.6) ? ` ${pick(LINKS)} ${clause()}` : ''}.`;
export const paragraph = (max = 4): string => times(int(1, max), sentence).join(' ');
export const heading = (): string => `${capital(verb())} the ${adjective()} ${noun()}`;

/** Joins pieces with newlines until there are at least `size` characters. */
export function fill(size: number, piece: () => string): string {
  let text = '';
  while (text.length < size) text += `${piece()}\n`;
  return text;
}
