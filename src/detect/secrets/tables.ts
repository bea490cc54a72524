// A column of secrets under a telling heading.

import type { Detector, Scan } from '../detector.js';
import { cellsBelow } from '../table-cells.js';
import { kindOf } from './names.js';
import { isStandIn } from './stand-ins.js';
import { atTellingName, type TellingName } from './telling-name.js';
import { isOpaque, isPassphrase, isRunTogether, looksLikePassword } from './values.js';

function maskColumn(scan: Scan, { name, start: nameStart, strength }: TellingName): undefined {
  for (const { start, value } of cellsBelow(scan, { name, start: nameStart, sought: strength })) {
    const isSecret =
      isOpaque(value, strength === 'hint' ? 16 : 10) ||
      (strength === 'password' && (looksLikePassword(value) || isPassphrase(value) || isRunTogether(value)));
    if (isSecret && !isStandIn(value)) scan.add(start, start + value.length, kindOf(name, strength), 'table');
  }
}

export const TABLES: Detector[] = [
  {
    name: 'table-column',
    ...atTellingName(maskColumn),
    example: 'user,password,role\nci,«{password}»,admin',
    counterExample: 'user,password,role\nci,expired,admin',
  },
];
