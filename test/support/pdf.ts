import { extractText } from 'unpdf';

export const pdfText = async (bytes) => (await extractText(new Uint8Array(bytes), { mergePages: true })).text;
