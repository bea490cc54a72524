// What names one device, one network or one company's accounts.

import type { Detector } from '../detector.js';
import { re } from '../pattern.js';

const AS_DEVICE = { kind: 'device-id', rule: 'device' };
const isMadeUp = (value: string): boolean =>
  /123456|(.)\1{5}|your|^my|ssid|test|example|wifi$|network|^[<$%{]/i.test(value);
const accept = (value: string): boolean => !isMadeUp(value);

export const DEVICES: Detector[] = [
  {
    name: 'windows-sid',
    triggers: ['s-1-5-21-'],
    pattern: re`S-1-5-21-(\d{6,10}-\d{6,10}-\d{6,10})`,
    ...AS_DEVICE,
    accept,
    example: 'S-1-5-21-«{digits:10}-{digits:10}-{digits:9}»-1001',
    counterExample: 'S-1-5-21-0-0-0-496',
  },
  {
    name: 'device-number',
    triggers: ['imei', 'udid', 'serial number', 'serialnumber', 'serial_number'],
    pattern: re`(?:imei\d?|udid|serial.?number(?: \(system\))?)["']? ?[:=] {0,8}["']?([\da-z-]{10,40})\b`,
    flags: 'i',
    ...AS_DEVICE,
    accept: (value) => accept(value) && /\d/.test(value) && /^(?:[\dA-Z-]+|[\da-f-]+)$/.test(value),
    example: 'IMEI: «35{digits:13}»',
    counterExample: 'serialNumber = device2Serial',
  },
  {
    name: 'wifi-name',
    triggers: ['ssid'],
    pattern: re`(?<![a-z])ssid(?:\[\])?["']? {0,8}[:= ] {0,8}["']([^"'\n]{3,32})["']`,
    flags: 'i',
    ...AS_DEVICE,
    accept,
    example: '#define WIFI_SSID "«{Word}_5G»"',
    counterExample: 'ssid = "YourNetwork"',
  },
  {
    name: 'onedrive-company',
    triggers: ['onedrive - '],
    pattern: re`(?<=[\\/])OneDrive - (?!Personal)([^\\/\r\n"'\x60|]{1,60}[^\s\\/"'\x60|])(?=[\\/\r\n"'\x60]|$)`,
    kind: 'name',
    rule: 'credit',
    example: 'D:\\OneDrive - «{Word} Holdings»\\plans',
    counterExample: 'D:\\OneDrive - Personal\\plans',
  },
  {
    name: 'wechat-id',
    triggers: ['wxid_'],
    pattern: re`(wxid_[a-z\d]{10,20})`,
    kind: 'account-id',
    rule: 'account',
    accept,
    example: 'add «wxid_{lower:14}»',
    counterExample: 'add wxid_xxxxxxxxxxxxxx',
  },
];
