// Converts between a FormData and the body of a request or response. The format is that of RFC 7578.

import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { joinBytes } from '../bytes.js';
import { loadPart } from '../parts.js';
import { host } from '../scope.js';
import { FormData } from './form-data.js';
import { loadBlobs } from './load.js';

const withCrlf = (text: string): string => text.replace(/\r\n?|\n/g, '\r\n');
const escapeName = (name: string): string => name.replace(/[\r\n"]/g, encodeURIComponent);
const unescapeName = (name: string): string => name.replace(/%(0D|0A|22)/gi, decodeURIComponent);

export function encodeForm(form: FormData): { bytes: Uint8Array; type: string } {
  const boundary = `----formdata-${Array.from(host.randomBytes(16), (byte) => byte.toString(16)).join('')}`;
  const chunks: Uint8Array[] = [];
  const write = (text: string): number => chunks.push(utf8fromStringLoose(text));
  for (const [name, value] of form) {
    write(`--${boundary}\r\nContent-Disposition: form-data; name="${escapeName(withCrlf(name))}"`);
    if (typeof value === 'string') {
      write(`\r\n\r\n${withCrlf(value)}\r\n`);
    } else {
      write(
        `; filename="${escapeName(value.name)}"\r\nContent-Type: ${value.type || 'application/octet-stream'}\r\n\r\n`,
      );
      chunks.push(loadBlobs().blobBytes(value)!);
      write('\r\n');
    }
  }
  write(`--${boundary}--\r\n`);
  return { bytes: joinBytes(chunks), type: `multipart/form-data; boundary=${boundary}` };
}

const malformed = (cause: string): TypeError => new TypeError(`Failed to parse body as FormData: ${cause}.`);

/** Reads the parameters of a header such as `form-data; name="a"`. */
function parameters(header: string): Map<string, string> {
  const matches = header.matchAll(/;[ \t]*([\w*-]+)=(?:"([^"]*)"|([^;\s]*))/g);
  return new Map(Array.from(matches, ([, name, quoted, bare]) => [name!.toLowerCase(), quoted ?? bare!]));
}

function fileName(disposition: Map<string, string>): string | undefined {
  const encoded = /^utf-8'[^']*'(.*)/i.exec(disposition.get('filename*') ?? '')?.[1];
  if (encoded !== undefined)
    return new (loadPart('url').URLSearchParams)(`=${encoded.replace(/[+&]/g, encodeURIComponent)}`).get('')!;
  const plain = disposition.get('filename');
  return plain && unescapeName(plain);
}

function appendPart(form: FormData, part: Buffer): void {
  const headEnd = part.indexOf('\r\n\r\n');
  if (headEnd < 0) throw malformed('a part has no blank line after its headers');
  const head = utf8toStringLoose(part.subarray(0, headEnd));
  const header = (name: string): string | undefined => new RegExp(`\r\n${name}:([^\r]*)`, 'i').exec(head)?.[1]!.trim();
  const disposition = parameters(header('content-disposition') ?? '');
  const name = disposition.get('name');
  if (name === undefined) throw malformed('a part has no name');

  let content = part.subarray(headEnd + 4);
  if (header('content-transfer-encoding') === 'base64') {
    content = loadPart('buffer').Buffer.from(content.toString('latin1'), 'base64');
  }
  const filename = fileName(disposition);
  const type = header('content-type') ?? 'text/plain';
  const { File } = loadBlobs();
  form.append(
    unescapeName(name),
    filename === undefined ? content.toString() : new File([content], filename, { type }),
  );
}

function appendParts(form: FormData, bytes: Uint8Array, boundary: string): void {
  const body = loadPart('buffer').Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const delimiter = `\r\n--${boundary}`;
  const first = body.indexOf(delimiter.slice(2));
  if (first < 0) throw malformed('the body lacks the boundary that its Content-Type names');
  for (let start = first + delimiter.length - 2; body.toString('latin1', start, start + 2) !== '--';) {
    const end = body.indexOf(delimiter, start);
    if (end < 0) throw malformed('the body ends before its last boundary');
    appendPart(form, body.subarray(start, end));
    start = end + delimiter.length;
  }
}

export function decodeForm(bytes: Uint8Array, contentType: string): FormData {
  const form = new FormData();
  const type = contentType.split(';', 1)[0]!.trim().toLowerCase();
  if (type === 'application/x-www-form-urlencoded') {
    for (const entry of new (loadPart('url').URLSearchParams)(utf8toStringLoose(bytes))) form.append(...entry);
  } else if (type === 'multipart/form-data') {
    const boundary = parameters(contentType).get('boundary');
    if (!boundary) throw malformed('its Content-Type names no boundary');
    appendParts(form, bytes, boundary);
  } else {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
  return form;
}
